/* The world's referee, against a game that has its own hit detection. */
#include <stdlib.h>

#include "support/rig.h"
#include "support/skirmish.h"

static const skirmish games[] = {
    {.walls = true},
    {.mob = true, .rate = 20, .unit = 1000},
    {.deaths = DEAD_LEAVE, .rate = 30},
    {.boxes = true, .y_up = true, .rate = 30},
    {.walls = true, .rockets = true, .unit = 0.001, .rate = 30},
    {.walls = true,
     .mob = true,
     .boxes = true,
     .rockets = true,
     .deaths = DEAD_LEAVE,
     .y_up = true},
};

enum { GAMES = sizeof games / sizeof *games };

/* AIMKIT_SEEDS=10 plays each game with ten seeds, and prints the figures. */
static void play_games(const char *script, bool flies_shots, void (*check)(skirmish_result)) {
    const char *asked = getenv("AIMKIT_SEEDS");
    for (uint64_t n = 0; n < GAMES * (asked ? strtoull(asked, NULL, 10) : 1); n++) {
        skirmish def = games[n % GAMES];
        def.script = script;
        def.flies_shots = flies_shots;
        def.seed = n + (flies_shots ? 1000 : 0);
        def.shots = 2000;
        skirmish_result r = play_skirmish(def);
        if (asked) {
            print_message(
                "game %d: fired %d, wasted %d; hits %d, %d; damage %.0f, %.0f; %.0f, %.0f\n",
                (int)(n % GAMES), r.fired, r.wasted, r.hits, (int)r.world.hits, r.damage,
                r.world.damage, r.damage_to_all, r.impact_damage);
        }
        assert_int_equal(r.world.fired, r.fired);
        assert_near((double)r.world.hits, r.hits, 0.01 * r.fired);
        assert_near(r.world.damage, r.damage, 0.03 * r.damage);
        if (flies_shots) assert_near(r.impact_damage, r.damage_to_all, 0.03 * r.damage_to_all);
        check(r);
    }
}

static void check_some_hit_and_some_miss(skirmish_result r) {
    assert_between(r.hits, 0.1 * r.fired, 0.95 * r.fired);
}

static void check_a_fifth_hit(skirmish_result r) {
    assert_near((double)r.hits / (r.fired - r.wasted), 0.2, 0.01);
}

TEST(the_referee_is_within_a_point_of_the_games_hits_and_3_percent_of_its_damage) {
    play_games("behaviours/lead.lua", false, check_some_hit_and_some_miss);
    play_games("behaviours/rocket.lua", true, check_some_hit_and_some_miss);
}

TEST(accuracy_lands_its_rate_by_the_games_own_count) {
    play_games(AIM("shot:lead():accuracy(0.2)"), false, check_a_fifth_hit);
    play_games(AIM("shot:lead():accuracy(0.2)"), true, check_a_fifth_hit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_referee_is_within_a_point_of_the_games_hits_and_3_percent_of_its_damage),
        cmocka_unit_test(accuracy_lands_its_rate_by_the_games_own_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
