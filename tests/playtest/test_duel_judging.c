/* How the duel judges a shot: its outcome, and the time at which the shooter may be told of it. */
#include "playtest/duel.h"
#include "support/check.h"

/* Rows are 0.1 s apart. The shot leaves the origin along +x at 10 a second, and lives 3 s. */
enum { ROWS = 41 };

typedef struct test_case {
    trace_row rows[ROWS];
    duel_setup duel;
    size_t count;
} test_case;

static test_case still_at(double x, double y) {
    test_case s = {.duel = {.weapon = aim_default_weapon(), .life = 3}, .count = ROWS};
    s.duel.weapon.speed = 10;
    s.duel.radius = 0.5;
    for (int i = 0; i < ROWS; i++) s.rows[i] = (trace_row){i / 10.0, {x, y, 0}};
    return s;
}

static void move_from_row(test_case *s, int row, double x, double y) {
    for (; row < ROWS; row++) s->rows[row].position = (aim_vec3){x, y, 0};
}

static run_shot judge(test_case *s) {
    run_shot shot = {
        .aim = {.fire = true, .velocity = {10, 0, 0}, .direction = {1, 0, 0}, .flight_time = 1}};
    duel_judge_shot(&s->duel, &(trace){s->rows, s->count}, 0, &shot);
    return shot;
}

TEST(a_hit_is_known_at_its_first_touch_and_measured_at_its_closest) {
    /* The shot touches the target at x = 9.8, and is nearest to it a row later. */
    test_case s = still_at(10.2, 0.3);
    run_shot shot = judge(&s);
    assert_int_equal(shot.outcome, AIM_HIT);
    assert_near(shot.ended, s.rows[10].time, 0);
    assert_near(shot.pass.radii, 0.6, 1e-9);
    assert_near(shot.gap, 0, 0);
}

TEST(a_miss_is_known_once_the_shot_is_two_radii_beyond_the_target) {
    test_case s = still_at(10.5, 2); /* The shot is two radii beyond the target at x = 11.5. */
    run_shot shot = judge(&s);
    assert_int_equal(shot.outcome, AIM_MISS);
    assert_near(shot.ended, s.rows[12].time, 0);
    assert_near(shot.pass.radii, 4, 1e-9);
    assert_near(shot.gap, 3, 1e-9);
}

TEST(a_miss_stays_open_only_for_a_target_that_can_outrun_the_shot) {
    test_case s = still_at(10, 2);
    move_from_row(&s, 20, 25.2, 0);
    assert_int_equal(judge(&s).outcome, AIM_MISS);
    s.duel.max_speed = 200;
    run_shot shot = judge(&s);
    assert_int_equal(shot.outcome, AIM_HIT);
    assert_near(shot.ended, s.rows[25].time, 0);
}

TEST(a_shot_ends_with_its_life_even_inside_a_step) {
    test_case s = still_at(31.2, 0);
    s.duel.life = 3.05;
    run_shot shot = judge(&s);
    assert_int_equal(shot.outcome, AIM_MISS);
    assert_near(shot.ended, s.rows[31].time, 0);
    assert_near(shot.pass.radii, 0.7 / 0.5, 1e-9);
}

TEST(a_jump_or_the_end_of_the_trace_voids_even_a_hit) {
    test_case s = still_at(10, 0);
    s.duel.teleport_speed = 100;
    move_from_row(&s, 31, 10, 50);
    assert_int_equal(judge(&s).outcome, AIM_HIT);
    move_from_row(&s, 30, 10, 50);
    assert_int_equal(judge(&s).outcome, AIM_VOID);

    s = still_at(10, 0);
    s.count = 31;
    assert_int_equal(judge(&s).outcome, AIM_HIT);
    s.count = 30;
    assert_int_equal(judge(&s).outcome, AIM_VOID);
}

TEST(the_shots_own_radius_adds_to_the_targets) {
    test_case s = still_at(10, 2);
    s.duel.weapon.radius = 1;
    assert_near(judge(&s).gap, 0.5 / 1.5, 1e-9);
    assert_near(judge(&s).pass.radii, 4, 1e-9);
    s.duel.weapon.radius = 1.6;
    assert_int_equal(judge(&s).outcome, AIM_HIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_is_known_at_its_first_touch_and_measured_at_its_closest),
        cmocka_unit_test(a_miss_is_known_once_the_shot_is_two_radii_beyond_the_target),
        cmocka_unit_test(a_miss_stays_open_only_for_a_target_that_can_outrun_the_shot),
        cmocka_unit_test(a_shot_ends_with_its_life_even_inside_a_step),
        cmocka_unit_test(a_jump_or_the_end_of_the_trace_voids_even_a_hit),
        cmocka_unit_test(the_shots_own_radius_adds_to_the_targets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
