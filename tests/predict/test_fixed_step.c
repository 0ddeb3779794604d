/* Games that move on a fixed step, and are observed once a frame. */
#include "predict/track/tracker.h"
#include "support/rig.h"

typedef struct game {
    double steps, frames; /* How many of each there are in a second. */
    double jitter;        /* The share by which a frame may be longer or shorter. */
    aim_vec3 (*path)(double t);
} game;

static const double rates[][2] = {{50, 60},  {60, 75},  {120, 144}, {10, 60}, {15, 60}, {30, 60},
                                  {20, 144}, {72, 144}, {50, 240},  {58, 60}, {60, 60}, {60, 50},
                                  {64, 60},  {50, 30},  {128, 60},  {144, 33}};
enum { RATES = sizeof rates / sizeof *rates };

static aim_vec3 runner(double t) {
    return ak_vec(300 + 132 * (t - 6), 176 * (t - 6), 0);
}

static aim_vec3 circler(double t) {
    return ak_vec(300 + 200 * cos(1.1 * t), 200 * sin(1.1 * t), 0);
}

/* Runs for two seconds and stands for one. */
static aim_vec3 stopper(double t) {
    return runner(2 * floor(t / 3) + fmin(fmod(t, 3), 2) + 2);
}

static aim_vec3 shown(const game *g, double t) {
    return g->path(floor(t * g->steps) / g->steps);
}

static double next_frame(const game *g, int frame, double t, uint64_t *seed) {
    if (g->jitter == 0) return (frame + 1) / g->frames;
    return t + (1 + uniform(seed, -g->jitter, g->jitter)) / g->frames;
}

/* Whether the shot touches the body, which goes straight between the game's steps. */
static bool game_says_hit(const game *g, const aim_weapon *weapon, aim_shot shot, double fired) {
    for (int i = 0; i < 1500; i++) {
        double t = fired + i * 0.002, step = floor(t * g->steps);
        aim_vec3 body =
            ak_lerp(g->path(step / g->steps), g->path((step + 1) / g->steps), t * g->steps - step);
        if (ak_distance(shot_after(weapon, shot, t - fired), body) <= 14) return true;
    }
    return false;
}

/* Fires from 2 s to 10 s. Returns the share of shots that the game counts as hits. */
static double play(const game *g, const char *script, aim_stats *stats) {
    rig r;
    rig_init(&r);
    r.target_def.radius = 14;
    r.target_def.max_speed = 220;
    r.shooter_def.weapon.speed = 700;
    r.shooter_def.weapon.lifetime = 3;
    rig_open(&r, script);
    uint64_t seed = 5;
    int hits = 0, fired = 0;
    double t = 0;
    /* NOLINTNEXTLINE(clang-analyzer-security.FloatLoopCounter): frames come unevenly */
    for (int frame = 0; t < 14; t = next_frame(g, frame++, t, &seed)) {
        rig_see(&r, t, shown(g, t));
        if (t < 2 + fired * 0.071 || t > 10) continue;
        hits += game_says_hit(g, &r.shooter_def.weapon, rig_fire(&r), t);
        fired++;
    }
    *stats = aim_shooter_stats(r.world, r.shooter);
    assert_int_equal(stats->hits + stats->misses, fired);
    rig_close(&r);
    return (double)hits / fired;
}

static void assert_hit_at_all_rates(aim_vec3 (*path)(double), const char *script, double least) {
    for (int i = 0; i < 3 * RATES; i++) {
        static const double jitters[] = {0, 0.1, 0.6};
        game g = {rates[i % RATES][0], rates[i % RATES][1], jitters[i / RATES], path};
        aim_stats stats;
        double share = play(&g, script, &stats);
        double refereed = (double)stats.hits / (double)(stats.hits + stats.misses);
        if (share < least || fabs(refereed - share) > 0.02) {
            fail_msg("%g at %g, jitter %g: %.3f hit, and %.3f by the referee", g.steps, g.frames,
                     g.jitter, share, refereed);
        }
    }
}

TEST(a_runner_is_hit_at_any_pair_of_rates) {
    assert_hit_at_all_rates(runner, AIM("shot:lead()"), 0.99);
}

TEST(a_turning_runner_is_hit_at_any_pair_of_rates) {
    assert_hit_at_all_rates(circler, AIM("shot:lead()"), 0.99);
}

TEST(the_learner_sees_the_steps_and_not_the_frames) {
    for (int i = 0; i < 5; i++) {
        aim_stats stats;
        game g = {rates[i][0], rates[i][1], 0.1, circler};
        assert_between(play(&g, AIM("shot:guess()"), &stats), 0.98, 1);
    }
}

