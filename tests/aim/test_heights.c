/* Targets that walk up slopes and stairs, jump and fall. A `story` gives a true path with z up. A
 * `staging` plays the story with other axes, units and rates. The world's referee scores
 * the shots. */
#include "support/rig.h"

typedef struct story {
    aim_vec3 (*at)(double time);
    double (*ground)(
        double y); /* The height of the target's centre when it stands at y, or NULL. */
    double radius, speed;
    double from, to; /* When shots are fired. */
} story;

typedef struct staging {
    aim_vec3 x, y, up;
    double unit, rate, grid;
    bool casts; /* The host's ray cast knows the ground. */
    const char *script;
} staging;

typedef struct stage {
    rig rig; /* This comes first, since the callbacks' `user` points to it. */
    const story *story;
    staging staging;
} stage;

static const staging plain = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, .unit = 1, .rate = 60};
static const staging stagings[] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, .unit = 1, .rate = 60},
    {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}, .unit = 100, .rate = 144},
    {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}, .unit = 0.001, .rate = 30},
    {{0.8, 0, -0.6}, {0, 1, 0}, {0.6, 0, 0.8}, .unit = 32, .rate = 50},
    {{0, 0, 0}, {1, 0, 0}, {0, -1, 0}, .unit = 16, .rate = 60}, /* side-on: x is dropped */
};
enum { STAGINGS = sizeof stagings / sizeof *stagings };

static aim_vec3 staged(const staging *s, aim_vec3 p) {
    if (ak_is_zero(s->x)) p.y += p.x;
    if (s->grid > 0) {
        p = ak_scale(ak_vec(round(p.x / s->grid), round(p.y / s->grid), round(p.z / s->grid)),
                     s->grid);
    }
    return ak_scale(ak_along(ak_along(ak_scale(s->x, p.x), s->y, p.y), s->up, p.z), s->unit);
}

static bool underground(const stage *s, aim_vec3 p) {
    p = ak_scale(p, 1 / s->staging.unit);
    double y = ak_dot(p, s->staging.y) - (ak_is_zero(s->staging.x) ? s->story->at(0).x : 0);
    return ak_dot(p, s->staging.up) < s->story->ground(y) - s->story->radius;
}

static double cast_at_ground(void *user, aim_vec3 from, aim_vec3 to) {
    for (int i = 0; i <= 64; i++) {
        double high = i / 64.0, low = fmax(i - 1, 0) / 64.0;
        if (!underground(user, ak_lerp(from, to, high))) continue;
        for (int n = 0; n < 40; n++) {
            double middle = (low + high) / 2;
            *(underground(user, ak_lerp(from, to, middle)) ? &high : &low) = middle;
        }
        return low;
    }
    return 1;
}

static void prepare(stage *s, const story *story, staging staging) {
    rig_init(&s->rig);
    s->story = story;
    s->staging = staging;
    s->rig.world_def.up = staging.up;
    if (staging.casts) s->rig.world_def.ray_cast = cast_at_ground;
    s->rig.target_def.radius = story->radius * staging.unit;
    s->rig.shooter_def.weapon.speed = story->speed * staging.unit;
}

static void open_stage(stage *s) {
    rig_open(&s->rig, s->staging.script ? s->staging.script : AIM("shot:lead()"));
}

static void show_until(stage *s, double from, double to) {
    for (long n = lround(from * s->staging.rate); n <= lround(to * s->staging.rate); n++) {
        double time = (double)n / s->staging.rate;
        rig_see(&s->rig, time, staged(&s->staging, s->story->at(time)));
    }
}

/* Fires on every frame, from about 30 radii to one side, or from behind in a side-on staging. */
static double hit_rate(const story *story, staging staging) {
    stage s;
    prepare(&s, story, staging);
    s.rig.shooter_def.weapon.passes_walls =
        true; /* A crest would stop some shots that lead well. */
    open_stage(&s);
    for (int n = 0; n < (story->to + 4) * staging.rate; n++) {
        double time = n / staging.rate;
        show_until(&s, time, time);
        s.rig.pose.position = staged(&staging, ak_vec(0, story->at(time).y, story->at(time).z));
        if (time >= story->from && time < story->to) rig_fire(&s.rig);
    }
    aim_stats stats = aim_shooter_stats(s.rig.world, s.rig.shooter);
    rig_close(&s.rig);
    return (double)stats.hits / (double)stats.fired;
}

