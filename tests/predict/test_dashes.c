/* A dash is expected to end as earlier ones did, and other bursts of speed are not dashes. */
#include "predict/track/tracker.h"
#include "support/rig.h"

/* A walker who dashes at the end of each period. It walks along +y from (30, 0), times `unit`. */
typedef struct dasher {
    double walk, speed, seconds, period;
    double angle; /* Of every other dash from the walk, in radians. The rest are mirror images. */
    bool veers;   /* It walks on in the direction of each dash. */
    double slope; /* Its rise for each unit along y. */
    double rate, grid, unit;
    bool y_is_up, flies;
    double ramp;  /* The seconds that each change of velocity takes. */
    double steps; /* If not 0, the game moves it this many times a second. */
} dasher;

static const dasher plain = {5, 22, 0.2, 2, .rate = 60, .unit = 1};

static double dash_start(const dasher *d, int number) {
    return number * d->period - d->seconds;
}

static aim_vec3 abrupt_dasher_at(const dasher *d, double time) {
    aim_vec3 at = {0, 0, 0};
    double heading = PI / 2;
    for (int n = 1; time > (n - 1) * d->period; n++) {
        double part = fmin(time - (n - 1) * d->period, d->period);
        double walked = fmin(part, d->period - d->seconds), dashed = part - walked;
        double way = heading + (n % 2 ? d->angle : -d->angle);
        at = ak_along(at, ak_vec(cos(heading), sin(heading), 0), d->walk * walked);
        at = ak_along(at, ak_vec(cos(way), sin(way), 0), d->speed * dashed);
        if (d->veers) heading = way;
    }
    at.z = d->slope * at.y;
    return at;
}

static aim_vec3 dasher_at(const dasher *d, double time) {
    if (d->ramp == 0) return abrupt_dasher_at(d, time);
    aim_vec3 mean = {0, 0, 0};
    for (int i = 0; i < 12; i++)
        mean = ak_along(mean, abrupt_dasher_at(d, time - d->ramp * i / 12), 1.0 / 12);
    return mean;
}

static aim_vec3 in_host_space(const dasher *d, aim_vec3 v) {
    return ak_scale(d->y_is_up ? ak_vec(v.y, v.z, v.x) : v, d->unit);
}

static aim_vec3 dasher_seen(const dasher *d, double time) {
    aim_vec3 at = dasher_at(d, d->steps > 0 ? floor(time * d->steps) / d->steps : time);
    if (d->grid > 0)
        at = ak_vec(round(at.x / d->grid) * d->grid, round(at.y / d->grid) * d->grid, at.z);
    return in_host_space(d, at);
}

/* Watches until the first frame that is at least this share of the way through the sixth dash. The
 * shooter is then 30 from the dasher. */
static void watch(rig *r, const dasher *d, double share, const char *script) {
    r->world_def.up = in_host_space(d, ak_vec(0, 0, 1));
    r->target_def.radius = 0.5 * d->unit;
    r->target_def.flies = d->flies;
    r->shooter_def.weapon.speed = 40 * d->unit;
    rig_open(r, script);
    double end = dash_start(d, 6) + share * d->seconds - 1e-9;
    for (int frame = 0; frame == 0 || r->now < end; frame++)
        rig_see(r, frame / d->rate, dasher_seen(d, frame / d->rate));
    r->pose.position = in_host_space(d, ak_add(dasher_at(d, r->now), ak_vec(-30, 0, 0)));
}

/* Fires, and returns how near the shot comes to the dasher's centre. The dasher stops at the time
 * `halt`. */
static double pass_distance(rig *r, const dasher *d, double halt) {
    aim_shot shot = rig_fire(r);
    double least = INFINITY;
    aim_vec3 last = {0, 0, 0};
    for (int ms = 0; ms < 1200; ms++) {
        aim_vec3 body = in_host_space(d, dasher_at(d, fmin(r->now + ms / 1e3, halt)));
        aim_vec3 apart = ak_sub(shot_after(&r->shooter_def.weapon, shot, ms / 1e3), body);
        aim_vec3 step = ak_sub(apart, last);
        double share = ms == 0 ? 1 : ak_clamp(-ak_dot(last, step) / ak_dot(step, step), 0, 1);
        least = fmin(least, ak_length(ak_along(last, step, share)));
        last = apart;
    }
    return least / d->unit;
}

static double pass_of(const dasher *d, double share, const char *script) {
    rig r;
    rig_init(&r);
    watch(&r, d, share, script);
    double pass = pass_distance(&r, d, INFINITY);
    rig_close(&r);
    return pass;
}

TEST(a_shot_at_any_moment_of_a_dash_hits) {
    for (int frame = 1; frame <= 15; frame++)
        assert_between(pass_of(&plain, frame / 12.0, AIM("shot:lead()")), 0, 0.01);
}

