/* The tests of stock behaviours that need a shot's direction. Their other tests are in examples/.
 */
#include <stdio.h>

#include "support/rig.h"

static const aim_motion runner = {{24, 0, 0}, {0, 7, 0}, .axis = {0, 0, 1}}; /* met at (24, 7) */

static void face(rig *r, const char *name) {
    char path[64];
    snprintf(path, sizeof path, "behaviours/%s.lua", name);
    rig_init(r);
    r->shooter_def.weapon.speed = 25;
    r->target_def.max_speed = 10;
    rig_open_file(r, path);
    rig_approach(r, runner);
}

static void finish(rig *r) {
    assert_null(rig_error(r));
    rig_close(r);
}

/* The next shot's clear air in radii; -1 is dead centre. */
static double air(rig *r, aim_motion target) {
    return closest_pass(&r->shooter_def.weapon, rig_fire(r), target, 4) - 1;
}

static void wait_still(rig *r, double seconds) {
    rig_follow(r, moving(24, 0, 0, 0, 0), seconds);
}

TEST(overshoot_crosses_in_front) {
    rig r;
    face(&r, "overshoot");
    assert_vec_near(rig_fire(&r).point, ak_vec(24, 10.5, 0), 1e-9);
    finish(&r);
}

TEST(warning_shot_opens_each_engagement_across_the_bow) {
    rig r;
    face(&r, "warning_shot");
    for (int engagement = 0; engagement < 2; engagement++) {
        assert_true(rig_fire(&r).velocity.y > 9);
        assert_near(air(&r, runner), -1, 1e-6);
        wait_still(&r, 6);
        rig_approach(&r, runner);
    }
    finish(&r);
}

TEST(rookie_is_fooled_by_a_sudden_change) {
    rig r;
    face(&r, "rookie");
    assert_between(air(&r, runner), -0.9999, 0);
    rig_follow(&r, moving(24, 0, 0, -7, 0), 0.2);
    assert_true(air(&r, moving(24, -1.4, 0, -7, 0)) > 5);
    finish(&r);
}

TEST(gunner_walks_each_burst_in_from_behind) {
    rig r;
    face(&r, "gunner");
    for (int i = 0; i < 12; i++) {
        assert_true(aim_shooter_aim(r.world, r.shooter, r.target, r.pose).velocity.y < 7 + 1e-9);
        assert_near(air(&r, runner), i % 6 == 5 ? -1 : 0.6 * (5 - i % 6), 1e-6);
    }
    finish(&r);
}

TEST(sniper_gets_surer_in_view_and_starts_again_out_of_it) {
    const aim_motion still = moving(24, 0, 0, 0, 0);
    rig r;
    face(&r, "sniper");
    wait_still(&r, 0.5);
    for (int second = 0; second < 5; second++) {
        if (second != 3) assert_near(air(&r, still), second < 3 ? 4 - second * 4 / 3.0 : -1, 1e-6);
        wait_still(&r, 1);
    }
    r.pose.hidden = true;
    assert_false(rig_fire(&r).fire);
    r.pose.hidden = false;
    assert_near(air(&r, still), 4, 1e-6);
    finish(&r);
}

TEST(bracket_covers_running_on_stopping_and_turning_back) {
    rig r;
    face(&r, "bracket");
    for (int i = 0; i < 6; i++)
        assert_near(air(&r, moving(24, 0, 0, 7 * (1 - i % 3), 0)), -1, 1e-6);
    finish(&r);
}

TEST(mercy_spares_a_target_at_low_health) {
    rig r;
    face(&r, "mercy");
    assert_near(air(&r, runner), -1, 1e-6);
    aim_target_set_number(r.world, r.target, "health", 0.1);
    aim_shot shot = rig_fire(&r);
    assert_true(shot.fire && shot.status == AIM_OK && bearing_of(shot.velocity) < -23);
    finish(&r);
}

TEST(shotgun_fans_its_pellets_evenly) {
    rig r;
    face(&r, "shotgun");
    for (r.pose = (aim_pose){.pellet = 1, .pellets = 5}; r.pose.pellet <= 5; r.pose.pellet++) {
        assert_near(bearing_of(rig_fire(&r).velocity), 16.2602 + 4 * (r.pose.pellet - 3), 0.501);
    }
    finish(&r);
}

