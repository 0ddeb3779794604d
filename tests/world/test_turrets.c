/* Turrets: a barrel's rates and stops, the shots that leave along it, and action.coming. */
#include "gunnery.h"

static const double rates[] = {10, 35, 60, 240};

static aim_turret *turret(void) {
    return &f.r.shooter_def.turret;
}

/* ---- Rates ---- */

TEST(a_quarter_turn_takes_its_time_and_the_shot_leaves_as_it_ends) {
    for (int i = 0; i < 8; i++) {
        range_init(&f);
        f.rate = rates[i / 2];
        f.motion = moving(0, 30, 0, 0, 0);
        if (i % 2) turret()->yaw.rate = 45 * DEGREE;
        range_open(&f,
                   i % 2 ? ATTACK("gun:fire():wait(9)") : ATTACK("gun:turn(45):fire():wait(9)"));
        while (range_tick(&f).count == 0) {
            assert_near(bearing_of(f.action.direction), 45 * f.r.now, 1e-9);
            assert_near(f.action.next_in, 2 - f.r.now, 1e-9);
        }
        assert_near(f.times[0], 2, 1e-9);
        assert_vec_near(f.shots[0].direction, ak_vec(0, 1, 0), 1e-9);
        finish();
    }
}

TEST(yaw_and_pitch_each_keep_their_own_rate_whichever_way_is_up) {
    for (int y_is_up = 0; y_is_up < 2; y_is_up++) {
        aim_vec3 up = ak_vec(0, y_is_up, !y_is_up), left = ak_cross(up, ak_vec(1, 0, 0));
        range_init(&f);
        f.r.world_def.up = up;
        f.motion.position = ak_scale(ak_add(up, left), 20);
        turret()->yaw.rate = 90 * DEGREE;
        turret()->pitch.rate = 15 * DEGREE;
        range_open(&f, ATTACK("gun:fire():wait(9)"));
        while (range_tick(&f).count == 0) {
            aim_vec3 barrel = f.action.direction;
            assert_near(asin(ak_dot(barrel, up)) / DEGREE, 15 * f.r.now, 1e-9);
            assert_near(atan2(ak_dot(barrel, left), barrel.x) / DEGREE, 90 * fmin(f.r.now, 1),
                        1e-9);
        }
        assert_near(f.times[0], 3, 1e-9);
        finish();
    }
}

TEST(side_on_the_yaw_is_in_the_plane_of_the_screen) {
    range_init(&f);
    f.r.world_def.up = ak_vec(0, 1, 0);
    f.r.world_def.side_on = true;
    f.motion = moving(-20, 20, 0, 0, 0);
    turret()->yaw.rate = 45 * DEGREE;
    range_open(&f, ATTACK("gun:fire():wait(9)"));
    while (range_tick(&f).count == 0) {
        assert_near(bearing_of(f.action.direction), 45 * f.r.now, 1e-9);
        assert_near(f.action.direction.z, 0, 1e-12);
    }
    assert_near(f.times[0], 3, 1e-9);
    finish();
}

/* The target circles the shooter, above it, and the ticks are uneven. */
static void check_barrel_through(const char *attack, const char *aim, uint64_t seed) {
    char source[512];
    snprintf(source, sizeof source, ATTACK_AND_AIM("gun:turn(70) %s", "%s"), attack, aim);
    range_init(&f);
    f.motion = moving(0, 25, 5, 0, -0.2);
    f.motion.position.z = 6;
    f.r.shooter_def.weapon.windup = seed % 2 ? 0.15 : 0;
    range_open(&f, source);
    aim_vec3 before = range_tick(&f).direction;
    while (f.r.now < 8) {
        double step = uniform(&seed, 1 / 240.0, 0.1), now = f.r.now + step;
        rig_see(&f.r, now, motion_after(f.motion, now));
        aim_action action = aim_shooter_act(f.r.world, f.r.shooter, f.r.pose);
        bool strays = action.count > 0 && degrees_between(action.shots[action.count - 1].direction,
                                                          action.direction) > 1e-6;
        if (strays || degrees_between(before, action.direction) > 70 * step + 1e-6)
            fail_msg("at %g in %s", now, source);
        before = action.direction;
    }
    assert_true(stats().fired >= 2);
    finish();
}

