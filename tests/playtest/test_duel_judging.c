/* How a shot ends in the duel: its outcome, its damage, and when the shooter is told. */
#include "math/vec.h"
#include "playtest/duel.h"
#include "support/check.h"

/* The duel's first shot is aimed straight at a target 10 away, flies at 10 a second, and lives 3 s.
 * Rows are 0.1 s apart, and are counted from that shot's. Places are in that shot's frame: it
 * leaves the origin along +x. */
enum { ROWS = 41 };

typedef struct test_case {
    trace_row before, rows[ROWS];
    duel_setup duel;
    size_t count;
} test_case;

static void move_from_row(test_case *s, int row, double x, double y) {
    for (; row < ROWS; row++) s->rows[row].position = (aim_vec3){x, y, 0};
}

/* The target steps to this place as soon as the shot has left. */
static test_case still_at(double x, double y) {
    test_case s = {.before = {-0.1, {10, 0, 0}}, .duel = duel_default_setup(), .count = ROWS};
    s.duel.weapon.speed = s.duel.distance = 10;
    s.duel.weapon.lifetime = 60;
    s.duel.life = 3;
    s.duel.radius = 0.5;
    s.duel.interval = 0.1;
    for (int i = 0; i < ROWS; i++) s.rows[i] = (trace_row){i / 10.0, {10, 0, 0}};
    move_from_row(&s, 1, x, y);
    return s;
}

static run_shot judge(const test_case *s) {
    double bearing = acos(-1) * (4 - sqrt(5)); /* Half a turn from the first place on the ring. */
    trace_row rows[ROWS + 1];
    for (int i = 0; i <= ROWS; i++) {
        rows[i] = i == 0 ? s->before : s->rows[i - 1];
        aim_vec3 at = rows[i].position;
        rows[i].position = ak_vec((at.x - 10) * cos(bearing) - at.y * sin(bearing),
                                  (at.x - 10) * sin(bearing) + at.y * cos(bearing), 0);
    }
    trace movement = {rows, s->count + 1};
    solo_world_def def = solo_world_default_def("behaviours/direct.lua");
    duel_equip(&s->duel, &movement, &def);
    solo_world solo;
    shot_log log = {0};
    assert_true(solo_world_open(&solo, &def) && duel_play(&s->duel, &movement, &solo, false, &log));
    run_shot first = log.items[0];
    solo_world_close(&solo);
    shot_log_free(&log);
    return first;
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
    test_case s = still_at(30.2, 0);
    s.duel.life = s.duel.weapon.lifetime = 2.95;
    run_shot shot = judge(&s);
    assert_int_equal(shot.outcome, AIM_MISS);
    assert_near(shot.ended, s.rows[30].time, 0);
    assert_near(shot.pass.radii, 0.7 / 0.5, 1e-9);
}

TEST(a_teleport_or_the_end_of_the_trace_voids_even_a_hit) {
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

TEST(a_burst_at_the_aim_point_hurts_less_with_distance_and_a_touch_deals_all) {
    test_case s = still_at(10, 2); /* The burst is 1.5 from the target's surface. */
    s.duel.weapon.damage = 80;
    s.duel.weapon.blast = 6;
    assert_int_equal(judge(&s).outcome, AIM_MISS); /* With no floor, the shot flies on. */
    s.duel.weapon.bursts_at_aim = true;
    run_shot shot = judge(&s);
    assert_int_equal(shot.outcome, AIM_HIT);
    assert_false(shot.direct);
    assert_near(shot.damage, 80 * (1 - 1.5 / 6), 1e-9);
    assert_near(shot.pass.radii, 4, 1e-9);
    move_from_row(&s, 1, 10, 0.3);
    shot = judge(&s);
    assert_true(shot.direct && shot.stopped_by == AIM_BY_BODY);
    assert_near(shot.damage, 80, 0);
}

TEST(shots_meet_the_true_path_when_the_shooter_sees_it_rounded) {
    test_case s = still_at(10, 2);
    s.duel.round = 100; /* The target seems never to move. */
    assert_near(judge(&s).pass.radii, 4, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_is_known_at_its_first_touch_and_measured_at_its_closest),
        cmocka_unit_test(a_miss_is_known_once_the_shot_is_two_radii_beyond_the_target),
        cmocka_unit_test(a_miss_stays_open_only_for_a_target_that_can_outrun_the_shot),
        cmocka_unit_test(a_shot_ends_with_its_life_even_inside_a_step),
        cmocka_unit_test(a_teleport_or_the_end_of_the_trace_voids_even_a_hit),
        cmocka_unit_test(the_shots_own_radius_adds_to_the_targets),
        cmocka_unit_test(a_burst_at_the_aim_point_hurts_less_with_distance_and_a_touch_deals_all),
        cmocka_unit_test(shots_meet_the_true_path_when_the_shooter_sees_it_rounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
