/* The tracker, on the kinds of position data that games have. */
#include <fenv.h>

#include "predict/track/tracker.h"
#include "support/rig.h"

static const double rates[] = {10, 35, 60, 240};

static aim_tracker *new_tracker(double half_life) {
    aim_tracker_def def = aim_default_tracker_def();
    def.half_life = half_life;
    def.teleport_speed = 1000;
    return aim_tracker_create(&def);
}

static void see(aim_tracker *tracker, double time, aim_vec3 position) {
    assert_int_equal(aim_tracker_observe(tracker, time, position, NULL), AIM_OK);
}

/* Lets the tracker observe a motion whose `position` is for the time `end`. Each observation is
 * early or late by up to the share `uneven` of a frame. */
static void feed(aim_tracker *tracker, aim_motion motion, double from, double end, double rate,
                 double uneven) {
    uint64_t seed = 10;
    int steps = (int)lround((end - from) * rate);
    for (int i = 0; i <= steps; i++) {
        double t = i == steps ? end : from + (i + (i > 0) * uniform(&seed, -uneven, uneven)) / rate;
        see(tracker, t, motion_after(motion, t - end));
    }
}

static void assert_tracks(aim_tracker *tracker, double now, aim_motion truth, double tolerance) {
    aim_motion motion = aim_tracker_motion(tracker, now);
    assert_vec_near(aim_predict(&motion, 1, 1, 1), motion_after(truth, 1), tolerance);
}

TEST(the_lead_is_the_same_at_every_frame_rate) {
    for (int i = 0; i < 4; i++) {
        aim_tracker *tracker = new_tracker(AIM_AUTOMATIC);
        feed(tracker, moving(24, 0, 0, 7, 0), 0, 1, rates[i], 0);
        aim_problem problem = aim_default_problem();
        problem.weapon.speed = 25;
        problem.target = aim_tracker_motion(tracker, 1);
        assert_near(bearing_of(aim_intercept(&problem).velocity), 16.260205, 1e-6);
        aim_tracker_destroy(tracker);
    }
}

TEST(a_circle_is_exact_at_any_rate_with_any_smoothing_and_uneven_steps) {
    static const double half_lives[] = {AIM_AUTOMATIC, 0, 0.02, 0.5};
    for (int i = 0; i < 64; i++) {
        aim_tracker *tracker = new_tracker(half_lives[i / 4 % 4]);
        aim_motion circle = moving(5, 6, 8, -3, i / 32 ? -6 : 1.5);
        feed(tracker, circle, 0, 3, rates[i % 4], i / 16 % 2 ? 0.45 : 0);
        assert_tracks(tracker, 3, circle, 1e-8);
        aim_tracker_destroy(tracker);
    }
}

TEST(half_life_halves_a_change_of_speed_at_every_rate) {
    for (int i = 0; i < 4; i++) {
        aim_tracker *tracker = new_tracker(0.2);
        feed(tracker, moving(0, 0, 10, 0, 0), 0, 1, rates[i], 0);
        feed(tracker, moving(4, 0, 20, 0, 0), 1, 1.2, rates[i], 0);
        assert_near(aim_tracker_motion(tracker, 1.2).velocity.x, 15, 0.01);
        aim_tracker_destroy(tracker);
    }
}

TEST(a_reversal_is_not_a_turn_and_is_followed_at_once) {
    static const double half_lives[] = {AIM_AUTOMATIC, 0, 0.1};
    for (int i = 0; i < 3; i++) {
        aim_tracker *tracker = new_tracker(half_lives[i]);
        feed(tracker, moving(0, 0, 0, 9, 0), 0, 1, 60, 0);
        for (int tick = 1; tick < 5; tick++) {
            aim_motion back = moving(1e-3 * tick / 60, -9.0 * tick / 60, 1e-3, -9, 0);
            see(tracker, 1 + tick / 60.0, back.position);
            assert_tracks(tracker, 1 + tick / 60.0, back, 1e-3);
        }
        aim_tracker_destroy(tracker);
    }
}

