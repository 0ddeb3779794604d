/* Deliberate misses: shot:miss and shot:spare. */
#include "support/rig.h"

#define MISS                                                                                       \
    SCRIPT(                                                                                        \
        "B.params = {gap = 1, behind = 0}\n"                                                       \
        "function B:aim(shot) shot:miss(self.gap, self.behind == 1 and 'behind' or 'ahead') end")

static aim_shot miss_by(rig *r, aim_motion target, double gap, bool behind) {
    rig_approach(r, target);
    aim_shooter_set_param(r->world, r->shooter, "gap", gap);
    aim_shooter_set_param(r->world, r->shooter, "behind", behind);
    return rig_fire(r);
}

TEST(a_miss_is_measured_at_the_closest_approach) {
    rig r;
    rig_init(&r);
    r.target_def.radius = 0.25;
    r.shooter_def.weapon.radius = 0.25;
    rig_open(&r, MISS);
    assert_near(bearing_of(miss_by(&r, moving(20, 0, 0, 12, 0), 0.5, false).velocity), 38.988774,
                1e-6);
    assert_near(bearing_of(miss_by(&r, moving(20, 0, 0, 12, 0), 0.5, true).velocity), 34.690583,
                1e-6);
    assert_near(bearing_of(miss_by(&r, moving(20, 0, 0, -12, 0), 0.5, false).velocity), -38.988774,
                1e-6);
    rig_close(&r);
}

TEST(with_no_sideways_motion_ahead_is_the_shooters_left) {
    rig r;
    rig_start(&r, MISS);
    assert_near(miss_by(&r, moving(20, 0, 0, 0, 0), 1, false).direction.y, 0.1, 1e-9);
    assert_true(bearing_of(miss_by(&r, moving(12, 16, -3, -4, 0), 1, false).direction) >
                bearing_of(ak_vec(3, 4, 0)));
    rig_close(&r);
}

static const aim_weapon weapons[] = {
    {.speed = 30},
    {.speed = 14},
    {.speed = 30, .muzzle = 2, .windup = 0.3, .inherit = 1},
    {.speed = 30, .gravity = {0, 0, -10}},
    {.speed = 30, .gravity = {0, 0, -20}, .arc = AIM_ARC_HIGH},
    {.thrust = 30, .top_speed = 40},
    {.hitscan = true, .windup = 0.2},
    {.flight_time = 1.5, .gravity = {0, 0, -10}},
    {.apex = 12, .gravity = {0, 0, -10}},
    {.ground_speed = 25, .gravity = {0, 0, -10}},
};

static aim_weapon open_with_weapon(rig *r, int kind, const char *source) {
    r->shooter_def.weapon = weapons[kind];
    r->shooter_def.weapon.lifetime = 8;
    r->pose.velocity = ak_vec(1, 2, 0);
    rig_open(r, source);
    return r->shooter_def.weapon;
}

TEST(the_clear_air_is_the_gap_for_every_weapon) {
    uint64_t seed = 11;
    for (int kind = 0; kind < 10; kind++) {
        rig r;
        rig_init(&r);
        aim_weapon weapon = open_with_weapon(&r, kind, MISS);
        int measured = 0;
        for (int i = 0; i < 80; i++) {
            aim_vec3 v = uniform_vec(&seed, 9);
            aim_motion target =
                moving(uniform(&seed, 15, 35), v.z, v.x, v.y, i % 3 ? uniform(&seed, -5, 5) : 0);
            target.position.z = i % 4 ? 0 : 6;
            double gap = uniform(&seed, 0.2, 4);
            aim_shot shot = miss_by(&r, target, gap, i % 2);
            if (shot.status != AIM_OK) continue;
            assert_near(closest_pass(&weapon, shot, target, 8) - 1, gap, 0.02 * gap);
            measured++;
        }
        assert_true(measured >= 40);
        rig_close(&r);
    }
}

TEST(a_target_straight_overhead_can_be_missed) {
    rig r;
    rig_start(&r, MISS);
    aim_motion above = {.position = {0, 0, 30}};
    assert_near(closest_pass(&r.shooter_def.weapon, miss_by(&r, above, 2, false), above, 3), 3,
                1e-6);
    rig_close(&r);
}