static void assert_hit(const story *story, bool casts, double least) {
    for (int i = 0; i < STAGINGS; i++) {
        staging staging = stagings[i];
        staging.casts = casts;
        double rate = hit_rate(story, staging);
        if (!(rate >= least)) fail_msg("staging %d, casts %d: hit %g", i, casts, rate);
    }
}

/* ---- Stories ---- */

static double ramp(double y) {
    return y * tan(20 * PI / 180);
}
static aim_vec3 up_the_ramp(double t) {
    double y = 6 * cos(20 * PI / 180) * (t - 1);
    return ak_vec(30, y, ramp(y));
}
static double dip(double y) {
    return -ramp(y);
}
static aim_vec3 down_the_ramp(double t) {
    return ak_vec(30, up_the_ramp(t).y, -up_the_ramp(t).z);
}
static double hill(double y) {
    return fmin(fmax(y - 12, 0), 10) / 2;
}
static aim_vec3 over_the_hill(double t) {
    return ak_vec(30, 6 * t, hill(6 * t));
}

static double low_stairs(double y) {
    return 8 * floor(y / 32);
}
static double high_stairs(double y) {
    return 16 * floor(y / 32);
}
static aim_vec3 up_low_stairs(double t) {
    return ak_vec(300, 180 * t, low_stairs(180 * t));
}
static aim_vec3 down_high_stairs(double t) {
    return ak_vec(300, 180 * t, -high_stairs(180 * t));
}
static aim_vec3 up_high_stairs(double t) {
    return ak_vec(300, 180 * t, high_stairs(180 * t));
}

/* A jump at a speed of 7 under a gravity of 20, which lasts 0.7 s. */
static double jump(double t) {
    return t > 0 ? fmax(7 * t - 10 * t * t, 0) : 0;
}
static double level_ground(double y) {
    return 0 * y;
}
static aim_vec3 hopping(double t) {
    return ak_vec(30, 6 * t, jump(fmod(t, 0.7)));
}
static aim_vec3 hopping_with_rests(double t) {
    return ak_vec(30, 6 * t, jump(fmod(t, 1.1)));
}
static aim_vec3 jumping_once(double t) {
    return ak_vec(10, 6 * t, jump(t - 1));
}
static aim_vec3 jumping_twice(double t) {
    double again = t - 1.4;
    return ak_vec(10, 6 * t,
                  again < 0 ? jump(t - 1) : fmax(jump(0.4) + 7 * again - 10 * again * again, 0));
}
static double ledge(double y) {
    return y < 12 ? 0 : -8;
}
static aim_vec3 off_the_ledge(double t) {
    return ak_vec(6, 6 * t, t < 2 ? 0 : fmax(-10 * (t - 2) * (t - 2), -8));
}
static aim_vec3 on_a_lift(double t) {
    return ak_vec(30, 0, 3 * fmax(t - 1, 0));
}

/* ---- Tests ---- */

TEST(the_lead_follows_a_slope_whether_or_not_the_ray_cast_knows_it) {
    const story stories[] = {{up_the_ramp, ramp, 0.5, 25, 0, 0},
                             {down_the_ramp, dip, 0.5, 25, 0, 0}};
    double time = 30 / sqrt(25 * 25 - 6 * 6);
    for (int n = 0; n < 4 * (STAGINGS - 1); n++) {
        stage s;
        staging staging = stagings[n / 4];
        staging.casts = n & 2;
        prepare(&s, &stories[n & 1], staging);
        open_stage(&s);
        show_until(&s, 0, 1);
        assert_vec_near(rig_fire(&s.rig).point, staged(&staging, s.story->at(1 + time)),
                        1e-6 * staging.unit);
        rig_close(&s.rig);
    }
}