TEST(a_corner_is_not_a_turn_either) {
    aim_tracker *tracker = new_tracker(AIM_AUTOMATIC);
    feed(tracker, moving(0, 0, 6, 0, 0), 0, 1, 60, 0);
    see(tracker, 61 / 60.0, ak_vec(0.1, 0.1, 0));
    assert_tracks(tracker, 61 / 60.0, moving(0.1, 0.1, 6, 6, 0), 1e-9);
    aim_tracker_destroy(tracker);
}

TEST(a_dead_stop_is_seen_on_the_next_step) {
    aim_tracker *tracker = new_tracker(AIM_AUTOMATIC);
    feed(tracker, moving(3, 4, 8, 0, 2), 0, 1, 35, 0);
    see(tracker, 1.03, ak_vec(3, 4, 0));
    assert_tracks(tracker, 1.03, moving(3, 4, 0, 0, 0), 0);
    aim_tracker_destroy(tracker);
}

TEST(a_respawn_leaves_no_velocity_behind) {
    aim_tracker *tracker = new_tracker(0.3);
    feed(tracker, moving(0, 0, 8, 0, 1), 0, 1, 60, 0);
    see(tracker, 1.02, ak_vec(500, 0, 0));
    assert_tracks(tracker, 1.02, moving(500, 0, 0, 0, 0), 0);
    see(tracker, 1.04, ak_vec(500, 0.1, 0));
    assert_tracks(tracker, 1.04, moving(500, 0.1, 0, 5, 0), 1e-9);
    aim_tracker_destroy(tracker);
}

TEST(repeated_times_correct_and_late_ones_are_dropped) {
    aim_tracker *tracker = new_tracker(AIM_AUTOMATIC);
    aim_motion circle = moving(1, 2, 8, 0, 2);
    feed(tracker, circle, 0, 1, 60, 0);
    for (int i = 0; i < 500; i++) see(tracker, 1, circle.position); /* a paused game */
    assert_int_equal(aim_tracker_observe(tracker, 0.9, ak_vec(7, 7, 0), NULL), AIM_TIME_BACKWARDS);
    assert_int_equal(aim_tracker_observe(tracker, 2, ak_vec(NAN, 0, 0), NULL), AIM_BAD_ARGUMENT);
    assert_tracks(tracker, 1, circle, 1e-8);
    aim_tracker_destroy(tracker);
}

TEST(after_a_pause_of_the_clock_it_is_right_again_in_one_step) {
    aim_tracker *tracker = new_tracker(0.3);
    feed(tracker, moving(0, 0, 8, 0, 0), 0, 1, 60, 0);
    see(tracker, 31, ak_vec(0, 0, 0));
    see(tracker, 31.1, ak_vec(0.8, 0, 0));
    assert_tracks(tracker, 31.1, moving(0.8, 0, 8, 0, 0), 1e-9);
    aim_tracker_destroy(tracker);
}

TEST(an_unobserved_target_coasts_and_then_stops) {
    aim_tracker *tracker = new_tracker(AIM_AUTOMATIC);
    feed(tracker, moving(0, 0, 8, 0, 0), 0, 1, 60, 0);
    assert_tracks(tracker, 1.5, moving(4, 0, 8, 0, 0), 1e-9);
    assert_tracks(tracker, 9, moving(8, 0, 0, 0, 0), 1e-9);
    aim_tracker_destroy(tracker);
}

TEST(the_hosts_velocity_is_taken_when_given) {
    aim_tracker *tracker = new_tracker(AIM_AUTOMATIC);
    aim_vec3 first = {5, 0, 0}, second = {5 * cos(0.2), 5 * sin(0.2), 0};
    aim_tracker_observe(tracker, 0, ak_vec(0, 0, 0), &first);
    assert_tracks(tracker, 0, moving(0, 0, 5, 0, 0), 0);
    aim_tracker_observe(tracker, 0.1, ak_vec(1, 0, 0), &second);
    assert_tracks(tracker, 0.1, moving(1, 0, second.x, second.y, 2), 1e-9);
    aim_tracker_destroy(tracker);
}