TEST(dashes_of_any_kind_are_hit_at_any_rate_and_in_any_unit) {
    static const double rates[] = {10, 20, 30, 60, 144, 240}, units[] = {1, 1000, 0.001};
    uint64_t seed = 1;
    for (int i = 0; i < 360; i++) {
        dasher d = {i % 5 == 0 ? 0 : uniform(&seed, 3, 7),
                    uniform(&seed, 15, 30),
                    uniform(&seed, i % 6 == 0 ? 0.2 : 0.12, 0.45),
                    uniform(&seed, 1.5, 3),
                    .angle = i / 6 % 2 ? uniform(&seed, -PI, PI) : 0,
                    .veers = i % 7 == 0,
                    .rate = rates[i % 6],
                    .grid = i / 12 % 3 * 0.04,
                    .unit = units[i / 36 % 3],
                    .y_is_up = i >= 180,
                    .flies = i % 11 == 0};
        double pass = pass_of(&d, 0.5, AIM("shot:lead()"));
        assert_between(pass, 0, 0.5);
    }
}

TEST(a_dash_is_hit_in_a_game_with_a_fixed_step) {
    static const double steps[] = {30, 50, 64, 128}, rates[] = {60, 75, 144};
    for (int i = 0; i < 36; i++) {
        dasher d = plain;
        d.steps = steps[i % 4];
        d.rate = rates[i / 4 % 3];
        d.angle = i / 12 == 1;
        d.walk = i < 24 ? d.walk : 0;
        double pass = pass_of(&d, 0.5, AIM("shot:lead()"));
        assert_between(pass, 0, 0.5);
    }
}

TEST(a_dash_that_speeds_up_and_slows_down_gradually_is_hit) {
    for (int i = 0; i < 8; i++) {
        dasher d = plain;
        d.ramp = i % 2 ? 0.1 : 0.05;
        d.angle = i / 2 % 2;
        d.rate = i < 4 ? 60 : 144;
        assert_between(pass_of(&d, 0.5 + d.ramp / d.seconds / 2, AIM("shot:lead()")), 0, 0.25);
    }
}

TEST(the_other_verbs_allow_for_the_end_of_a_dash) {
    assert_between(pass_of(&plain, 0.75, AIM("shot:lag(0.05):lead()")), 0, 0.01);
    assert_between(pass_of(&plain, 1.5, AIM("shot:lag(0.2):lead()")), 0, 0.01);
    assert_between(pass_of(&plain, 0.5, AIM("shot:guess()")), 0, 0.5);
    assert_near(pass_of(&plain, 0.5, AIM("shot:miss(1)")), 1, 0.01);
}

TEST(half_a_lead_aims_at_where_the_dasher_is_after_half_of_the_flight) {
    rig r;
    rig_init(&r);
    watch(&r, &plain, 0.5, AIM("shot:lead(0.5)"));
    double flight = 0;
    for (int i = 0; i < 50; i++)
        flight = ak_distance(dasher_at(&plain, r.now + flight), r.pose.position) / 40;
    aim_vec3 halfway = ak_sub(dasher_at(&plain, r.now + flight / 2), r.pose.position);
    assert_near(bearing_of(rig_fire(&r).velocity), bearing_of(halfway), 1e-6);
    rig_close(&r);
}

TEST(a_script_reads_the_time_left_and_predicts_the_end) {
    rig r;
    rig_init(&r);
    watch(&r, &plain, 0.5,
          AIM("local t = shot.target\n"
              "print(('%.3f %.3f'):format(t.dash_left, t:predict(1).y - t.position.y))"));
    assert_string_equal(rig_says(&r), "0.100 6.700"); /* 0.1 s at 22, and 0.9 s at 5. */
    rig_close(&r);
}

TEST(a_learnt_dash_is_saved_and_shifts_with_the_world) {
    rig r;
    rig_init(&r);
    watch(&r, &plain, 0.5, AIM("shot:lead()"));
    aim_vec3 before = rig_fire(&r).velocity, offset = {1000, -500, 0};
    rig_save_and_restore(&r);
    assert_int_equal(aim_world_shift(r.world, offset), AIM_OK);
    r.pose.position = ak_add(r.pose.position, offset);
    assert_vec_near(rig_fire(&r).velocity, before, 1e-6);
    rig_close(&r);
}

TEST(a_dash_up_a_slope_is_hit) {
    dasher d = plain;
    d.slope = 0.4;
    assert_between(pass_of(&d, 0.5, AIM("shot:lead()")), 0, 0.05);
}

