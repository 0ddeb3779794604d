/* Turning a barrel. */
#include "support/rig.h"

#define DEGREE (PI / 180)

static aim_vec3 toward(double degrees) {
    return ak_vec(cos(degrees * DEGREE), sin(degrees * DEGREE), 0);
}

static aim_turret turret_at(double degrees, double limit) {
    aim_turret turret = aim_default_turret();
    turret.yaw = (aim_joint){degrees * DEGREE, 45 * DEGREE, -limit * DEGREE, limit * DEGREE};
    return turret;
}

TEST(turret_turns_the_short_way) {
    aim_turret turret = turret_at(170, 1e9);
    assert_false(aim_turret_turn(&turret, toward(-170), 0.2));
    assert_near(turret.yaw.angle / DEGREE, 179, 1e-9);
    assert_true(aim_turret_turn(&turret, toward(-170), 1));
    assert_near(turret.yaw.angle / DEGREE, 170 + 20, 1e-9);
}

TEST(turret_goes_the_long_way_round_its_stops) {
    aim_turret turret = turret_at(130, 135);
    assert_false(aim_turret_turn(&turret, toward(-130), 1));
    assert_near(turret.yaw.angle / DEGREE, 85, 1e-9);
    assert_true(aim_turret_turn(&turret, toward(-130), 5));
    assert_near(turret.yaw.angle / DEGREE, 130 - 260, 1e-9);
}

TEST(turret_waits_at_the_nearer_stop_and_is_not_on_target) {
    aim_turret turret = turret_at(0, 60);
    assert_false(aim_turret_turn(&turret, toward(-100), 10));
    assert_near(turret.yaw.angle / DEGREE, -60, 1e-9);
}

TEST(turret_pitches_about_any_up) {
    aim_turret turret = aim_default_turret();
    turret.up = ak_vec(0, 2, 0);
    assert_true(aim_turret_turn(&turret, ak_vec(0, 3, 4), 0));
    assert_near(turret.pitch.angle, asin(0.6), 1e-12);
    assert_vec_near(aim_turret_direction(&turret), ak_vec(0, 0.6, 0.8), 1e-12);
    assert_false(aim_turret_turn(&turret, ak_vec(NAN, 0, 0), 1));
    assert_near(turret.pitch.angle, asin(0.6), 1e-12);
}

TEST(slow_turret_catches_up_and_does_not_trail) {
    aim_turret turret = turret_at(-20, 1e9);
    aim_problem problem = aim_default_problem();
    problem.weapon.speed = 40;
    problem.target = moving(30, 0, 0, 8, 0);
    double wait = 0;
    aim_shot shot = aim_turret_intercept(&turret, &problem, &wait);
    assert_int_equal(shot.status, AIM_OK);
    assert_near(wait, 1.034057847, 5e-9);
    assert_near(bearing_of(shot.direction), 26.532603, 1e-6);

    int tick = 0;
    do {
        problem.target.position.y = 8 * (++tick / 1000.0);
    } while (!aim_turret_turn(&turret, aim_intercept(&problem).direction, 0.001) && tick < 5000);
    assert_int_equal(tick, 1035);
}

TEST(turret_that_cannot_line_up_says_so) {
    aim_turret turret = turret_at(0, 10);
    aim_problem problem = aim_default_problem();
    problem.weapon.speed = 40;
    problem.target = moving(-30, 0, 0, 0, 0);
    double wait = 1;
    assert_int_equal(aim_turret_intercept(&turret, &problem, &wait).status, AIM_CANNOT_BEAR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turret_turns_the_short_way),
        cmocka_unit_test(turret_goes_the_long_way_round_its_stops),
        cmocka_unit_test(turret_waits_at_the_nearer_stop_and_is_not_on_target),
        cmocka_unit_test(turret_pitches_about_any_up),
        cmocka_unit_test(slow_turret_catches_up_and_does_not_trail),
        cmocka_unit_test(turret_that_cannot_line_up_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