TEST(a_walker_is_predicted_across_up_and_a_flier_about_any_axis) {
    aim_tracker_def def = aim_default_tracker_def();
    def.up = ak_vec(0, 3, 0);
    aim_tracker *walker = aim_tracker_create(&def);
    aim_motion spiral = {.velocity = {6, 2, 0}, .turn_rate = -1.5, .axis = {0, 1, 0}};
    feed(walker, spiral, 0, 1, 60, 0);
    spiral.velocity.y = 0;
    assert_tracks(walker, 1, spiral, 1e-9);
    def.flies = true;
    aim_tracker *flier = aim_tracker_create(&def);
    aim_motion loop = {.velocity = {0, 8, -6}, .turn_rate = 2, .axis = {0, 0.6, 0.8}};
    feed(flier, loop, 0, 1, 60, 0.3);
    assert_tracks(flier, 1, loop, 1e-8);
    aim_tracker_destroy(walker);
    aim_tracker_destroy(flier);
}

/* The mean error of a half-second prediction, from positions rounded to 0.1. */
static double rounded_error(double half_life, aim_motion truth, double rate) {
    aim_tracker *tracker = new_tracker(half_life);
    double error = 0;
    for (int i = 0; i < 6 * rate; i++) {
        aim_vec3 at = motion_after(truth, i / rate);
        see(tracker, i / rate, ak_vec(round(at.x * 10) / 10, round(at.y * 10) / 10, 0));
        aim_motion motion = aim_tracker_motion(tracker, i / rate);
        if (i >= 2 * rate)
            error +=
                ak_distance(aim_predict(&motion, 0.5, 1, 1), motion_after(truth, i / rate + 0.5));
    }
    aim_tracker_destroy(tracker);
    return error / (4 * rate);
}

TEST(rounded_positions_are_steadied_at_every_rate) {
    const aim_motion motions[] = {moving(0, 0, 0, 7.3, 0), moving(0, 0, 4.1, 6.3, 0),
                                  moving(0, 0, 7, 0, 1.5)};
    for (int i = 0; i < 12; i++) {
        double steadied = rounded_error(AIM_AUTOMATIC, motions[i / 4], rates[i % 4]);
        assert_between(steadied, 0, 0.15); /* The target goes about 3.5 in that time. */
        assert_true(steadied < rounded_error(0, motions[i / 4], rates[i % 4]));
    }
}

TEST(a_def_that_began_as_zeroes_is_flat_only_if_it_says_so) {
    for (int flat = 0; flat < 2; flat++) {
        aim_tracker_def def = {
            .up = {0, 0, 1}, .teleport_speed = AIM_HUGE, .coast = 1, .flat = flat};
        aim_tracker *tracker = aim_tracker_create(&def);
        for (int tick = 0; tick <= 60; tick++)
            see(tracker, tick / 60.0, ak_vec(tick / 10.0, 0, tick / 30.0));
        assert_vec_near(aim_tracker_motion(tracker, 1).velocity, ak_vec(6, 0, flat ? 0 : 2), 1e-9);
        aim_tracker_destroy(tracker);
    }
}

TEST(a_bad_def_gives_no_tracker) {
    assert_null(new_tracker(NAN));
    assert_null(aim_tracker_create(NULL));
    assert_int_equal(aim_tracker_observe(NULL, 0, ak_vec(0, 0, 0), NULL), AIM_BAD_HANDLE);
}

