/* Claims that hold for the tracker on any path of arcs, corners, stops and dashes. */
#include "support/check.h"
#include "support/geometry.h"

/* ---- Paths ---- */

enum { PIECES = 200 };
#define SECONDS 12.0
#define RUN 220.0
#define RADIUS 16.0
#define DASH 3.0 /* times the running speed */

typedef struct path {
    double starts[PIECES];
    aim_motion pieces[PIECES];
    double top_speed;
} path;

typedef struct style {
    double shortest, longest; /* The seconds of a piece. */
    double turn;              /* The highest turn rate. */
    bool stops, dashes;
} style;

/* Each piece is an arc, a stop or a dash, and most begin with a corner. */
static void make_path(path *p, uint64_t *seed, style s) {
    double time = 0, heading = uniform(seed, -PI, PI);
    aim_vec3 at = uniform_vec(seed, 300);
    p->top_speed = s.dashes ? DASH * RUN : RUN;
    for (int i = 0; i < PIECES; i++) {
        double draw = uniform(seed, 0, 1), seconds = uniform(seed, s.shortest, s.longest);
        double speed = RUN, turn = uniform(seed, 0, 1) < 0.25 ? 0 : uniform(seed, -s.turn, s.turn);
        if (uniform(seed, 0, 1) < 0.7) heading += uniform(seed, -PI, PI);
        if (s.stops && draw < 0.15) {
            speed = 0;
            seconds += 0.15; /* A briefer stop may be a frame that the game did not step in. */
        }
        if (s.dashes && i % 3 == 2) {
            speed = DASH * RUN;
            seconds = 0.2;
            turn = 0;
        }
        p->starts[i] = time;
        p->pieces[i] = moving(at.x, at.y, speed * cos(heading), speed * sin(heading), turn);
        at = motion_after(p->pieces[i], seconds);
        heading += turn * seconds;
        time += seconds;
    }
}

static aim_vec3 path_at(const path *p, double time) {
    int i = 0;
    while (i + 1 < PIECES && p->starts[i + 1] <= time) i++;
    return motion_after(p->pieces[i], time - p->starts[i]);
}

/* ---- Ways of seeing a path ---- */

typedef struct view {
    double rate, uneven; /* Each frame is early or late by up to the share `uneven`. */
    double grid;         /* Positions are rounded to this, if it is not 0. */
    aim_vec3 origin;     /* If it is not zero, positions are floats this far from the origin. */
} view;

static const double rates[] = {10, 20, 30, 60, 144, 240};
enum { RATES = sizeof rates / sizeof *rates };

static double frame_time(view v, int frame, uint64_t *seed) {
    return (frame + uniform(seed, -v.uneven, v.uneven)) / v.rate;
}

static aim_vec3 as_seen(view v, aim_vec3 at) {
    if (v.grid > 0) return ak_vec(round(at.x / v.grid) * v.grid, round(at.y / v.grid) * v.grid, 0);
    if (ak_is_zero(v.origin)) return at;
    volatile float x = (float)(at.x + v.origin.x), y = (float)(at.y + v.origin.y);
    return ak_vec(x - v.origin.x, y - v.origin.y, 0);
}

/* ---- Speeds and turns ---- */

typedef struct extremes {
    double speed, turn_rate;
} extremes;

static extremes most_reported(const path *p, view v, const aim_tracker_def *def) {
    aim_tracker *tracker = aim_tracker_create(def);
    extremes most = {0};
    uint64_t seed = 5;
    for (int frame = 0; frame < v.rate * SECONDS / 3; frame++) {
        double time = frame_time(v, frame, &seed);
        aim_tracker_observe(tracker, time, as_seen(v, path_at(p, time)), NULL);
        aim_motion motion = aim_tracker_motion(tracker, time);
        most.speed = fmax(most.speed, ak_length(motion.velocity));
        most.turn_rate = fmax(most.turn_rate, fabs(motion.turn_rate));
    }
    aim_tracker_destroy(tracker);
    return most;
}

TEST(the_speed_never_exceeds_what_the_path_had) {
    static const double half_lives[] = {AIM_AUTOMATIC, AIM_AUTOMATIC, AIM_AUTOMATIC, 0, 0.03, 0.3};
    static const double grids[] = {0, 0, 1.0 / 64, 1.0 / 8, 1};
    uint64_t seed = 1;
    for (int i = 0; i < 1080; i++) {
        path p;
        make_path(&p, &seed,
                  (style){0.03, uniform(&seed, 0.1, 1), uniform(&seed, 0, 4),
                          uniform(&seed, 0, 1) < 0.5, uniform(&seed, 0, 1) < 0.3});
        view v = {rates[i % RATES], uniform(&seed, 0, 1) < 0.5 ? 0.3 : 0,
                  .grid = grids[i / 36 % 5]};
        aim_tracker_def def = aim_default_tracker_def();
        def.half_life = half_lives[i / RATES % 6];
        def.flies = i / 180 % 3 == 2;
        /* Rounding can lengthen the shortest step by a cell's diagonal. */
        double noise = sqrt(2) * v.grid * v.rate / (1 - 2 * v.uneven);
        /* At 10 Hz, corners in successive frames are the chords of an arc, which is longer. */
        double arc = v.rate == 10 ? 1.06 : 1.02;
        assert_between(most_reported(&p, v, &def).speed, 0, arc * p.top_speed + noise);
    }
}