TEST(a_flat_target_is_predicted_across_up_only) {
    stage s;
    prepare(&s, &(story){up_the_ramp, ramp, 0.5, 25, 0, 0}, plain);
    s.rig.target_def.flat = true;
    open_stage(&s);
    show_until(&s, 0, 1);
    assert_near(rig_fire(&s.rig).point.z, 0, 1e-12);
    rig_close(&s.rig);
}

TEST(the_ray_cast_shows_a_hill_before_the_walker_gets_there) {
    assert_hit(&(story){over_the_hill, hill, 0.5, 25, 0.2, 4}, true, 0.97);
}

TEST(a_runner_on_stairs_is_hit) {
    assert_hit(&(story){up_low_stairs, low_stairs, 14, 500, 0.6, 5}, false, 0.97);
    assert_hit(&(story){up_low_stairs, low_stairs, 14, 500, 0.6, 5}, true, 0.95);
    assert_hit(&(story){up_high_stairs, NULL, 14, 500, 1, 5}, false, 0.95);
    assert_hit(&(story){down_high_stairs, NULL, 14, 500, 1, 5}, false, 0.95);
}

TEST(a_body_that_hops_on_and_on_is_hit) {
    for (int casts = 0; casts < 2; casts++) {
        assert_hit(&(story){hopping, level_ground, 0.9, 25, 1, 8}, casts, 0.985);
        assert_hit(&(story){hopping, level_ground, 0.3, 25, 1, 8}, casts, 0.95);
        assert_hit(&(story){hopping_with_rests, level_ground, 0.3, 25, 2.5, 8}, casts, 0.95);
    }
}

TEST(a_jump_ends_on_the_floor_that_it_left) {
    for (int casts = 0; casts < 2; casts++) {
        assert_hit(&(story){jumping_once, level_ground, 0.2, 25, 1.15, 2.5}, casts, 0.97);
        assert_hit(&(story){jumping_twice, level_ground, 0.2, 25, 1.5, 3}, casts, 0.97);
    }
}

TEST(a_fall_from_a_ledge_ends_on_the_ray_casts_floor) {
    assert_hit(&(story){off_the_ledge, ledge, 0.5, 25, 2.15, 4}, true, 0.97);
}

TEST(with_gravity_given_a_fall_is_foreseen_before_the_ledge) {
    stage s;
    staging staging = plain;
    staging.casts = true;
    prepare(&s, &(story){off_the_ledge, ledge, 0.5, 25, 0, 0}, staging);
    s.rig.target_def.gravity = 20;
    open_stage(&s);
    show_until(&s, 0, 1.6);
    s.rig.pose.position = ak_vec(-14, 0, 0);
    aim_shot shot = rig_fire(&s.rig);
    assert_true(shot.point.z < -2);
    assert_vec_near(shot.point, off_the_ledge(1.6 + shot.flight_time), 0.5);
    rig_close(&s.rig);
}

TEST(a_fall_ends_on_a_floor_that_it_has_stood_on_before) {
    stage s;
    prepare(&s, &(story){off_the_ledge, NULL, 0.5, 30, 0, 0}, plain);
    open_stage(&s);
    show_until(&s, 0, 2.3);
    s.rig.pose.position = ak_vec(0, 12, 0);
    aim_shot shot = rig_fire(&s.rig);
    assert_near(shot.point.z, -10 * pow(0.3 + shot.flight_time, 2),
                1e-6); /* No floor is known yet. */
    show_until(&s, 2.3, 4);
    aim_target_jump(s.rig.world, s.rig.target);
    for (int n = 0; n <= 138; n++) rig_see(&s.rig, 5 + n / 60.0, off_the_ledge(n / 60.0));
    s.rig.pose.position = ak_vec(-30, 12, 0);
    assert_near(rig_fire(&s.rig).point.z, -8, 1e-5);
    rig_close(&s.rig);
}

TEST(a_body_on_a_lift_goes_on_rising) {
    assert_hit(&(story){on_a_lift, NULL, 0.5, 25, 1.6, 4}, false, 1);
    assert_hit(&(story){on_a_lift, level_ground, 0.5, 25, 1.6, 4}, true, 1);
}