TEST(shotgun_fans_16_degrees_from_any_height_and_from_overhead) {
    static const aim_vec3 places[] = {
        {0, 0, 0}, {0, 0, 24}, {23, 0, 20}, {24, 0, 20}, {20, 3, -90}};
    for (int i = 0; i < 5; i++) {
        rig r;
        face(&r, "shotgun");
        wait_still(&r, 1);
        aim_shooter_set_param(r.world, r.shooter, "jitter", 0);
        r.pose = (aim_pose){places[i], .pellet = 1, .pellets = 5};
        aim_vec3 first = rig_fire(&r).direction;
        for (r.pose.pellet = 2; r.pose.pellet <= 5; r.pose.pellet++) {
            double degrees = acos(ak_dot(first, rig_fire(&r).direction)) * 180 / PI;
            assert_near(degrees, 4 * (r.pose.pellet - 1), 1e-6);
        }
        finish(&r);
    }
}

TEST(suppress_fires_at_the_last_known_spot_for_a_while) {
    /* The host may go on observing the hidden target, or may stop. */
    for (int observed = 0; observed < 2; observed++) {
        rig r;
        face(&r, "suppress");
        assert_near(air(&r, runner), -1, 1e-6);
        r.pose.hidden = observed;
        if (observed) rig_follow(&r, runner, 2);
        aim_world_tick(r.world, 4);
        assert_near(bearing_of(rig_fire(&r).velocity), 0, 3);
        aim_world_tick(r.world, 7);
        assert_false(rig_fire(&r).fire);
        finish(&r);
    }
}

TEST(mortar_fills_a_zone_and_holds_when_out_of_reach) {
    rig r;
    face(&r, "mortar");
    aim_weapon tube = {.speed = 25, .gravity = {0, 0, -10}, .arc = AIM_ARC_HIGH, .lifetime = 9};
    aim_shooter_set_weapon(r.world, r.shooter, &tube);
    wait_still(&r, 1);
    double widest = 0;
    for (int i = 0; i < 100; i++) {
        aim_shot shot = rig_fire(&r);
        widest =
            fmax(widest, ak_distance(shot_after(&tube, shot, shot.flight_time), runner.position));
    }
    assert_between(widest, 2.2, 2.5);
    rig_approach(&r, moving(90, 0, 0, 0, 0));
    assert_false(rig_fire(&r).fire);
    finish(&r);
}

TEST(boss_changes_its_aim_as_it_is_hurt) {
    static const struct {
        double health;
        const char *verb;
    } phases[] = {{1, "miss"}, {0.5, "lead"}, {0.1, "guess"}};
    rig r;
    aim_explanation why;
    face(&r, "boss");
    r.pose.explain = &why;
    for (int i = 0; i < 3; i++) {
        aim_shooter_set_number(r.world, r.shooter, "health", phases[i].health);
        rig_fire(&r);
        assert_string_equal(why.stages[1].verb, phases[i].verb);
    }
    finish(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overshoot_crosses_in_front),
        cmocka_unit_test(warning_shot_opens_each_engagement_across_the_bow),
        cmocka_unit_test(rookie_is_fooled_by_a_sudden_change),
        cmocka_unit_test(gunner_walks_each_burst_in_from_behind),
        cmocka_unit_test(sniper_gets_surer_in_view_and_starts_again_out_of_it),
        cmocka_unit_test(bracket_covers_running_on_stopping_and_turning_back),
        cmocka_unit_test(mercy_spares_a_target_at_low_health),
        cmocka_unit_test(shotgun_fans_its_pellets_evenly),
        cmocka_unit_test(shotgun_fans_16_degrees_from_any_height_and_from_overhead),
        cmocka_unit_test(suppress_fires_at_the_last_known_spot_for_a_while),
        cmocka_unit_test(mortar_fills_a_zone_and_holds_when_out_of_reach),
        cmocka_unit_test(boss_changes_its_aim_as_it_is_hurt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