TEST(a_respawn_that_no_one_flagged_is_forgotten_in_three_steps) {
    aim_tracker_def def = aim_default_tracker_def();
    for (int speed = 0; speed <= 300; speed += 300) {
        aim_tracker *tracker = aim_tracker_create(&def);
        feed(tracker, moving(0, 0, speed, 0, 0), 0, 1, 60, 0);
        for (int tick = 1; tick < 90; tick++) {
            aim_motion truth = moving(2000 + speed * tick / 60.0, 0, speed, 0, 0);
            see(tracker, 1 + tick / 60.0, truth.position);
            if (tick > 2) assert_tracks(tracker, 1 + tick / 60.0, truth, 0.01);
        }
        aim_tracker_jump(tracker);
        see(tracker, 2.6, ak_vec(1, 1, 0));
        assert_tracks(tracker, 2.6, moving(1, 1, 0, 0, 0), 0);
        aim_tracker_destroy(tracker);
    }
}

TEST(steady_noise_causes_no_spikes) {
    uint64_t seed = 14;
    for (int jitters = 0; jitters < 2; jitters++) {
        aim_tracker *tracker = new_tracker(AIM_AUTOMATIC);
        for (int tick = 0; tick < 144 * 30; tick++) {
            double t = tick / 144.0, x = 20 * t, y = 7 * t;
            aim_vec3 off =
                ak_scale(ak_add(uniform_vec(&seed, 0.5), uniform_vec(&seed, 0.5)), jitters);
            see(tracker, t,
                jitters ? ak_vec(x + off.x, y + off.y, 0) : ak_vec(round(x), round(y), 0));
            if (t > 2)
                assert_vec_near(aim_tracker_motion(tracker, t).velocity, ak_vec(20, 7, 0), 8);
        }
        aim_tracker_destroy(tracker);
    }
}

TEST(rounding_is_noticed_on_a_curve_that_outweighs_it) {
    assert_between(rounded_error(AIM_AUTOMATIC, moving(0, 0, 30, 0, 1), 10), 0,
                   0.4 * rounded_error(0, moving(0, 0, 30, 0, 1), 10));
}

static aim_vec3 debris(double t) {
    return ak_vec(60, -10 + 8 * t, 10 + 18 * t - 4.9 * t * t);
}

static aim_vec3 rocket(double t) {
    return ak_vec(60, -10 + 3 * t + 4 * t * t, 10);
}

static aim_vec3 looper(double t) {
    return ak_vec(60, 12 * cos(1.5 * t), 12 * sin(1.5 * t));
}

/* The mean error of a flier's prediction for a second ahead, from `from` seconds on. */
static double flier_error(aim_vec3 (*path)(double), double rate, double noise, double half_life,
                          double from) {
    aim_tracker_def def = aim_default_tracker_def();
    def.flies = true;
    def.half_life = half_life;
    aim_tracker *tracker = aim_tracker_create(&def);
    uint64_t seed = 3;
    double error = 0, count = 0;
    for (int tick = 0; tick < 4 * rate; tick++) {
        double t = tick / rate;
        see(tracker, t, ak_add(path(t), uniform_vec(&seed, noise)));
        aim_motion motion = aim_tracker_motion(tracker, t);
        if (t < from) continue;
        error += ak_distance(aim_predict(&motion, 1, 1, 1), path(t + 1));
        count++;
    }
    aim_tracker_destroy(tracker);
    return error / count;
}

TEST(a_flier_that_accelerates_steadily_is_exact_and_so_is_one_that_turns) {
    static const double half_lives[] = {AIM_AUTOMATIC, 0, 0.2};
    for (int i = 0; i < 12; i++) {
        double rate = rates[i % 4], from = fmax(4 / rate, 0.05);
        assert_between(flier_error(debris, rate, 0, half_lives[i / 4], from), 0, 1e-6);
        assert_between(flier_error(rocket, rate, 0, half_lives[i / 4], from), 0, 1e-6);
        assert_between(flier_error(looper, rate, 0, half_lives[i / 4], from), 0, 1e-6);
    }
}

