/* Claims: shooters take turns. */
#include "support/random_defs.h"

static rig r;

enum { MOST_CLAIMANTS = 9 };

static aim_shooter shooters[MOST_CLAIMANTS];

static void start(const char *source) {
    rig_start(&r, source);
    for (int i = 0; i < MOST_CLAIMANTS; i++)
        shooters[i] = aim_shooter_create(r.world, &r.shooter_def);
}

#define CLAIM(arguments) AIM("if not shot:claim(" arguments ") then shot:hold() end")

static bool wins(int shooter, double time) {
    aim_world_tick(r.world, time);
    bool previewed = aim_shooter_aim(r.world, shooters[shooter], r.target, r.pose).fire;
    assert_int_equal(aim_shooter_fire(r.world, shooters[shooter], r.target, r.pose).fire,
                     previewed);
    return previewed;
}

TEST(shooters_that_ask_on_the_same_ticks_get_even_turns_at_any_rate_and_across_saves) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        uint64_t dice = seed;
        int count = 2 + roll(&dice, MOST_CLAIMANTS - 1), turns[MOST_CLAIMANTS] = {0};
        double interval = exp(uniform(&dice, log(0.2), log(12))), last = -AIM_HUGE;
        int asks_a_turn = (int)ceil(1.5 / interval);
        start(seed % 2 ? CLAIM("1.5") : CLAIM("1.5, 'named'"));
        for (int tick = 0; tick < 5 * count * asks_a_turn; tick++) {
            if (chance(&dice, 0.05)) rig_save_and_restore(&r);
            for (int i = 0; i < count; i++) {
                if (!wins(i, tick * interval)) continue;
                assert_true(tick * interval - last >= 1.5);
                last = tick * interval;
                turns[i]++;
            }
        }
        for (int i = 0; i < count; i++) assert_between(turns[i], 4, 6);
        rig_close(&r);
    }
}

/* A turn lasts 1.5 s and is then kept for at most 1.5 s. The start and the end of the keeping may
 * each wait for the next shooter to ask. */
TEST(slow_shooters_that_ask_out_of_step_never_stall_a_claim) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        uint64_t dice = seed;
        int count = 2 + roll(&dice, MOST_CLAIMANTS - 1), turns = 0;
        double apart = (3 + roll(&dice, 7)) / (double)count, seconds = 200;
        start(CLAIM("1.5"));
        for (int ask = 0; ask * apart < seconds; ask++) turns += wins(ask % count, ask * apart);
        assert_between(turns, seconds / (3 + 2 * apart) - 1, seconds / 1.5 + 1);
        rig_close(&r);
    }
}

TEST(a_free_turn_is_kept_for_the_longest_waiter_for_the_claims_seconds_and_no_longer) {
    start(CLAIM("1"));
    assert_true(wins(0, 0) && !wins(1, 0.5) && !wins(2, 0.6));
    assert_true(!wins(2, 1.1) && !wins(0, 1.5) && wins(1, 1.9));
    assert_true(!wins(0, 3) && !wins(1, 3.5) && !wins(0, 3.85)); /* 2 does not come back in time. */
    assert_true(!wins(1, 3.95) && !wins(2, 3.95) && wins(0, 3.95));
    assert_true(!wins(2, 5) && wins(1, 5));
    rig_close(&r);
}

TEST(a_squad_that_has_left_holds_up_one_turn_and_not_one_each) {
    start(CLAIM("1"));
    for (int i = 0; i < MOST_CLAIMANTS; i++) assert_int_equal(wins(i, 0), i == 0);
    assert_true(!wins(0, 1.9) && wins(0, 2.1) && wins(0, 3.1));
    rig_close(&r);
}

TEST(a_preview_and_a_choice_join_no_queue) {
    start(SCRIPT("function B:choose(target, gun) return gun:claim(1) and 1 end\n"
                 "function B:aim(shot) if not shot:claim(1) then shot:hold() end end"));
    assert_true(wins(0, 0));
    assert_false(aim_shooter_aim(r.world, shooters[1], r.target, r.pose).fire);
    assert_int_equal(aim_shooter_choose(r.world, shooters[2], r.pose).id, 0);
    assert_true(wins(0, 1));
    rig_close(&r);
}

TEST(names_that_are_out_of_use_never_run_out_but_endless_claims_do) {
    start(CLAIM("shot.game.seconds, 'turn' .. shot.total"));
    aim_world_set_number(r.world, "seconds", 1);
    for (int i = 0; i < 3000; i++) assert_true(wins(0, i));
    assert_int_equal(r.errors, 0);
    aim_world_set_number(r.world, "seconds", 1e9);
    for (int i = 3001; i < 4100; i++) wins(0, i);
    assert_contains(rig_error(&r), "a target can have 1024 claims in use");
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            shooters_that_ask_on_the_same_ticks_get_even_turns_at_any_rate_and_across_saves),
        cmocka_unit_test(
            a_free_turn_is_kept_for_the_longest_waiter_for_the_claims_seconds_and_no_longer),
        cmocka_unit_test(slow_shooters_that_ask_out_of_step_never_stall_a_claim),
        cmocka_unit_test(a_squad_that_has_left_holds_up_one_turn_and_not_one_each),
        cmocka_unit_test(a_preview_and_a_choice_join_no_queue),
        cmocka_unit_test(names_that_are_out_of_use_never_run_out_but_endless_claims_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