TEST(rounded_positions_still_show_slopes_and_hops) {
    staging staging = plain;
    staging.grid = 0.05;
    assert_between(hit_rate(&(story){down_the_ramp, NULL, 0.5, 25, 1.5, 6}, staging), 0.9, 1);
    assert_between(hit_rate(&(story){hopping, NULL, 0.5, 25, 3, 9}, staging), 0.85, 1);
}

TEST(lag_and_the_learner_use_the_same_course) {
    static const char *const scripts[] = {AIM("shot:lag(0.2):lead()"), AIM("shot:guess()")};
    for (int i = 0; i < 2; i++) {
        staging staging = plain;
        staging.script = scripts[i];
        assert_between(hit_rate(&(story){down_the_ramp, NULL, 0.5, 25, 1, 6}, staging), 1, 1);
        assert_between(hit_rate(&(story){hopping, NULL, 0.5, 25, 2, 8}, staging), 0.95, 1);
    }
}

TEST(a_miss_clears_a_hopping_body) {
    staging staging = plain;
    staging.script = AIM("shot:miss(0.3)");
    assert_between(hit_rate(&(story){hopping, NULL, 0.5, 25, 1, 4}, staging), 0, 0);
}

/* Each position is stamped with a time that is wrong by up to 10 ms. */
TEST(jitter_in_a_jumpers_times_does_not_spoil_its_speed_or_its_turn) {
    uint64_t seed = 7;
    rig r;
    rig_init(&r);
    rig_open(&r, AIM("shot:lead()"));
    for (int n = 0; n < 400; n++) {
        double time = n / 30.0, truly = time + uniform(&seed, -0.01, 0.01);
        rig_see(&r, time, ak_vec(20 * cos(0.4 * truly), 20 * sin(0.4 * truly), jump(time - 0.5)));
        if (n >= 60 && n < 300) rig_fire(&r);
    }
    assert_between((double)aim_shooter_stats(r.world, r.shooter).hits, 228, 240);
    rig_close(&r);
}

static void keep_end(void *user, aim_layer layer, aim_vec3 from, aim_vec3 to) {
    (void)layer, (void)from;
    *(aim_vec3 *)user = to;
}

TEST(the_overlay_draws_the_jump_and_the_landing) {
    stage s;
    prepare(&s, &(story){jumping_once, NULL, 0.5, 25, 0, 0}, plain);
    open_stage(&s);
    show_until(&s, 0, 1.2);
    for (int tenths = 1; tenths < 10; tenths++) {
        aim_vec3 end = {0};
        aim_draw draw = {AIM_LAYER_TURNING, &end, .line = keep_end};
        aim_target_draw(s.rig.world, s.rig.target, tenths / 10.0, &draw);
        assert_vec_near(end, jumping_once(1.2 + tenths / 10.0), 1e-6);
    }
    rig_close(&s.rig);
}

TEST(a_script_predicts_the_jump_and_the_landing) {
    stage s;
    staging staging = plain;
    staging.script = AIM("local t = shot.target print(('%.3f %.3f %.3f'):format("
                         "t.velocity.z, t:predict(0.3).z, math.abs(t:predict(1).z)))");
    prepare(&s, &(story){jumping_once, NULL, 0.5, 25, 0, 0}, staging);
    open_stage(&s);
    show_until(&s, 0, 1.2);
    assert_string_equal(rig_says(&s.rig), "3.000 1.000 0.000");
    rig_close(&s.rig);
}

TEST(a_bare_tracker_follows_a_jump_unless_its_def_is_flat) {
    aim_tracker_def asked = aim_default_tracker_def();
    asked.flat = false;
    const aim_tracker_def defs[] = {asked,
                                    aim_default_tracker_def(),
                                    {.up = {0, 0, 1}, .teleport_speed = AIM_HUGE, .coast = 1}};
    for (int i = 0; i < 3; i++) {
        aim_tracker *tracker = aim_tracker_create(&defs[i]);
        for (int n = 0; n <= 72; n++)
            aim_tracker_observe(tracker, n / 60.0, jumping_once(n / 60.0), NULL);
        assert_near(aim_tracker_motion(tracker, 1.6).position.z, jump(defs[i].flat ? 0.2 : 0.6),
                    1e-6);
        assert_near(aim_tracker_motion(tracker, 2).position.z, defs[i].flat ? jump(0.2) : 0, 1e-6);
        aim_tracker_destroy(tracker);
    }
}