TEST(a_real_stop_and_a_start_are_seen_within_two_steps_and_two_frames) {
    aim_tracker_def def = aim_default_tracker_def();
    for (int i = 0; i < 2 * RATES; i++) {
        game g = {rates[i % RATES][0], rates[i % RATES][1], i < RATES ? 0 : 0.3, stopper};
        aim_tracker *tracker = aim_tracker_create(&def);
        uint64_t seed = 6;
        double t = 0, delay = 2 / g.steps + 2 / g.frames;
        int checked = 0, wrong = 0;
        /* NOLINTNEXTLINE(clang-analyzer-security.FloatLoopCounter): frames come unevenly */
        for (int frame = 0; t < 15; t = next_frame(&g, frame++, t, &seed)) {
            aim_tracker_observe(tracker, t, shown(&g, t), NULL);
            double phase = fmod(t, 3), speed = ak_length(aim_tracker_motion(tracker, t).velocity);
            if (t < 3 || fmod(phase, 2) < delay) continue;
            checked++;
            wrong += fabs(speed - (phase < 2 ? 220 : 0)) > 5;
        }
        if (wrong > checked / 50)
            fail_msg("%g at %g, jitter %g: wrong in %d of %d", g.steps, g.frames, g.jitter, wrong,
                     checked);
        aim_tracker_destroy(tracker);
    }
}

TEST(each_step_may_be_shown_with_its_frames_time) {
    aim_tracker_def def = aim_default_tracker_def();
    aim_tracker *tracker = aim_tracker_create(&def);
    for (int frame = 0, step = 0; frame < 250; frame++) {
        for (; step * 50 <= frame * 60; step++)
            aim_tracker_observe(tracker, frame / 50.0, runner(step / 60.0), NULL);
        if (frame < 50) continue;
        assert_vec_near(aim_tracker_motion(tracker, frame / 50.0).velocity, ak_vec(132, 176, 0), 2);
    }
    aim_tracker_destroy(tracker);
}

TEST(a_game_that_starts_to_interpolate_is_taken_at_its_word_again) {
    aim_tracker_def def = aim_default_tracker_def();
    for (int i = 0; i < RATES; i++) {
        game g = {rates[i][0], rates[i][1], 0.2, circler};
        aim_tracker *tracker = aim_tracker_create(&def);
        uint64_t seed = 7;
        double t = 0;
        /* NOLINTNEXTLINE(clang-analyzer-security.FloatLoopCounter): frames come unevenly */
        for (int frame = 0; t < 8; t = next_frame(&g, frame++, t, &seed)) {
            aim_tracker_observe(tracker, t, t < 3 ? shown(&g, t) : circler(t), NULL);
            aim_motion motion = aim_tracker_motion(tracker, t);
            if (t > 5) assert_vec_near(aim_predict(&motion, 0.5, 1, 1), circler(t + 0.5), 3);
        }
        aim_tracker_destroy(tracker);
    }
}

TEST(a_respawn_is_a_teleport_at_any_pair_of_rates_and_nothing_else_is) {
    aim_tracker_def def = aim_default_tracker_def();
    def.teleport_speed = 660;
    for (int i = 0; i < RATES; i++) {
        game g = {rates[i][0], rates[i][1], 0.1, stopper};
        aim_tracker *tracker = aim_tracker_create(&def);
        uint64_t seed = 8;
        double t = 0;
        int jumps = 0;
        /* NOLINTNEXTLINE(clang-analyzer-security.FloatLoopCounter): frames come unevenly */
        for (int frame = 0; t < 8; t = next_frame(&g, frame++, t, &seed)) {
            aim_tracker_observe(tracker, t, ak_add(shown(&g, t), ak_vec(t < 4 ? 0 : 200, 0, 0)),
                                NULL);
            jumps += frame > 0 && tracker->teleported;
        }
        assert_int_equal(jumps, 1);
        aim_tracker_destroy(tracker);
    }
}

static void save_and_restore(aim_tracker *tracker) {
    static unsigned char bytes[1 << 15];
    ak_serializer out = {.out = bytes, .size = sizeof bytes};
    ak_tracker_serialize(tracker, &out);
    aim_tracker_def def = aim_default_tracker_def();
    ak_tracker_init(tracker, &def);
    ak_serializer in = {.in = bytes, .size = out.at};
    ak_tracker_serialize(tracker, &in);
    assert_true(ak_serializer_ok(&in));
}

TEST(a_tracker_that_is_saved_at_every_frame_gives_the_same_bits) {
    aim_tracker_def def = aim_default_tracker_def();
    game g = {50, 60, 0.3, stopper};
    aim_tracker *kept = aim_tracker_create(&def), *saved = aim_tracker_create(&def);
    uint64_t seed = 9;
    double t = 0;
    /* NOLINTNEXTLINE(clang-analyzer-security.FloatLoopCounter): frames come unevenly */
    for (int frame = 0; t < 5; t = next_frame(&g, frame++, t, &seed)) {
        save_and_restore(saved);
        aim_tracker_observe(kept, t, shown(&g, t), NULL);
        aim_tracker_observe(saved, t, shown(&g, t), NULL);
        aim_motion a = aim_tracker_motion(kept, t), b = aim_tracker_motion(saved, t);
        assert_memory_equal(&a, &b, sizeof a);
    }
    aim_tracker_destroy(kept);
    aim_tracker_destroy(saved);
}