/* Walks round at 1 radian a second, and keeps turning at that rate while it dashes. */
TEST(a_dash_along_a_curve_is_predicted_with_or_without_the_hosts_velocity) {
    enum { FRAMES = 760, NOW = 714, AHEAD = 45 };
    aim_motion steps[FRAMES];
    aim_vec3 at = {0, 0, 0};
    for (int frame = 0; frame < FRAMES; frame++) {
        double speed = frame % 120 < 108 ? 5 : 22, heading = frame / 60.0;
        steps[frame] = moving(at.x, at.y, speed * cos(heading), speed * sin(heading), 1);
        at = motion_after(steps[frame], 1 / 60.0);
    }
    for (int given = 0; given < 2; given++) {
        aim_tracker_def def = aim_default_tracker_def();
        aim_tracker *tracker = aim_tracker_create(&def);
        for (int frame = 0; frame <= NOW; frame++)
            aim_tracker_observe(tracker, frame / 60.0, steps[frame].position,
                                given ? &steps[frame].velocity : NULL);
        assert_vec_near(aim_tracker_motion(tracker, (NOW + AHEAD) / 60.0).position,
                        steps[NOW + AHEAD].position, 0.1);
        aim_tracker_destroy(tracker);
    }
}

/* A wall across the dasher's way, and perhaps a floor under its feet. */
static double wall_y, floor_z;

static double cast_ray(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user;
    double clear = 1;
    if (from.y <= wall_y && to.y > wall_y) clear = (wall_y - from.y) / (to.y - from.y);
    if (from.z >= floor_z && to.z < floor_z)
        clear = fmin(clear, (floor_z - from.z) / (to.z - from.z));
    return clear;
}

TEST(a_wall_stops_a_dasher_only_where_it_would_get_to) {
    static const double halts[] = {0.05, 0.4, 1.5}; /* In the dash, after it, and after the hit. */
    for (int i = 0; i < 12; i++) {
        dasher d = plain;
        d.angle = i < 6 ? 0 : 0.8;
        double halt = dash_start(&d, 6) + 0.1 + halts[i % 3];
        wall_y = dasher_at(&d, halt).y + 0.5;
        floor_z = i / 3 % 2 ? -0.5 : -1e9;
        rig r;
        rig_init(&r);
        r.world_def.ray_cast = cast_ray;
        watch(&r, &d, 0.5, AIM("shot:lead()"));
        assert_between(pass_distance(&r, &d, halt), 0, d.angle == 0 ? 0.01 : 0.3);
        rig_close(&r);
    }
}

/* A player stands, walks and sprints, each for as long as they like. */
TEST(starts_stops_and_sprints_are_seldom_taken_for_dashes) {
    static const double speeds[] = {0, 5, 9};
    uint64_t seed = 3;
    int frames = 0, dashing = 0;
    for (int player = 0; player < 20; player++) {
        aim_tracker_def def = aim_default_tracker_def();
        aim_tracker *tracker = aim_tracker_create(&def);
        aim_vec3 at = {0, 0, 0};
        for (int piece = 0; piece < 60; piece++) {
            double speed = speeds[(int)uniform(&seed, 0, 3)], heading = uniform(&seed, -PI, PI);
            for (int left = (int)uniform(&seed, 10, 120); left > 0; left--) {
                at = ak_along(at, ak_vec(cos(heading), sin(heading), 0), speed / 60);
                aim_tracker_observe(tracker, frames++ / 60.0, at, NULL);
                ak_course course;
                ak_tracker_course(tracker, &course);
                dashing += course.dash_left > 0;
            }
        }
        aim_tracker_destroy(tracker);
    }
    assert_between(dashing, 0, frames / 200.0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_at_any_moment_of_a_dash_hits),
        cmocka_unit_test(dashes_of_any_kind_are_hit_at_any_rate_and_in_any_unit),
        cmocka_unit_test(a_dash_is_hit_in_a_game_with_a_fixed_step),
        cmocka_unit_test(a_dash_that_speeds_up_and_slows_down_gradually_is_hit),
        cmocka_unit_test(the_other_verbs_allow_for_the_end_of_a_dash),
        cmocka_unit_test(half_a_lead_aims_at_where_the_dasher_is_after_half_of_the_flight),
        cmocka_unit_test(a_script_reads_the_time_left_and_predicts_the_end),
        cmocka_unit_test(a_learnt_dash_is_saved_and_shifts_with_the_world),
        cmocka_unit_test(a_dash_up_a_slope_is_hit),
        cmocka_unit_test(a_dash_along_a_curve_is_predicted_with_or_without_the_hosts_velocity),
        cmocka_unit_test(a_wall_stops_a_dasher_only_where_it_would_get_to),
        cmocka_unit_test(starts_stops_and_sprints_are_seldom_taken_for_dashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
