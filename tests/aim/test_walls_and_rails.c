/* Aims that use the host's callbacks: walls, and targets on rails. */
#include "support/rig.h"

/* A wall along y = 5, up to z = 3. */
static double cast_at_wall(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user;
    if ((from.y < 5) == (to.y < 5)) return 1;
    double share = (5 - from.y) / (to.y - from.y);
    return ak_lerp(from, to, share).z < 3 ? share : 1;
}

static void open_walled(rig *r, const char *source) {
    rig_init(r);
    r->world_def.ray_cast = cast_at_wall;
    rig_open(r, source);
}

TEST(a_predicted_path_stops_a_radius_short_of_a_wall) {
    rig r;
    open_walled(&r, AIM("shot:lead()"));
    for (int speed = 8; speed < 40;
         speed += 20) { /* The faster target could not be caught in the open. */
        rig_approach(&r, moving(30, 0, 0, speed, 0));
        aim_shot shot = rig_fire(&r);
        assert_int_equal(shot.status, AIM_OK);
        assert_vec_near(shot.point, ak_vec(30, 4, 0), 1e-9);
    }
    rig_approach(&r, moving(24, -7, 0, 5, 0)); /* The shot meets the target before the wall. */
    assert_near(closest_pass(&r.shooter_def.weapon, rig_fire(&r), moving(24, -7, 0, 5, 0), 2), 0,
                1e-6);
    rig_close(&r);
}

TEST(a_wall_blocks_a_bullet_but_not_a_lob_over_it) {
    rig r;
    open_walled(&r, AIM("print(shot.blocked)"));
    rig_see(&r, 0, ak_vec(20, 0, 0));
    assert_string_equal(rig_says(&r), "false");
    rig_see(&r, 0, ak_vec(20, 10, 0));
    assert_string_equal(rig_says(&r), "true");
    aim_weapon mortar = {.apex = 8, .gravity = {0, 0, -10}, .lifetime = 9};
    aim_shooter_set_weapon(r.world, r.shooter, &mortar);
    assert_string_equal(rig_says(&r), "false");
    rig_close(&r);
}

/* The rails go up the line x = 20 at a speed of 6, and turn left at (20, 6) at time 3. */
static bool creep_path(void *user, aim_target target, double time, aim_vec3 *position) {
    *position = time < 3 ? ak_vec(20, 6 * time - 12, 0) : ak_vec(20 - 6 * (time - 3), 6, 0);
    return target.id == ((rig *)user)->target.id;
}

TEST(the_lead_follows_rails_round_a_corner_for_every_weapon) {
    static const aim_weapon weapons[] = {{.speed = 9},
                                         {.speed = 20, .windup = 0.5, .muzzle = 1},
                                         {.hitscan = true, .windup = 1},
                                         {.thrust = 10, .top_speed = 15},
                                         {.speed = 20, .gravity = {0, 0, -10}, .arc = AIM_ARC_HIGH},
                                         {.apex = 5, .gravity = {0, 0, -10}},
                                         {.flight_time = 2}};
    for (int kind = 0; kind < 7; kind++) {
        rig r;
        rig_init(&r);
        r.world_def.path = creep_path;
        r.shooter_def.weapon = weapons[kind];
        r.shooter_def.weapon.lifetime = 60;
        rig_open(&r, AIM("shot:lead()"));
        for (int tick = 0; tick < 60; tick++) {
            aim_vec3 at;
            creep_path(&r, r.target, tick / 20.0, &at);
            rig_see(&r, tick / 20.0, at);
            aim_shot shot = rig_fire(&r);
            creep_path(&r, r.target, r.now + weapons[kind].windup + shot.flight_time, &at);
            assert_int_equal(shot.status, AIM_OK);
            assert_vec_near(weapons[kind].hitscan
                                ? shot.point
                                : shot_after(&weapons[kind], shot, shot.flight_time),
                            at, 1e-8);
        }
        rig_close(&r);
    }
}