TEST(the_barrel_never_outruns_its_rate_and_every_shot_leaves_along_it) {
    static const char *const attacks[] = {"gun:fire():wait(0.3)",
                                          "gun:fire():wait(0.01)",
                                          "gun:fire():track(0.2):fire()",
                                          "gun:track(0.3):lock(0.4):fire()",
                                          "gun:fire():lock(0.2):fire():wait(0.1)",
                                          "gun:beam(0.33):fire():beam(0.2):track(0.1):fire()",
                                          "gun:lock(0.2):beam(0.3):beam(0.01)"};
    static const char *const aims[] = {"shot:lead()", "shot:lead():rotate(shot.index % 2 * 9)",
                                       "shot:lead():scatter(2):wobble(2)", "shot:accuracy(0.5)"};
    for (int i = 0; i < 7 * 4 * 2; i++)
        check_barrel_through(attacks[i / 8], aims[i / 2 % 4], (uint64_t)i);
}

TEST(a_turret_that_stays_lined_up_keeps_its_rate_of_fire_at_any_tick) {
    for (int i = 0; i < 4; i++) {
        range_init(&f);
        f.rate = rates[i];
        f.motion = moving(30, 0, 0, 4, 0);
        range_open(&f, ATTACK("gun:turn(90):fire():wait(0.04)"));
        range_play_until(&f, 1);
        f.count = 0;
        range_play_until(&f, 5);
        assert_int_equal(f.count, 100);
        assert_int_equal(stats().misses, 0);
        finish();
    }
}

TEST(the_slower_of_the_games_rate_and_the_scripts_holds_until_the_next_turn) {
    range_init(&f);
    f.motion = moving(-30, 1, 0, 0, 0);
    turret()->yaw.rate = 40 * DEGREE;
    range_open(&f, ATTACK("gun:turn(10):wait(1):turn(0):wait(1):turn(math.huge):wait(9):fire()"));
    static const double bearings[] = {10, 10, 50};
    for (int i = 0; i < 3; i++) {
        range_play_until(&f, i + 1);
        assert_near(bearing_of(f.action.direction), bearings[i], 40 / 60.0);
    }
    finish();
}

TEST(an_interrupt_keeps_the_turn_of_the_last_waits) {
    range_init(&f);
    f.motion = moving(0, 30, 0, 0, 0);
    range_open(&f, ATTACK("gun:turn(0):beam(5):turn(30):wait(9)"));
    range_play_until(&f, 1);
    aim_shooter_interrupt(f.r.world, f.r.shooter);
    range_play_until(&f, 2);
    assert_near(bearing_of(f.action.direction), 30, 1e-9);
    finish();
}

TEST(a_mount_carries_its_barrel_and_a_lock_holds_against_it) {
    range_init(&f);
    turret()->yaw.rate = 50 * DEGREE;
    range_open(&f, ATTACK("gun:lock(1):fire():wait(9)"));
    while (f.count == 0) {
        double mount = 30 * DEGREE * f.ticks / f.rate;
        f.r.pose.forward = ak_vec(cos(mount), sin(mount), 0);
        assert_near(bearing_of(range_tick(&f).direction), 0, 1e-9);
    }
    assert_near(f.times[0], 1, 1e-9);
    finish();
}

TEST(a_mount_that_outruns_the_barrel_lets_no_shot_leave_off_it) {
    range_init(&f);
    turret()->yaw.rate = 20 * DEGREE;
    range_open(&f, ATTACK("gun:lock(1):fire():wait(9)"));
    while (f.ticks < 180) {
        double now = f.ticks / f.rate;
        f.r.pose.forward = ak_vec(cos(30 * DEGREE * now), sin(30 * DEGREE * now), 0);
        assert_near(bearing_of(range_tick(&f).direction), 10 * now, 1e-9);
    }
    assert_int_equal(f.count, 0);
    finish();
}

