/* The shapes of a volley: shot:fan(), shot:ring(), shot:arrive() and a cone of spread. */
#include "support/rig.h"

enum { PELLETS = 5 };

static rig r;
static aim_shot shots[PELLETS];

static void fire_volley(const char *script, aim_vec3 at) {
    rig_open(&r, script);
    rig_see(&r, 0, at);
    r.pose.pellets = PELLETS;
    for (int n = 0; n < PELLETS; n++) {
        r.pose.pellet = n + 1;
        shots[n] = rig_fire(&r);
    }
    assert_int_equal(r.errors, 0);
    rig_close(&r);
}

static double degrees_between(aim_vec3 a, aim_vec3 b) {
    return atan2(ak_length(ak_cross(a, b)), ak_dot(a, b)) * 180 / PI;
}

TEST(a_fan_is_even_and_as_wide_as_asked_at_a_target_level_above_or_below) {
    const aim_vec3 places[] = {{30, 0, 0}, {20, 5, 20}, {1, 0, -20}, {0, 0, -20}, {0, 0, 20}};
    for (int i = 0; i < 10; i++) {
        rig_init(&r);
        if (i >= 5) r.world_def.up = ak_vec(0, 1, 0);
        fire_volley(AIM("shot:lead():fan(16)"), places[i % 5]);
        assert_near(degrees_between(shots[2].direction, places[i % 5]), 0, 1e-9);
        assert_near(degrees_between(shots[0].direction, shots[4].direction), 16, 1e-9);
        for (int n = 1; n < PELLETS; n++)
            assert_near(degrees_between(shots[n - 1].direction, shots[n].direction), 4, 1e-9);
    }
}

TEST(a_fan_goes_from_right_to_left_and_side_on_stays_in_the_screen) {
    for (int side_on = 0; side_on < 2; side_on++) {
        rig_init(&r);
        r.world_def.side_on = side_on;
        if (side_on) r.world_def.up = ak_vec(0, 1, 0);
        fire_volley(AIM("shot:lead():fan(40)"), ak_vec(30, 0, 0));
        for (int n = 0; n < PELLETS; n++) {
            assert_near(bearing_of(shots[n].direction), 10 * n - 20, 1e-9);
            assert_near(shots[n].direction.z, 0, 1e-12);
        }
    }
}

TEST(a_fan_of_lobs_lands_on_an_even_arc) {
    rig_init(&r);
    r.shooter_def.weapon.gravity.z = -10;
    r.shooter_def.weapon.arc = AIM_ARC_HIGH;
    fire_volley(AIM("shot:lead():fan(40)"), ak_vec(30, 0, 0));
    for (int n = 0; n < PELLETS; n++) {
        double angle = (10 * n - 20) * PI / 180;
        assert_vec_near(shot_after(&r.shooter_def.weapon, shots[n], shots[n].flight_time),
                        ak_vec(30 * cos(angle), 30 * sin(angle), 0), 1e-6);
    }
}

TEST(a_fan_or_a_ring_of_one_is_on_the_aim) {
    rig_start(&r, AIM("shot:lead():fan(40):ring()"));
    assert_vec_near(rig_fire(&r).direction, ak_vec(1, 0, 0), 1e-12);
    rig_close(&r);
}

TEST(a_ring_goes_evenly_round_up_with_its_first_pellet_on_the_aim) {
    for (int y_is_up = 0; y_is_up < 2; y_is_up++) {
        rig_init(&r);
        if (y_is_up) r.world_def.up = ak_vec(0, 1, 0);
        fire_volley(AIM("shot:lead():ring()"), ak_vec(30, 0, 0));
        for (int n = 0; n < PELLETS; n++) {
            double c = cos(2 * PI * n / PELLETS), s = sin(2 * PI * n / PELLETS);
            assert_vec_near(shots[n].direction, y_is_up ? ak_vec(c, 0, -s) : ak_vec(c, s, 0),
                            1e-12);
        }
    }
}

TEST(each_pellet_arrives_at_its_own_time_however_the_weapon_launches) {
    for (int way = 0; way < 4; way++) {
        rig_init(&r);
        aim_weapon *w = &r.shooter_def.weapon;
        w->gravity.z = way > 0 ? -10 : 0;
        if (way == 2) w->speed = 0, w->apex = 5;
        if (way == 3) w->muzzle = 2, w->arc = AIM_ARC_HIGH;
        rig_open(&r, AIM("shot:lead():arrive(shot.pellet / 2)"));
        aim_motion runner = moving(30, 0, -1, 6, 0);
        rig_approach(&r, runner);
        r.pose.pellets = PELLETS;
        for (r.pose.pellet = 1; r.pose.pellet <= PELLETS; r.pose.pellet++) {
            aim_shot shot = rig_fire(&r);
            double seconds = r.pose.pellet / 2.0;
            assert_near(shot.flight_time, seconds, 1e-9);
            assert_vec_near(shot_after(w, shot, seconds), motion_after(runner, seconds), 1e-6);
        }
        rig_follow(&r, runner, 3);
        assert_int_equal(aim_shooter_stats(r.world, r.shooter).hits, PELLETS);
        rig_close(&r);
    }
}

TEST(arriving_after_the_lifetime_is_a_caveat_and_a_rocket_gets_a_warning) {
    rig_init(&r);
    r.shooter_def.weapon.lifetime = 2;
    fire_volley(AIM("shot:lead():arrive(shot.pellet)"), ak_vec(30, 0, 0));
    assert_true(shots[1].status == AIM_OK && shots[2].status == AIM_EXPIRES);
    rig_init(&r);
    r.shooter_def.weapon.thrust = 5;
    fire_volley(AIM("shot:lead():arrive(1)"), ak_vec(30, 0, 0));
    assert_int_equal(r.warnings, 1);
    assert_contains(r.warning, "test.lua:2: warning: shot:arrive");
}

TEST(a_cone_is_filled_evenly_at_a_target_on_the_ground) {
    enum { SHOTS = 2000 };
    int inner = 0, above = 0;
    rig_start(&r, AIM("shot:lead():spread(10, 'cone')"));
    for (int i = 0; i < SHOTS; i++) {
        aim_vec3 direction = rig_fire(&r).direction;
        double off = degrees_between(direction, ak_vec(1, 0, 0));
        assert_between(off, 0, 10);
        inner += off < 5;
        above += direction.z > 0;
    }
    assert_near(inner, SHOTS / 4.0, 60);
    assert_near(above, SHOTS / 2.0, 70);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fan_is_even_and_as_wide_as_asked_at_a_target_level_above_or_below),
        cmocka_unit_test(a_fan_goes_from_right_to_left_and_side_on_stays_in_the_screen),
        cmocka_unit_test(a_fan_of_lobs_lands_on_an_even_arc),
        cmocka_unit_test(a_fan_or_a_ring_of_one_is_on_the_aim),
        cmocka_unit_test(a_ring_goes_evenly_round_up_with_its_first_pellet_on_the_aim),
        cmocka_unit_test(each_pellet_arrives_at_its_own_time_however_the_weapon_launches),
        cmocka_unit_test(arriving_after_the_lifetime_is_a_caveat_and_a_rocket_gets_a_warning),
        cmocka_unit_test(a_cone_is_filled_evenly_at_a_target_on_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