/* Hitches, pauses, repeated times, respawns and changes of the step, on clocks of any age. */
TEST(whatever_a_host_does_the_samples_stay_in_order_and_in_the_past) {
    aim_tracker_def def = aim_default_tracker_def();
    def.teleport_speed = 660;
    int frames_on_clock = 0;
    for (uint64_t round = 1; round <= 40; round++) {
        aim_tracker *tracker = aim_tracker_create(&def);
        uint64_t seed = round;
        game g = {50, 60, 0, round % 2 ? stopper : circler};
        double t = 0, start = round % 4 ? 0 : 1e7, lost = 0;
        for (int frame = 0; frame < 2000; frame++) {
            double event = uniform(&seed, 0, 300), last = ak_tracker_newest(tracker)->time;
            if (event < 1) g.steps = uniform(&seed, 4, 300);
            if (event > 299) g.frames = uniform(&seed, 10, 500);
            if (event > 10 && event < 12) lost += uniform(&seed, -0.3, 0.3);
            if (event > 20 && event < 21) t += uniform(&seed, 0, 2);
            if (event > 30 && event < 31) aim_tracker_jump(tracker);
            if (event < 40 || event > 46) t += uniform(&seed, 0.7, 1.3) / g.frames;
            bool was_on_clock = tracker->clock.period > 0;
            aim_tracker_observe(tracker, start + t, shown(&g, t + lost + 10), NULL);
            frames_on_clock += was_on_clock;
            assert_true(ak_tracker_newest(tracker)->time <= start + t);
            assert_true(!was_on_clock || ak_tracker_newest(tracker)->time >= last);
            if (frame % 50 == 0) save_and_restore(tracker);
            for (uint32_t age = 1; age < tracker->stored; age++) {
                if (ak_sample_at(tracker, age)->time >= ak_sample_at(tracker, age - 1)->time)
                    fail();
            }
        }
        aim_tracker_destroy(tracker);
    }
    assert_true(frames_on_clock > 40 * 2000 / 3);
}

/* Walks at 5, and pauses for 0.1 s in every 0.5. */
static aim_vec3 pauser(double t) {
    return ak_vec(40, 2 * floor(t / 0.5) + 5 * fmin(fmod(t, 0.5), 0.4) - 24, 0);
}

TEST(a_walkers_pauses_are_no_steps_and_a_half_life_sees_through_them) {
    aim_tracker_def def = aim_default_tracker_def();
    aim_tracker *tracker = aim_tracker_create(&def);
    aim_problem problem = aim_default_problem();
    problem.weapon.speed = 20;
    int hits = 0, fired = 0;
    for (int tick = 0; fired < 85; tick++) {
        double t = tick / 60.0, nearest = INFINITY;
        aim_tracker_observe(tracker, t, pauser(t), NULL);
        assert_true(ak_tracker_newest(tracker)->time == t);
        if (t < 2 || tick % 7) continue;
        ak_course course;
        ak_tracker_recall(tracker, t, 0.5, &course);
        problem.target = course.motion;
        aim_shot shot = aim_intercept(&problem);
        for (int i = 0; i < 4000; i++) {
            aim_vec3 at = shot_after(&problem.weapon, shot, i * 0.001);
            nearest = fmin(nearest, ak_distance(at, pauser(t + i * 0.001)));
        }
        hits += nearest <= 0.8;
        fired++;
    }
    assert_between(hits, 80, 85);
    aim_tracker_destroy(tracker);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_runner_is_hit_at_any_pair_of_rates),
        cmocka_unit_test(a_turning_runner_is_hit_at_any_pair_of_rates),
        cmocka_unit_test(the_learner_sees_the_steps_and_not_the_frames),
        cmocka_unit_test(a_real_stop_and_a_start_are_seen_within_two_steps_and_two_frames),
        cmocka_unit_test(each_step_may_be_shown_with_its_frames_time),
        cmocka_unit_test(a_game_that_starts_to_interpolate_is_taken_at_its_word_again),
        cmocka_unit_test(a_respawn_is_a_teleport_at_any_pair_of_rates_and_nothing_else_is),
        cmocka_unit_test(a_tracker_that_is_saved_at_every_frame_gives_the_same_bits),
        cmocka_unit_test(whatever_a_host_does_the_samples_stay_in_order_and_in_the_past),
        cmocka_unit_test(a_walkers_pauses_are_no_steps_and_a_half_life_sees_through_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