TEST(two_corners_on_a_gentle_curve_are_no_turn) {
    static const double corners[] = {-112, -170, 90, 45, -30};
    for (int i = 0; i < 600; i++) {
        /* The corners come on a frame, or between two. */
        double curve = i % 2 ? 0.3 : 2, first = (60 + i / 2 % 3 / 3.0) / 60;
        double starts[] = {0, first, first + (1 + i / 6 % 10) / 60.0}, heading = 0;
        if (i / 2 % 3 > 0) starts[2] += 2 / 60.0;
        path p = {0};
        aim_vec3 at = {0, 0, 0};
        for (int n = 0; n < PIECES; n++) p.starts[n] = n < 3 ? starts[n] : INFINITY;
        for (int n = 0; n < 3; n++) {
            p.pieces[n] = moving(at.x, at.y, RUN * cos(heading), RUN * sin(heading), curve);
            if (n == 2) break;
            at = motion_after(p.pieces[n], starts[n + 1] - starts[n]);
            heading += curve * (starts[n + 1] - starts[n]) + corners[i / 60 % 5] * PI / 180;
        }
        aim_tracker_def def = aim_default_tracker_def();
        def.flies = i >= 300;
        extremes most = most_reported(&p, (view){.rate = 60}, &def);
        assert_between(most.speed, 0, 1.005 * RUN);
        assert_between(most.turn_rate, 0, 2.1);
    }
}

TEST(a_corner_in_the_hosts_velocity_is_no_turn) {
    aim_tracker_def def = aim_default_tracker_def();
    aim_tracker *tracker = aim_tracker_create(&def);
    aim_vec3 at = {0, 0, 0};
    for (int frame = 0; frame < 20; frame++) {
        aim_vec3 velocity = {6, frame < 10 ? 0 : 6, 0};
        at = ak_along(at, velocity, 1 / 60.0);
        aim_tracker_observe(tracker, frame / 60.0, at, &velocity);
        assert_near(aim_tracker_motion(tracker, frame / 60.0).turn_rate, 0, 0);
    }
    aim_tracker_destroy(tracker);
}

/* ---- Rounding ---- */

/* The percentage of frames in which the target is predicted to within its radius. */
static double percent_hit(const path *p, view v, double flight, bool flies) {
    aim_tracker_def def = aim_default_tracker_def();
    def.flies = flies;
    aim_tracker *tracker = aim_tracker_create(&def);
    uint64_t seed = 5;
    int hits = 0, shots = 0, every = (int)ceil(v.rate / 25);
    for (int frame = 0; frame < v.rate * SECONDS; frame++) {
        double time = frame_time(v, frame, &seed);
        aim_tracker_observe(tracker, time, as_seen(v, path_at(p, time)), NULL);
        if (time < 1 || frame % every != 0) continue;
        aim_motion motion = aim_tracker_motion(tracker, time);
        hits += ak_distance(aim_predict(&motion, flight, 1, 1), path_at(p, time + flight)) < RADIUS;
        shots++;
    }
    aim_tracker_destroy(tracker);
    return 100.0 * hits / shots;
}

/* From the coarsest to the finest. Floats are 1/16 apart at 1e6, and 1/128 apart at 1e5. */
static const view roundings[] = {{.grid = 1},
                                 {.grid = 0.25},
                                 {.grid = 0.1},
                                 {.origin = {1e6, 1e6, 0}},
                                 {.origin = {1e6, 0, 0}},
                                 {.grid = 1.0 / 32},
                                 {.grid = 0.01},
                                 {.origin = {1e5, -3e4, 0}},
                                 {.grid = 0.001},
                                 {.origin = {1, 1, 0}},
                                 {.grid = 0}};
enum { ROUNDINGS = sizeof roundings / sizeof *roundings };

static void assert_finer_is_no_worse(style s, int paths, double flight) {
    for (int i = 0; i < 2 * RATES; i++) {
        double best = 0;
        for (int n = 0; n < ROUNDINGS; n++) {
            view v = roundings[n];
            v.rate = rates[i % RATES];
            v.uneven = i < RATES ? 0 : 0.3;
            uint64_t seed = 2 + (uint64_t)i;
            double percent = 0;
            for (int k = 0; k < paths; k++) {
                path p;
                make_path(&p, &seed, s);
                percent += percent_hit(&p, v, flight, k % 4 == 3) / paths;
            }
            assert_between(percent, best - 2, 100.001);
            best = fmax(best, percent);
        }
    }
}

TEST(finer_positions_aim_no_worse_on_one_arc) {
    assert_finer_is_no_worse((style){100, 100, .turn = 3}, 4, 1);
}

TEST(finer_positions_aim_no_worse_among_corners_stops_and_dashes) {
    assert_finer_is_no_worse((style){0.5, 3, 3, true, true}, 4, 0.6);
}

TEST(a_finely_rounded_circle_is_always_hit) {
    path circle = {.pieces = {moving(400, 0, 0, 200, 2)}};
    for (int n = 1; n < PIECES; n++) circle.starts[n] = INFINITY;
    for (int n = 1; n < ROUNDINGS; n++) {
        view v = roundings[n];
        v.rate = 60;
        assert_between(percent_hit(&circle, v, 0.7, false), 99, 100);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_speed_never_exceeds_what_the_path_had),
        cmocka_unit_test(two_corners_on_a_gentle_curve_are_no_turn),
        cmocka_unit_test(a_corner_in_the_hosts_velocity_is_no_turn),
        cmocka_unit_test(finer_positions_aim_no_worse_on_one_arc),
        cmocka_unit_test(finer_positions_aim_no_worse_among_corners_stops_and_dashes),
        cmocka_unit_test(a_finely_rounded_circle_is_always_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
