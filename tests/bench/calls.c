/* The cost of single calls. */
#include "bench/bench.h"

static aim_problem problems[PROBLEMS];
static volatile double sink;

enum { REPEATS = 20 };

static double straight_batch(void *unused) {
    (void)unused;
    aim_vec3 velocity = {0, 0, 0};
    double sum = 0, start = nanoseconds();
    for (unsigned i = 0; i < REPEATS * PROBLEMS; i++) {
        const aim_problem *p = &problems[i % PROBLEMS];
        sum += aim_intercept_straight(&p->from, p->weapon.speed, &p->target.position,
                                      &p->target.velocity, &velocity);
    }
    sink = sum + velocity.x;
    return (nanoseconds() - start) / (REPEATS * PROBLEMS);
}

static double intercept_batch(void *unused) {
    (void)unused;
    double sum = 0, start = nanoseconds();
    for (unsigned i = 0; i < REPEATS * PROBLEMS; i++)
        sum += aim_intercept(&problems[i % PROBLEMS]).flight_time;
    sink = sum;
    return (nanoseconds() - start) / (REPEATS * PROBLEMS);
}

void bench_solvers(void) {
    for (int i = 0; i < PROBLEMS; i++) problems[i] = usual_problem();
    report_time("aim_intercept_straight", in_floors(straight_batch, NULL), "floors", 0.5);
    report_time("aim_intercept, turning target", in_floors(intercept_batch, NULL), "floors", 5);
    for (int i = 0; i < PROBLEMS; i++) problems[i].target.turn_rate = 0;
    report_time("aim_intercept, straight line", in_floors(intercept_batch, NULL), "floors", 0);
    for (int i = 0; i < PROBLEMS; i++) problems[i].weapon.gravity.z = -300;
    report_time("aim_intercept, gravity", in_floors(intercept_batch, NULL), "floors", 5);
}

double observe_batch(void *user) {
    enum { TICKS = 30 };
    static aim_vec3 places[TICKS][100];
    battle *b = user;
    for (int tick = 0; tick < TICKS; tick++) {
        battle_move(b);
        for (int i = 0; i < b->target_count; i++) places[tick][i] = b->places[i];
    }
    double start = nanoseconds();
    for (int tick = 0; tick < TICKS; tick++) {
        aim_world_tick(b->world, (b->tick - TICKS + 1 + tick) / 60.0);
        for (int i = 0; i < b->target_count; i++)
            aim_target_observe(b->world, b->targets[i], places[tick][i]);
    }
    return (nanoseconds() - start) / (TICKS * b->target_count);
}

/* Every shooter fires once; then, off the clock, the target runs on until the shots have ended. */
double fire_batch(void *user) {
    battle *b = user;
    double time = 0;
    for (int volley = 0; volley < 8; volley++) {
        for (int tick = 0; tick < 40; tick++) {
            battle_move(b);
            battle_observe(b);
        }
        double start = nanoseconds();
        for (int i = 0; i < b->shooter_count; i++) sink = battle_fire(b, i).velocity.x;
        time += nanoseconds() - start;
    }
    return time / (8 * b->shooter_count);
}

static double preview_batch(void *user) {
    battle *b = user;
    battle_frame(b);
    aim_pose pose = {.position = {b->places[0].x + 384, b->places[0].y, 0}};
    double start = nanoseconds();
    for (int i = 0; i < b->shooter_count; i++)
        sink = aim_shooter_aim(b->world, b->shooters[i], b->targets[0], pose).velocity.x;
    return (nanoseconds() - start) / b->shooter_count;
}

static void bench_fire(const char *name, double limit, int warm_ticks) {
    char path[64], what[96];
    snprintf(path, sizeof path, "behaviours/%s.lua", name);
    snprintf(what, sizeof what, "aim_shooter_fire, %s.lua%s", name,
             warm_ticks ? ", history full" : "");
    battle b;
    battle_open(&b, path, 1, warm_ticks ? 4 : 200);
    b.weaves = warm_ticks > 0;
    for (int i = 0; i < warm_ticks; i++) battle_frame(&b);
    report_time(what, in_floors(fire_batch, &b), "floors", limit);
    if (warm_ticks)
        report_time("aim_target_observe, with that learner", in_floors(observe_batch, &b), "floors",
                    0);
    battle_close(&b);
}

static double miss_floors(const aim_weapon *weapon) {
    battle b;
    battle_open(&b, "behaviours/near_miss.lua", 1, 50);
    battle_arm(&b, weapon);
    double floors = in_floors(fire_batch, &b);
    battle_close(&b);
    return floors;
}

/* The target runs at 300, round a circle, 384 away. */
static void bench_slow_misses(void) {
    aim_weapon bullet = aim_default_weapon(), lob = bullet, rocket = bullet, slow = bullet;
    bullet.speed = lob.speed = 700;
    lob.gravity.z = -600;
    aim_weapon high_lob = lob;
    high_lob.arc = AIM_ARC_HIGH;
    rocket.speed = 100;
    rocket.thrust = 900;
    rocket.top_speed = 800;
    slow.speed = 320;
    double plain = miss_floors(&bullet);
    report_time("A miss with a low lob, over one with a bullet", miss_floors(&lob) / plain, "times",
                5);
    report_time("  with a high lob", miss_floors(&high_lob) / plain, "times", 5);
    report_time("  with a rocket", miss_floors(&rocket) / plain, "times", 5);
    report_time("  with a shot that barely outruns the target", miss_floors(&slow) / plain, "times",
                5);
    slow.speed = 250;
    report_time("  with one that is slower than the target", miss_floors(&slow) / plain, "times",
                5);
}

void bench_calls(void) {
    battle b;
    battle_open(&b, "behaviours/lead.lua", 100, 0);
    report_time("aim_target_observe, no learner, no shots in flight", in_floors(observe_batch, &b),
                "floors", 2);
    battle_close(&b);
    battle_open(&b, "behaviours/warning_shot.lua", 1, 200);
    for (int i = 0; i < 60; i++) battle_frame(&b);
    report_time("aim_shooter_aim, warning_shot.lua", in_floors(preview_batch, &b), "floors", 0);
    battle_close(&b);
    bench_fire("lead", 15, 0);
    bench_fire("near_miss", 28, 0);
    bench_fire("accuracy", 32, 0);
    bench_slow_misses();
    bench_fire("learner", 1000, 60 * 60 * 20);
}