TEST(a_bad_gravity_or_height_is_refused_by_name) {
    rig r;
    rig_init(&r);
    rig_open(&r, AIM("shot:lead()"));
    for (int i = 0; i < 4; i++) {
        aim_target_def def = aim_default_target_def();
        *(i % 2 ? &def.gravity : &def.height) = i < 2 ? -1 : NAN;
        assert_true(aim_target_create(r.world, &def).id == 0);
        assert_contains(aim_world_error(r.world), i % 2 ? "gravity" : "height");
    }
    rig_close(&r);
}

TEST(a_shifted_origin_loses_no_shot_and_no_aim) {
    const aim_vec3 offset = {500, -300, 200};
    rig still, shifted, *rigs[] = {&still, &shifted};
    for (int i = 0; i < 2; i++) {
        rig_init(rigs[i]);
        rigs[i]->shooter_def.weapon.speed = 60;
        rig_open(rigs[i], AIM("shot:guess()"));
    }
    for (int n = 0; n < 480; n++) {
        if (n == 250) {
            assert_true(aim_shooter_stats(shifted.world, shifted.shooter).in_flight >= 10);
            assert_int_equal(aim_world_shift(shifted.world, offset), AIM_OK);
            shifted.pose.position = offset;
        }
        for (int i = 0; i < 2; i++)
            rig_see(rigs[i], n / 60.0, ak_add(hopping(n / 60.0), rigs[i]->pose.position));
        if (n < 60 || n >= 360) continue;
        assert_vec_near(rig_fire(&shifted).velocity, rig_fire(&still).velocity, 1e-3);
    }
    assert_int_equal(aim_shooter_stats(shifted.world, shifted.shooter).hits, 300);
    assert_int_equal(aim_world_shift(shifted.world, ak_vec(NAN, 0, 0)), AIM_BAD_ARGUMENT);
    for (int i = 0; i < 2; i++) rig_close(rigs[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lead_follows_a_slope_whether_or_not_the_ray_cast_knows_it),
        cmocka_unit_test(a_flat_target_is_predicted_across_up_only),
        cmocka_unit_test(the_ray_cast_shows_a_hill_before_the_walker_gets_there),
        cmocka_unit_test(a_runner_on_stairs_is_hit),
        cmocka_unit_test(a_body_that_hops_on_and_on_is_hit),
        cmocka_unit_test(a_jump_ends_on_the_floor_that_it_left),
        cmocka_unit_test(a_fall_from_a_ledge_ends_on_the_ray_casts_floor),
        cmocka_unit_test(with_gravity_given_a_fall_is_foreseen_before_the_ledge),
        cmocka_unit_test(a_fall_ends_on_a_floor_that_it_has_stood_on_before),
        cmocka_unit_test(a_body_on_a_lift_goes_on_rising),
        cmocka_unit_test(rounded_positions_still_show_slopes_and_hops),
        cmocka_unit_test(lag_and_the_learner_use_the_same_course),
        cmocka_unit_test(a_miss_clears_a_hopping_body),
        cmocka_unit_test(jitter_in_a_jumpers_times_does_not_spoil_its_speed_or_its_turn),
        cmocka_unit_test(the_overlay_draws_the_jump_and_the_landing),
        cmocka_unit_test(a_script_predicts_the_jump_and_the_landing),
        cmocka_unit_test(a_bare_tracker_follows_a_jump_unless_its_def_is_flat),
        cmocka_unit_test(a_bad_gravity_or_height_is_refused_by_name),
        cmocka_unit_test(a_shifted_origin_loses_no_shot_and_no_aim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
