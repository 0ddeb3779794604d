/* What the arena says of several turrets: their standings on a ghost, and whose turn it is. */
#include "studio/standings.h"
#include "studio/turns.h"

#include "scratch.h"

/* It runs up and down a line under the top turret, which a direct shot from there always hits. */
static Studio *open_pair(const char *first, const char *second) {
    static PathList scripts;
    scripts.count = 0;
    list_add(&scripts, stock_or_path(&scratch.stock, STOCK_BEHAVIOUR, first).text);
    list_add(&scripts, stock_or_path(&scratch.stock, STOCK_BEHAVIOUR, second).text);
    open_studio("", &scripts);
    put_file("run.csv", "t,x,y\n0,0,-200\n4,0,200\n8,0,-200\n12,0,200\n");
    assert_true(studio_load_ghost(scratch.studio, "run.csv"));
    return scratch.studio;
}

TEST(scripts_on_a_ghost_score_the_same_in_either_order) {
    Studio *studio = open_pair("direct", "lead");
    Tally direct = studio_tally(studio, 0), lead = studio_tally(studio, 1);
    assert_true(lead.hits > direct.hits && direct.hits > 0);
    studio = open_pair("lead", "direct");
    play(studio, 3);
    assert_int_equal(studio_tally(studio, 0).hits, lead.hits);
    assert_int_equal(studio_tally(studio, 1).hits, direct.hits);
    assert_int_equal(studio_tally(studio, 1).shots, direct.shots);
}

TEST(standing_follows_a_change_of_script) {
    Studio *studio = open_pair("direct", "lead");
    studio_select(studio, 0);
    studio_set_script(studio, studio->game->scene.turrets[1].script.text);
    assert_int_equal(studio_tally(studio, 0).hits, studio_tally(studio, 1).hits);
}

TEST(turn_is_with_the_one_whose_shot_will_hit_and_goes_round) {
    Studio *studio =
        open_fields("turrets = { { at = { 200, 0 }, behaviour = 'squad' },"
                    "{ at = { -200, 0 }, behaviour = 'squad' }, { at = { 0, 200 } } }");
    int turns[3] = {0}, hits[2] = {0};
    for (int step = 0; step < 20 * STEPS_PER_SECOND; step++) {
        play(studio, STEP);
        for (int i = 0; i < COUNT(hits); i++) {
            int now = studio->game->turrets[i].hit_rate.tally.hits;
            if (now > hits[i]) assert_int_equal(studio_turn(studio), i);
            hits[i] = now;
        }
        if (studio_turn(studio) >= 0) turns[studio_turn(studio)]++;
    }
    assert_true(hits[0] > 1 && hits[1] > 1);
    assert_int_equal(turns[2], 0);
}

TEST(only_a_claim_in_the_code_makes_turrets_take_turns) {
    const char *const bodies[] = {"--[[ shot:claim(1) ]]", "shot : claim (1)"};
    for (int claims = 0; claims < COUNT(bodies); claims++) {
        put_file("p.lua",
                 path_of("return { aim = function(_, shot) %s end }", bodies[claims]).text);
        Studio *studio = open_fields("turrets = { { at = { 200, 0 }, behaviour = 'p.lua' },"
                                     "{ at = { -200, 0 }, behaviour = 'p.lua' } }");
        play(studio, 2);
        assert_int_equal(studio_turn(studio) >= 0, claims);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(scripts_on_a_ghost_score_the_same_in_either_order),
        SCRATCH_TEST(standing_follows_a_change_of_script),
        SCRATCH_TEST(turn_is_with_the_one_whose_shot_will_hit_and_goes_round),
        SCRATCH_TEST(only_a_claim_in_the_code_makes_turrets_take_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
