/* The solver, on situations that games have got wrong. The shooter is at the origin. */
#include "support/rig.h"

static aim_problem against(aim_motion target, double speed) {
    aim_problem problem = aim_default_problem();
    problem.target = target;
    problem.weapon.speed = speed;
    return problem;
}

static aim_problem lob_at(double x) {
    aim_problem problem = against(moving(x, 0, 0, 0, 0), 20);
    problem.weapon.gravity = ak_vec(0, -10, 0);
    return problem;
}

static aim_shot solved(aim_problem problem, aim_status status) {
    aim_shot shot = aim_intercept(&problem);
    assert_int_equal(shot.status, status);
    assert_near(ak_length(shot.direction), 1, 1e-12);
    return shot;
}

static double bearing_for(aim_problem problem) {
    return bearing_of(solved(problem, AIM_OK).velocity);
}

TEST(lead_is_solved_and_not_guessed_from_distance) {
    aim_shot shot = solved(against(moving(40, 0, -9, 12, 0), 20), AIM_OK);
    assert_near(shot.flight_time, 1.6, 1e-12);
    assert_near(bearing_of(shot.velocity), 36.869898, 1e-6);
}

TEST(faster_approaching_target_gives_the_earlier_root) {
    assert_near(solved(against(moving(30, 0, -12, 5, 0), 10), AIM_OK).flight_time, 1.452063462,
                1e-9);
}

TEST(faster_crossing_or_fleeing_target_is_aimed_at_where_it_is) {
    assert_vec_near(solved(against(moving(30, 0, -5, 12, 0), 10), AIM_OUTRUN).velocity,
                    ak_vec(10, 0, 0), 1e-12);
    assert_vec_near(solved(against(moving(30, 0, 12, 5, 0), 10), AIM_OUTRUN).point,
                    ak_vec(30, 0, 0), 1e-12);
}

TEST(equal_speeds_meet_only_if_the_target_approaches) {
    assert_near(solved(against(moving(30, 40, 0, -10, 0), 10), AIM_OK).flight_time, 3.125, 1e-12);
    solved(against(moving(30, 0, 0, 10, 0), 10), AIM_OUTRUN);
}

TEST(nearly_equal_speeds_lose_no_digits) {
    double speed = 10.3, slower = speed - 0x1p-40, distance = 0x1p-36;
    assert_near(solved(against(moving(distance, 0, slower, 0, 0), speed), AIM_OK).flight_time, 16,
                1e-12);
}

TEST(double_root_counts_only_if_it_is_ahead) {
    assert_near(solved(against(moving(25, 0, -4, 3, 0), 3), AIM_OK).flight_time, 6.25, 1e-6);
    solved(against(moving(25, 0, 4, 3, 0), 3), AIM_OUTRUN);
}

TEST(rocket_gathers_speed_up_to_its_limit) {
    aim_problem problem = against(moving(60, 0, 0, 10, 0), 0);
    problem.weapon.thrust = 20;
    problem.weapon.top_speed = 40;
    aim_shot shot = solved(problem, AIM_OK);
    assert_near(shot.flight_time, 2.638643483, 1e-9);
    assert_near(bearing_of(shot.direction), 23.738641, 1e-6);
}

TEST(lob_holds_to_the_edge_of_its_range) {
    aim_problem high = lob_at(39);
    high.weapon.arc = AIM_ARC_HIGH;
    assert_near(bearing_for(lob_at(39)), 38.580716, 1e-6);
    assert_near(bearing_for(high), 51.419284, 1e-6);
    assert_near(bearing_for(lob_at(40)), 45, 1e-5);
    high.target.position.x = 40;
    assert_near(bearing_for(high), 45, 1e-5);
}