TEST(a_scripts_prediction_stops_at_walls_and_follows_rails) {
    rig r;
    open_walled(&r, AIM("shot:at(shot.target:predict(2))"));
    rig_approach(&r, moving(30, 0, 0, 8, 0));
    assert_vec_near(rig_fire(&r).point, ak_vec(30, 4, 0), 1e-9);
    rig_close(&r);

    rig_init(&r);
    r.world_def.path = creep_path;
    rig_open(&r, AIM("shot:at(shot.target:predict(2, 1, shot.total - 1))"));
    rig_approach(&r, moving(20, 0, 0, 6, 0));
    assert_vec_near(rig_fire(&r).point, ak_vec(20, 12, 0), 1e-9);
    assert_vec_near(rig_fire(&r).point, ak_vec(14, 6, 0), 1e-9);
    rig_close(&r);
}

static int rays;

/* Stairs that rise along x by 0.25 every 0.5. */
static double stair_height(double x) {
    return 0.25 * floor(x / 0.5);
}

static double cast_at_stairs(void *user, aim_vec3 from, aim_vec3 to) {
    enum { STEPS = 2000 };
    (void)user;
    rays++;
    for (int i = 0; i < STEPS; i++) {
        aim_vec3 at = ak_lerp(from, to, (double)i / STEPS);
        if (at.z < stair_height(at.x)) return (double)i / STEPS;
    }
    return 1;
}

static int rays_for_one_shot(const char *source) {
    rig r;
    rig_init(&r);
    r.world_def.ray_cast = cast_at_stairs;
    r.target_def.radius = 0.4;
    rig_open(&r, source);
    for (int n = 0; n <= 120; n++) {
        double x = 5 * n / 60.0 + 0.01;
        rig_see(&r, n / 60.0, ak_vec(x, 30, stair_height(x) + 0.9));
    }
    rays = 0;
    assert_int_equal(rig_fire(&r).status, AIM_OK);
    rig_close(&r);
    return rays;
}

TEST(an_aim_casts_rays_only_along_the_way_that_it_leads) {
    static const char *const unled[] = {AIM(""), AIM("shot:at{1, 2}"),
                                        AIM("shot:heading(5):spread(2)")};
    for (int i = 0; i < 3; i++) assert_int_equal(rays_for_one_shot(unled[i]), 0);
    assert_int_equal(rays_for_one_shot(AIM("shot:lead(0)")), 1); /* It looks for cover. */
    int full = rays_for_one_shot(AIM("shot:lead()"));
    assert_true(full > 40);
    assert_between(rays_for_one_shot(AIM("shot:lead(0.1)")), 1, full / 4.0);
    assert_between(rays_for_one_shot(AIM("shot:lead(0.01)")), 0, full / 10.0);
}

static double cast_nonsense(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user, (void)from, (void)to;
    return NAN;
}

static bool path_nonsense(void *user, aim_target target, double time, aim_vec3 *position) {
    (void)user, (void)target;
    *position = ak_vec(time, NAN, 0);
    return true;
}

TEST(nonsense_from_a_callback_is_ignored) {
    rig r;
    rig_init(&r);
    r.world_def.ray_cast = cast_nonsense;
    r.world_def.path = path_nonsense;
    rig_open(&r, AIM("shot:lead()"));
    rig_approach(&r, moving(16, 0, 0, 12, 0));
    assert_vec_near(rig_fire(&r).velocity, ak_vec(16, 12, 0), 1e-9);
    rig_close(&r);
}

TEST(coasting_and_lag_stop_at_a_wall_too) {
    for (int lags = 0; lags < 2; lags++) {
        rig r;
        open_walled(&r, lags ? AIM("shot:lag(0.5):lead()") : AIM("shot:lead()"));
        rig_approach(&r, moving(30, 4, 0, 8, 0));
        if (lags) rig_follow(&r, moving(30, 4, 0, 0, 0), 0.3);
        aim_world_tick(r.world, r.now + 0.15);
        assert_vec_near(rig_fire(&r).point, ak_vec(30, 4, 0), 1e-9);
        rig_close(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_predicted_path_stops_a_radius_short_of_a_wall),
        cmocka_unit_test(a_wall_blocks_a_bullet_but_not_a_lob_over_it),
        cmocka_unit_test(the_lead_follows_rails_round_a_corner_for_every_weapon),
        cmocka_unit_test(a_scripts_prediction_stops_at_walls_and_follows_rails),
        cmocka_unit_test(an_aim_casts_rays_only_along_the_way_that_it_leads),
        cmocka_unit_test(nonsense_from_a_callback_is_ignored),
        cmocka_unit_test(coasting_and_lag_stop_at_a_wall_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
