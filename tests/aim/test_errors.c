/* The verbs that mean an error: spread, wobble and scatter err as much at any pitch. */
#include "support/rig.h"

static double degrees_between(aim_vec3 a, aim_vec3 b) {
    return atan2(ak_length(ak_cross(a, b)), ak_dot(a, b)) * 180 / PI;
}

/* A place 20 away, so many degrees above the level, in a world whose `up` is +z or +y. */
static aim_vec3 place_at(double pitch, aim_vec3 up) {
    aim_vec3 level = ak_scale(ak_vec(0.6, 0.8 * up.z, 0.8 * up.y), cos(pitch * PI / 180));
    return ak_scale(ak_along(level, up, sin(pitch * PI / 180)), 20);
}

/* The greatest angle between the target and where a shot really is at its flight time. */
static double widest_error(rig *r, const char *source, aim_vec3 place) {
    rig_open(r, source);
    double widest = 0;
    for (int n = 0; n < 400; n++) {
        rig_see(r, n * 0.5, place);
        aim_shot shot = rig_fire(r);
        assert_int_equal(shot.status, AIM_OK);
        aim_vec3 at = shot_after(&r->shooter_def.weapon, shot, shot.flight_time);
        assert_vec_near(shot.point, at, 1e-9);
        widest = fmax(widest, degrees_between(at, place));
        aim_shot_report(r->world, shot.id, AIM_VOID, 0);
    }
    rig_close(r);
    return widest;
}

static const double pitches[] = {0, -30, -60, -89, -90, 60, 90};
enum { PITCHES = sizeof pitches / sizeof *pitches };

TEST(spread_and_wobble_are_angles_from_the_aim_at_any_pitch) {
    for (int n = 0; n < 4 * PITCHES; n++) {
        rig r;
        rig_init(&r);
        r.world_def.up = n & 1 ? ak_vec(0, 1, 0) : ak_vec(0, 0, 1);
        const char *source = n & 2 ? AIM("shot:spread(6)") : AIM("shot:lead():wobble(6)");
        assert_between(widest_error(&r, source, place_at(pitches[n / 4], r.world_def.up)), 5.5,
                       6 + 1e-9);
    }
}

TEST(a_lob_lands_as_far_off_as_a_bullet_would_pass) {
    static const aim_weapon weapons[] = {
        {.speed = 30}, {.speed = 30, .arc = AIM_ARC_HIGH}, {.flight_time = 3}, {.apex = 25}};
    for (int n = 0; n < 4 * PITCHES; n++) {
        rig r;
        rig_init(&r);
        r.shooter_def.weapon = weapons[n % 4];
        r.shooter_def.weapon.gravity.z = -10;
        r.shooter_def.weapon.lifetime = 60;
        aim_vec3 place = place_at(pitches[n / 4], r.world_def.up);
        assert_between(widest_error(&r, AIM("shot:spread(6)"), place), 5.5, 6.1);
    }
}

TEST(a_lob_at_a_level_target_keeps_its_range) {
    rig r;
    rig_init(&r);
    r.shooter_def.weapon.gravity.z = -10;
    rig_open(&r, AIM("shot:spread(20)"));
    rig_see(&r, 0, ak_vec(30, 0, 0));
    for (int n = 0; n < 20; n++) {
        aim_vec3 point = rig_fire(&r).point;
        assert_vec_near(ak_vec(hypot(point.x, point.y), point.z, 0), ak_vec(30, 0, 0), 1e-9);
    }
    rig_close(&r);
}

TEST(rotate_turns_about_up_at_any_pitch) {
    rig r;
    rig_start(&r, AIM("shot:rotate(90)"));
    rig_see(&r, 0, ak_vec(3, 0, -4));
    assert_vec_near(rig_fire(&r).direction, ak_vec(0, 0.6, -0.8), 1e-12);
    rig_close(&r);
}

TEST(side_on_every_error_shows_on_the_screen) {
    static const char *const sources[] = {AIM("shot:spread(6)"), AIM("shot:wobble(6)"),
                                          AIM("shot:scatter(20 * math.sin(math.rad(6)))")};
    for (int n = 0; n < 3 * PITCHES; n++) {
        rig r;
        rig_init(&r);
        r.world_def.side_on = true;
        r.world_def.up = ak_vec(0, 1, 0);
        double pitch = pitches[n / 3] * PI / 180;
        aim_vec3 place = {20 * cos(pitch), 20 * sin(pitch), 0};
        assert_between(widest_error(&r, sources[n % 3], place), 5.5, 6 + 1e-9);
    }
}

TEST(spare_finds_a_safe_aim_for_a_falling_shot_at_a_target_far_below) {
    rig r;
    rig_init(&r);
    r.shooter_def.weapon.speed = 60;
    r.shooter_def.weapon.gravity.z = -10;
    r.target_def.max_speed = 12;
    rig_open(&r, AIM("shot:spare()"));
    rig_see(&r, 0, ak_vec(4, 0, -30));
    aim_shot shot = rig_fire(&r);
    assert_int_equal(shot.status, AIM_OK);
    for (int n = 0; n < 1000; n++) {
        aim_vec3 at = shot_after(&r.shooter_def.weapon, shot, n / 500.0);
        assert_true(ak_distance(at, ak_vec(4, 0, -30)) > 1 + 12 * n / 500.0);
    }
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spread_and_wobble_are_angles_from_the_aim_at_any_pitch),
        cmocka_unit_test(a_lob_lands_as_far_off_as_a_bullet_would_pass),
        cmocka_unit_test(a_lob_at_a_level_target_keeps_its_range),
        cmocka_unit_test(rotate_turns_about_up_at_any_pitch),
        cmocka_unit_test(side_on_every_error_shows_on_the_screen),
        cmocka_unit_test(spare_finds_a_safe_aim_for_a_falling_shot_at_a_target_far_below),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