TEST(lob_out_of_range_is_the_longest_throw_that_way) {
    aim_shot shot = solved(lob_at(41), AIM_OUT_OF_RANGE);
    assert_near(bearing_of(shot.velocity), 45, 1e-9);
    assert_vec_near(shot.point, ak_vec(40, 0, 0), 1e-9);
    aim_problem leaving = lob_at(39);
    leaving.target.velocity.x = 3;
    solved(leaving, AIM_OUT_OF_RANGE);
    aim_problem uphill = lob_at(100);
    uphill.target.position.y = 100;
    assert_near(bearing_of(solved(uphill, AIM_OUT_OF_RANGE).velocity), (45 + 90) / 2.0, 1e-9);
}

TEST(lob_allows_for_the_games_integrator) {
    aim_problem problem = lob_at(30);
    problem.weapon.integrator = AIM_SEMI_IMPLICIT_EULER;
    problem.weapon.step = 1.0 / 20;
    assert_near(bearing_for(problem), 25.294115, 1e-6);
    problem.weapon.step = 1.0 / 60;
    assert_near(bearing_for(problem), 24.625458, 1e-6);
}

TEST(lob_under_a_target_above_its_apex_peaks_beneath_it) {
    aim_problem problem = lob_at(30);
    problem.target.position.y = 25;
    problem.weapon.speed = 0;
    problem.weapon.apex = 5;
    assert_vec_near(solved(problem, AIM_OUT_OF_RANGE).velocity, ak_vec(30, 10, 0), 1e-9);
}

TEST(orbit_is_led_round_its_circle) {
    assert_near(solved(against(moving(33, 0, 0, 6, 2), 20), AIM_OK).flight_time, 1.363982756, 1e-9);
}

TEST(beam_does_not_lead_except_through_windup) {
    aim_problem problem = against(moving(30, 40, 100, 0, 0), 0);
    problem.weapon.hitscan = true;
    assert_vec_near(solved(problem, AIM_OK).direction, ak_vec(0.6, 0.8, 0), 1e-12);
    problem.weapon.windup = 0.1;
    assert_near(bearing_for(problem), 45, 1e-9);
}

TEST(shot_that_expires_first_says_so) {
    aim_problem problem = against(moving(30, 0, 8, 0, 0), 10);
    problem.weapon.lifetime = 5;
    solved(problem, AIM_EXPIRES);
}

TEST(target_inside_the_barrel_is_hit_at_once) {
    aim_problem problem = against(moving(0, 1, 5, 0, 1), 10);
    problem.weapon.muzzle = 2;
    assert_true(solved(problem, AIM_OK).flight_time == 0);
    problem.target.position.y = 0;
    problem.up = ak_vec(1, 0, 0);
    assert_true(solved(problem, AIM_OK).direction.x == 0);
}

TEST(work_is_bounded_for_a_target_that_spins_absurdly) {
    aim_problem problem = against(moving(30, 0, 0, 30e6, 1e6), 1);
    assert_true(solved(problem, AIM_UNDECIDED).fire);
}