/* ---- What the barrel lines up on ---- */

TEST(the_barrel_is_in_the_middle_of_a_fan_a_ring_and_a_spread) {
    static const char *const sources[] = {
        ATTACK_AND_AIM("gun:turn(90):fire(4):wait(9)", "shot:lead():fan(30)"),
        ATTACK_AND_AIM("gun:turn(90):fire(4):wait(9)", "shot:lead():ring()"),
        ATTACK_AND_AIM("gun:turn(90):fire(4):wait(9)", "shot:lead():spread(10)")};
    static const double off[2][4] = {{15, 5, 5, 15}, {0, 90, 180, 90}};
    for (int i = 0; i < 3; i++) {
        range_init(&f);
        f.motion = moving(0, 30, 0, 0, 0);
        range_open(&f, sources[i]);
        range_play_until(&f, 1.01);
        assert_int_equal(f.action.count, 4);
        assert_vec_near(f.action.direction, ak_vec(0, 1, 0), 1e-9);
        for (int n = 0; n < 4; n++) {
            double degrees = degrees_between(f.shots[n].direction, f.action.direction);
            if (i < 2) assert_near(degrees, off[i][n], 1e-6);
            if (i == 2) assert_between(degrees, 1e-6, 10);
        }
        finish();
    }
}

TEST(a_lob_waits_for_its_elevation) {
    range_init(&f);
    f.r.shooter_def.weapon.gravity = ak_vec(0, 0, -10);
    turret()->pitch.rate = 30 * DEGREE;
    range_open(&f, ATTACK_AND_AIM("gun:fire():wait(9)", "shot:lead():arc('high')"));
    range_play_until(&f, 4);
    double elevation = 90 - asin(10 * 30 / 400.0) / 2 / DEGREE;
    assert_near(asin(f.shots[0].direction.z) / DEGREE, elevation, 1e-6);
    assert_between(f.times[0] - elevation / 30, 0, 1 / f.rate);
    finish();
}

TEST(degrees_off_is_from_the_barrel_so_a_script_can_prefer_the_least_turn) {
    range_init(&f);
    f.motion = moving(5, 0, 0, 0, 0);
    f.r.pose.forward = ak_vec(0, 1, 0);
    range_open(&f, SCRIPT("function B:choose(target) print(('%.3f'):format(target.degrees_off)) "
                          "return -target.degrees_off end"));
    aim_target far = add_target(ak_vec(-30, 30, 0));
    assert_int_equal(range_tick(&f).target.id, far.id);
    assert_string_equal(f.r.printed, "45.000");
    finish();
}

/* ---- Stops ---- */

TEST(a_target_beyond_the_stops_is_not_chosen_until_the_mount_faces_it) {
    range_init(&f);
    f.motion = moving(-5, 0, 0, 0, 0);
    turret()->yaw = (aim_joint){0, AIM_HUGE, -45 * DEGREE, 45 * DEGREE};
    range_open(&f, ATTACK("gun:fire():wait(0.1)"));
    range_play_until(&f, 1);
    assert_true(f.count == 0 && f.action.phase == AIM_IDLE);
    aim_target far = add_target(ak_vec(50, 10, 0));
    range_play_until(&f, 1.5);
    assert_int_equal(f.shots[0].target.id, far.id);
    f.r.pose.forward = ak_vec(-1, 0, 0);
    range_play_until(&f, 1.9);
    assert_int_equal(f.shots[f.count - 1].target.id, f.r.target.id);
    finish();
}

TEST(a_mortar_that_cannot_aim_low_chooses_a_target_for_its_scripts_high_arc) {
    range_init(&f);
    f.r.shooter_def.weapon.gravity = ak_vec(0, 0, -10);
    turret()->pitch = (aim_joint){1, AIM_HUGE, 45 * DEGREE, 85 * DEGREE};
    range_open(&f, AIM("shot:lead():arc('high')"));
    assert_int_equal(range_tick(&f).count, 1);
    finish();
}