TEST(a_target_too_near_for_the_gap_is_passed_as_wide_as_can_be) {
    rig r;
    rig_start(&r, MISS);
    aim_shot shot = miss_by(&r, moving(2, 0, 0, 0, 0), 3, false);
    assert_int_equal(shot.status, AIM_TOO_CLOSE);
    assert_near(bearing_of(shot.velocity), 90, 1e-9);
    rig_close(&r);
}

/* The least clear air for a target that runs flat out for any point of the shot's path. */
static double air_if_it_runs_at_it(const aim_weapon *weapon, aim_shot shot, aim_vec3 from,
                                   double speed) {
    double least = INFINITY;
    if (weapon->hitscan)
        return closest_pass(weapon, shot, (aim_motion){.position = from}, 0) - 1 -
               speed * weapon->windup;
    for (int i = 0; i <= 8000; i++) {
        double t = weapon->lifetime * i / 8000;
        least = fmin(least, ak_distance(shot_after(weapon, shot, t), from) - 1 -
                                speed * (weapon->windup + t));
    }
    return least;
}

TEST(a_spared_target_cannot_reach_the_shot_but_only_just) {
    uint64_t seed = 12;
    for (int kind = 0; kind < 10; kind++) {
        rig r;
        rig_init(&r);
        r.target_def.max_speed = 3;
        aim_weapon weapon = open_with_weapon(&r, kind, AIM("shot:lead():spare(80)"));
        for (int i = 0; i < 20; i++) {
            aim_vec3 v = uniform_vec(&seed, 2);
            aim_motion target = moving(uniform(&seed, 15, 35), 5 * v.z, v.x, v.y, 0);
            rig_approach(&r, target);
            aim_shot shot = rig_fire(&r);
            assert_int_equal(shot.status, AIM_OK);
            assert_between(air_if_it_runs_at_it(&weapon, shot, target.position, 3), 0, 0.002);
        }
        rig_close(&r);
    }
}

TEST(spare_is_the_textbook_angle_and_allows_for_time_unseen) {
    rig r;
    rig_init(&r);
    r.target_def.max_speed = 8;
    rig_open(&r, AIM("shot:spare()"));
    rig_approach(&r, moving(30, 0, 0, 5, 0));
    assert_near(bearing_of(rig_fire(&r).velocity), -(asin(8.0 / 20) + asin(1.0 / 30)) * 180 / PI,
                1e-4);
    aim_world_tick(r.world, r.now + 0.5);
    assert_near(bearing_of(rig_fire(&r).velocity), -(asin(8.0 / 20) + asin(5.0 / 30)) * 180 / PI,
                1e-4);
    rig_close(&r);
}

TEST(spare_that_cannot_promise_goes_the_limit_behind_and_says_so) {
    for (int known = 0; known < 2; known++) {
        rig r;
        rig_init(&r);
        r.target_def.max_speed = known ? 18 : 0;
        rig_open(&r, AIM("shot:spare()"));
        rig_approach(&r, moving(30, 0, 0, -5, 0));
        aim_shot shot = rig_fire(&r);
        assert_true(shot.fire && shot.status == AIM_NOT_GUARANTEED);
        assert_near(bearing_of(shot.velocity), 45, 1e-9);
        rig_close(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_miss_is_measured_at_the_closest_approach),
        cmocka_unit_test(with_no_sideways_motion_ahead_is_the_shooters_left),
        cmocka_unit_test(the_clear_air_is_the_gap_for_every_weapon),
        cmocka_unit_test(a_target_straight_overhead_can_be_missed),
        cmocka_unit_test(a_target_too_near_for_the_gap_is_passed_as_wide_as_can_be),
        cmocka_unit_test(a_spared_target_cannot_reach_the_shot_but_only_just),
        cmocka_unit_test(spare_is_the_textbook_angle_and_allows_for_time_unseen),
        cmocka_unit_test(spare_that_cannot_promise_goes_the_limit_behind_and_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