TEST(unsupported_weapons_are_refused_by_name) {
    static const struct {
        aim_weapon weapon;
        aim_status status;
        const char *named;
    } rows[] = {
        {{.speed = 1, .thrust = 1, .gravity = {0, 0, -1}}, AIM_UNSUPPORTED, "thrust with gravity"},
        {{.speed = 1, .hitscan = true}, AIM_UNSUPPORTED, "only one of"},
        {{.hitscan = true, .gravity = {0, 0, -1}}, AIM_UNSUPPORTED, "hitscan with gravity"},
        {{.apex = 1}, AIM_UNSUPPORTED, "apex needs weapon.gravity"},
        {{.ground_speed = 1, .muzzle = 1}, AIM_UNSUPPORTED, "muzzle with apex or ground_speed"},
        {{.speed = 2, .thrust = 1, .top_speed = 1}, AIM_UNSUPPORTED, "top_speed"},
        {{.speed = NAN}, AIM_BAD_ARGUMENT, "weapon.speed"},
        {{.speed = 1, .windup = -1}, AIM_BAD_ARGUMENT, "weapon.windup"},
        {{.speed = 1, .integrator = AIM_EXPLICIT_EULER}, AIM_BAD_ARGUMENT, "weapon.step"},
        {{.speed = 0}, AIM_BAD_ARGUMENT, "weapon.speed"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        aim_problem problem = against(moving(30, 0, 0, 0, 0), 0);
        problem.weapon = rows[i].weapon;
        assert_false(solved(problem, rows[i].status).fire);
        assert_contains(aim_weapon_error(&problem.weapon), rows[i].named);
    }
    solved(against(moving(NAN, 0, 0, 0, 0), 1), AIM_BAD_ARGUMENT);
}

TEST(straight_shortcut_agrees_with_the_full_solver) {
    uint64_t seed = 4;
    int caught = 0;
    for (int i = 0; i < 5000; i++) {
        aim_problem p =
            against((aim_motion){.position = uniform_vec(&seed, 50)}, uniform(&seed, 1, 20));
        p.target.velocity = uniform_vec(&seed, 10);
        p.from = uniform_vec(&seed, 50);
        p.weapon.lifetime = AIM_HUGE;
        aim_vec3 velocity = {0, 0, 0};
        double time = aim_intercept_straight(&p.from, p.weapon.speed, &p.target.position,
                                             &p.target.velocity, &velocity);
        aim_shot shot = aim_intercept(&p);
        assert_int_equal(time >= 0, shot.status == AIM_OK);
        if (time < 0) continue;
        caught++;
        assert_near(time, shot.flight_time, 1e-9 * time);
        assert_vec_near(velocity, shot.velocity, 1e-9);
    }
    assert_between(caught, 1000, 4500);
    aim_vec3 zero = {0, 0, 0}, bad = {NAN, 0, 0};
    assert_true(aim_intercept_straight(&zero, 1, &bad, &zero, &zero) == -1);
}

TEST(predict_scales_speed_and_turn_rate) {
    aim_motion motion = moving(0, 0, 2, 0, 1);
    assert_vec_near(aim_predict(&motion, PI, 1, 1), ak_vec(0, 4, 0), 1e-12);
    assert_vec_near(aim_predict(&motion, PI, 0.5, 1), ak_vec(0, 2, 0), 1e-12);
    assert_vec_near(aim_predict(&motion, PI, 1, 0), ak_vec(2 * PI, 0, 0), 1e-12);
    assert_near(aim_predict(&motion, 1, 1, 1e-12).y, 1e-12, 1e-24);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lead_is_solved_and_not_guessed_from_distance),
        cmocka_unit_test(faster_approaching_target_gives_the_earlier_root),
        cmocka_unit_test(faster_crossing_or_fleeing_target_is_aimed_at_where_it_is),
        cmocka_unit_test(equal_speeds_meet_only_if_the_target_approaches),
        cmocka_unit_test(nearly_equal_speeds_lose_no_digits),
        cmocka_unit_test(double_root_counts_only_if_it_is_ahead),
        cmocka_unit_test(rocket_gathers_speed_up_to_its_limit),
        cmocka_unit_test(lob_holds_to_the_edge_of_its_range),
        cmocka_unit_test(lob_out_of_range_is_the_longest_throw_that_way),
        cmocka_unit_test(lob_allows_for_the_games_integrator),
        cmocka_unit_test(lob_under_a_target_above_its_apex_peaks_beneath_it),
        cmocka_unit_test(orbit_is_led_round_its_circle),
        cmocka_unit_test(beam_does_not_lead_except_through_windup),
        cmocka_unit_test(shot_that_expires_first_says_so),
        cmocka_unit_test(target_inside_the_barrel_is_hit_at_once),
        cmocka_unit_test(work_is_bounded_for_a_target_that_spins_absurdly),
        cmocka_unit_test(unsupported_weapons_are_refused_by_name),
        cmocka_unit_test(straight_shortcut_agrees_with_the_full_solver),
        cmocka_unit_test(predict_scales_speed_and_turn_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