TEST(the_barrel_is_where_it_was_across_a_reload_and_a_new_target) {
    static const char source[] = ATTACK("gun:turn(30):fire():wait(9)");
    range_init(&f);
    f.motion = moving(0, 30, 0, 0, 0);
    range_open(&f, source);
    range_play_until(&f, 1.001);
    rig_replace(&f.r, source);
    range_play_until(&f, 2.001);
    assert_near(bearing_of(f.action.direction), 60, 30 / f.rate + 1e-9);
    f.r.pose.target = add_target(ak_vec(30, 0, 0));
    range_play_until(&f, 2.501);
    assert_near(bearing_of(f.action.direction), 45, 30 / f.rate + 1e-9);
    assert_int_equal(f.count, 0);
    finish();
}

TEST(a_barrel_goes_the_long_way_round_its_stops) {
    range_init(&f);
    f.motion.position = ak_vec(30 * cos(150 * DEGREE), -30 * sin(150 * DEGREE), 0);
    turret()->yaw = (aim_joint){150 * DEGREE, 100 * DEGREE, -160 * DEGREE, 160 * DEGREE};
    range_open(&f, ATTACK("gun:fire():wait(9)"));
    while (range_tick(&f).count == 0)
        assert_near(bearing_of(f.action.direction), 150 - 100 * f.r.now, 1e-9);
    assert_near(f.times[0], 3, 1e-9);
    finish();
}

TEST(an_aim_beyond_the_stops_cancels_its_attack_and_says_why) {
    range_init(&f);
    turret()->yaw = (aim_joint){0, 1, -45 * DEGREE, 45 * DEGREE};
    range_open(&f, ATTACK_AND_AIM("gun:fire():wait(1)", "shot:heading(90)"));
    assert_int_equal(range_tick(&f).status, AIM_CANNOT_BEAR);
    range_play_until(&f, 2.5);
    assert_true(f.count == 0 && f.held == 3);
    assert_contains(f.reason, "cannot bear");
    finish();
}

TEST(a_bad_turret_or_mount_is_refused_by_name_and_a_zeroed_turret_turns_at_once) {
    range_init(&f);
    f.motion = moving(0, 30, 0, 0, 0);
    *turret() = (aim_turret){0};
    range_open(&f, ATTACK("gun:fire():wait(1)"));
    assert_int_equal(range_tick(&f).count, 1);
    static const char *const names[] = {"turret.yaw", "turret.yaw", "turret.pitch",
                                        "turret.tolerance", "turret.forward"};
    for (int i = 0; i < 5; i++) {
        aim_shooter_def def = aim_default_shooter_def();
        aim_turret *t = &def.turret;
        double *fields[] = {&t->yaw.rate, &t->yaw.angle, &t->pitch.min, &t->tolerance,
                            &t->forward.x};
        def.weapon.speed = 1;
        *fields[i] = i % 3 == 0 ? -1 : NAN;
        assert_int_equal(aim_shooter_create(f.r.world, &def).id, 0);
        assert_contains(aim_world_error(f.r.world), names[i]);
    }
    f.r.pose.forward.x = NAN;
    assert_int_equal(range_tick(&f).status, AIM_BAD_ARGUMENT);
    assert_contains(aim_world_error(f.r.world), "pose.forward");
    rig_close(&f.r);
}

/* ---- action.coming, and saves ---- */