TEST(falling_debris_is_hit_every_time) {
    rig r;
    rig_init(&r);
    r.target_def.flies = true;
    r.shooter_def.weapon.speed = 50;
    rig_open(&r, AIM("shot:lead()"));
    for (int tick = 0; tick < 360; tick++) {
        rig_see(&r, tick / 60.0, debris(tick / 60.0));
        if (tick % 5 == 0 && tick > 0 && tick <= 28 * 5) rig_fire(&r);
    }
    assert_int_equal(aim_shooter_stats(r.world, r.shooter).hits, 28);
    rig_close(&r);
}

TEST(noise_hides_neither_a_fliers_fall_nor_its_turn) {
    for (int i = 1; i < 4; i++) { /* Ignoring the fall would give an error of 4.9. */
        assert_between(flier_error(debris, rates[i], 0.03, AIM_AUTOMATIC, 1), 0, 0.6);
        assert_between(flier_error(looper, rates[i], 0.03, AIM_AUTOMATIC, 1), 0, 0.6);
    }
}

TEST(a_flier_falls_when_the_host_gives_its_velocity_too) {
    aim_tracker_def def = aim_default_tracker_def();
    def.flies = true;
    aim_tracker *tracker = aim_tracker_create(&def);
    for (int tick = 0; tick <= 60; tick++) {
        aim_vec3 velocity = {0, 8, 18 - 9.8 * tick / 60};
        aim_tracker_observe(tracker, tick / 60.0, debris(tick / 60.0), &velocity);
    }
    aim_motion motion = aim_tracker_motion(tracker, 1);
    assert_vec_near(aim_predict(&motion, 1, 1, 1), debris(2), 1e-6);
    aim_tracker_destroy(tracker);
}

TEST(a_recall_takes_a_half_life_of_its_own) {
    aim_tracker *tracker = new_tracker(0);
    feed(tracker, moving(0, 0, 10, 0, 0), 0, 1, 60, 0);
    feed(tracker, moving(8, 0, 20, 0, 0), 1, 1.4, 60, 0);
    ak_course course;
    assert_near(ak_tracker_recall(tracker, 1.2, 0.2, &course), 1.2, 1e-9);
    assert_near(course.motion.velocity.x, 15, 0.01);
    ak_tracker_recall(tracker, 1.4, 0.2, &course);
    assert_near(course.motion.velocity.x, 17.5, 0.01);
    assert_near(aim_tracker_motion(tracker, 1.4).velocity.x, 20, 1e-9);
    aim_tracker_destroy(tracker);
}

static aim_vec3 upstairs(double t) {
    return ak_vec(300, 180 * t, 16 * floor(180 * t / 32));
}

static aim_vec3 downstairs(double t) {
    return upstairs(-t);
}

static aim_vec3 long_fall(double t) {
    return ak_vec(300, 100 * t, -400 * t * t);
}

static aim_vec3 respawn_above(double t) {
    return ak_vec(300, 180 * t, t < 2 ? 0 : 128);
}

static aim_vec3 respawn_beside(double t) {
    return ak_add(upstairs(t), ak_vec(t < 2 ? 0 : 40, 0, 0));
}

/* Fires for five seconds at a walker whose top speed is 220. Returns the count of frames in which
 * shots were made void, which happens when the walker is taken to have teleported. */
static int voidings(aim_vec3 (*path)(double), double rate) {
    rig r;
    rig_init(&r);
    r.target_def.radius = 14;
    r.target_def.max_speed = 220;
    rig_open(&r, AIM("shot:direct()"));
    int count = 0;
    uint64_t voids = 0;
    for (int tick = 0; tick < 5 * rate; tick++) {
        rig_see(&r, tick / rate, path(tick / rate));
        aim_stats stats = aim_shooter_stats(r.world, r.shooter);
        uint64_t so_far = stats.fired - stats.hits - stats.misses - stats.in_flight;
        count += so_far > voids;
        voids = so_far;
        if (stats.in_flight == 0) rig_fire(&r);
    }
    rig_close(&r);
    return count;
}