TEST(a_locked_lob_lands_on_the_points_that_were_coming_even_across_a_shift) {
    for (int i = 0; i < 4; i++) {
        aim_weapon *weapon = &f.r.shooter_def.weapon;
        range_init(&f);
        f.rate = rates[i];
        f.motion = moving(20, 0, 0, 3, 0);
        f.r.pose.velocity = ak_vec(i % 2 * 2, 0, 0);
        weapon->gravity = ak_vec(0, 0, -10);
        weapon->inherit = i > 1;
        weapon->muzzle = 1;
        range_open(&f, ATTACK_AND_AIM("gun:turn(200):lock(0.73):fire(3, 'shell'):wait(9)",
                                      "shot:lead():arrive(1 + shot.pellet)"));
        aim_vec3 points[3] = {{0}}, shift = ak_vec(100, -50, 0), origin = {0};
        while (f.count == 0) {
            f.r.pose.position = ak_along(origin, f.r.pose.velocity, f.ticks / f.rate);
            bool was_locked = f.ticks > 0 && f.action.phase == AIM_LOCKED;
            range_tick(&f);
            assert_int_equal(f.action.coming_count, f.action.phase == AIM_LOCKED ? 3 : 0);
            for (int n = 0; n < f.action.coming_count; n++) {
                if (!was_locked) points[n] = ak_add(f.action.coming[n].point, shift);
                if (was_locked) assert_vec_near(f.action.coming[n].point, points[n], 1e-6);
                assert_string_equal(f.action.coming[n].tag, "shell");
            }
            if (was_locked || f.action.phase != AIM_LOCKED) continue;
            aim_world_shift(f.r.world, origin = shift);
            f.motion.position = ak_add(f.motion.position, shift);
        }
        for (int n = 0; n < 3; n++) {
            assert_vec_near(shot_after(weapon, f.shots[n], 2 + n), points[n], 1e-6);
            assert_vec_near(motion_after(f.motion, f.times[n] + 2 + n), points[n], 1e-6);
        }
        finish();
    }
}

static void set_up_slow_turret(void) {
    f.motion = moving(0, 20, 4, 0, -0.2);
    f.r.pose.forward = ak_vec(1, 1, 0);
    turret()->yaw = (aim_joint){0, 60 * DEGREE, -3, 3};
}

TEST(a_save_in_mid_turn_or_mid_lock_goes_on_bit_for_bit) {
    assert_restores_bit_for_bit(set_up_slow_turret,
                                ATTACK_AND_AIM("gun:turn(40):lock(0.4):fire(2):turn(90):wait(0.3)",
                                               "shot:lead():scatter(3):fan(10)"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quarter_turn_takes_its_time_and_the_shot_leaves_as_it_ends),
        cmocka_unit_test(yaw_and_pitch_each_keep_their_own_rate_whichever_way_is_up),
        cmocka_unit_test(side_on_the_yaw_is_in_the_plane_of_the_screen),
        cmocka_unit_test(the_barrel_never_outruns_its_rate_and_every_shot_leaves_along_it),
        cmocka_unit_test(a_turret_that_stays_lined_up_keeps_its_rate_of_fire_at_any_tick),
        cmocka_unit_test(the_slower_of_the_games_rate_and_the_scripts_holds_until_the_next_turn),
        cmocka_unit_test(an_interrupt_keeps_the_turn_of_the_last_waits),
        cmocka_unit_test(a_mount_carries_its_barrel_and_a_lock_holds_against_it),
        cmocka_unit_test(a_mount_that_outruns_the_barrel_lets_no_shot_leave_off_it),
        cmocka_unit_test(the_barrel_is_in_the_middle_of_a_fan_a_ring_and_a_spread),
        cmocka_unit_test(a_lob_waits_for_its_elevation),
        cmocka_unit_test(degrees_off_is_from_the_barrel_so_a_script_can_prefer_the_least_turn),
        cmocka_unit_test(a_target_beyond_the_stops_is_not_chosen_until_the_mount_faces_it),
        cmocka_unit_test(a_mortar_that_cannot_aim_low_chooses_a_target_for_its_scripts_high_arc),
        cmocka_unit_test(the_barrel_is_where_it_was_across_a_reload_and_a_new_target),
        cmocka_unit_test(a_barrel_goes_the_long_way_round_its_stops),
        cmocka_unit_test(an_aim_beyond_the_stops_cancels_its_attack_and_says_why),
        cmocka_unit_test(
            a_bad_turret_or_mount_is_refused_by_name_and_a_zeroed_turret_turns_at_once),
        cmocka_unit_test(a_locked_lob_lands_on_the_points_that_were_coming_even_across_a_shift),
        cmocka_unit_test(a_save_in_mid_turn_or_mid_lock_goes_on_bit_for_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