TEST(stairs_and_falls_are_no_teleports_but_a_respawn_is) {
    for (int i = 1; i < 4; i++) {
        assert_int_equal(voidings(upstairs, rates[i]), 0);
        assert_int_equal(voidings(downstairs, rates[i]), 0);
        assert_int_equal(voidings(long_fall, rates[i]), 0);
        assert_int_equal(voidings(respawn_above, rates[i]), 1);
        assert_int_equal(voidings(respawn_beside, rates[i]), 1);
    }
}

/* After some jitter and jumps, the target runs straight or round a circle for an hour. */
TEST(clean_motion_leaves_no_subnormal_numbers) {
    for (int circles = 0; circles < 2; circles++) {
        aim_tracker_def def = aim_default_tracker_def();
        def.flat = false;
        aim_tracker *tracker = aim_tracker_create(&def);
        for (int tick = 0; tick < 64 * 3600; tick++) {
            double t = tick / 64.0;
            aim_vec3 at = circles ? ak_vec(3 * cos(t), 3 * sin(t), 0) : ak_vec(t / 4, 0, 0);
            if (tick < 1000)
                at = ak_add(at,
                            ak_vec(0, 3 * sin(3 * t) + 0.01 * sin(tick * tick), fabs(sin(2 * t))));
            if (tick == 1000) feclearexcept(FE_UNDERFLOW);
            aim_tracker_observe(tracker, t, at, NULL);
        }
        assert_false(fetestexcept(FE_UNDERFLOW));
        aim_tracker_destroy(tracker);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lead_is_the_same_at_every_frame_rate),
        cmocka_unit_test(a_circle_is_exact_at_any_rate_with_any_smoothing_and_uneven_steps),
        cmocka_unit_test(half_life_halves_a_change_of_speed_at_every_rate),
        cmocka_unit_test(a_reversal_is_not_a_turn_and_is_followed_at_once),
        cmocka_unit_test(a_corner_is_not_a_turn_either),
        cmocka_unit_test(a_dead_stop_is_seen_on_the_next_step),
        cmocka_unit_test(a_respawn_leaves_no_velocity_behind),
        cmocka_unit_test(repeated_times_correct_and_late_ones_are_dropped),
        cmocka_unit_test(after_a_pause_of_the_clock_it_is_right_again_in_one_step),
        cmocka_unit_test(an_unobserved_target_coasts_and_then_stops),
        cmocka_unit_test(the_hosts_velocity_is_taken_when_given),
        cmocka_unit_test(a_walker_is_predicted_across_up_and_a_flier_about_any_axis),
        cmocka_unit_test(rounded_positions_are_steadied_at_every_rate),
        cmocka_unit_test(a_def_that_began_as_zeroes_is_flat_only_if_it_says_so),
        cmocka_unit_test(a_bad_def_gives_no_tracker),
        cmocka_unit_test(a_respawn_that_no_one_flagged_is_forgotten_in_three_steps),
        cmocka_unit_test(steady_noise_causes_no_spikes),
        cmocka_unit_test(rounding_is_noticed_on_a_curve_that_outweighs_it),
        cmocka_unit_test(a_flier_that_accelerates_steadily_is_exact_and_so_is_one_that_turns),
        cmocka_unit_test(falling_debris_is_hit_every_time),
        cmocka_unit_test(noise_hides_neither_a_fliers_fall_nor_its_turn),
        cmocka_unit_test(a_flier_falls_when_the_host_gives_its_velocity_too),
        cmocka_unit_test(a_recall_takes_a_half_life_of_its_own),
        cmocka_unit_test(stairs_and_falls_are_no_teleports_but_a_respawn_is),
        cmocka_unit_test(clean_motion_leaves_no_subnormal_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
