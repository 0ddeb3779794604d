/* The cost of single calls on a world, and what a recording adds to them. */
#include <stdlib.h>

#include "bench/bench.h"

enum { RING = 360, SECOND = 60 };

static volatile double sink; /* Results go here, so that the compiler keeps the work. */

/* ---- Observing and firing ---- */

static double observe_batch(void *user) {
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

/* Times volleys in which every shooter fires once. Between them, and off the clock, the target runs
 * on until the shots have ended. */
static double fire_batch(void *user) {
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

static void bench_fire(const char *name, int warm_ticks) {
    char path[64], what[96];
    snprintf(path, sizeof path, "behaviours/%s.lua", name);
    snprintf(what, sizeof what, "aim_shooter_fire, %s.lua%s", name,
             warm_ticks ? ", history full" : "");
    battle b;
    battle_open(&b, path, 1, warm_ticks ? 4 : 200);
    b.weaves = warm_ticks > 0;
    for (int i = 0; i < warm_ticks; i++) battle_frame(&b);
    report(what, in_floors(fire_batch, &b), "floors");
    if (warm_ticks)
        report("aim_target_observe, with that learner", in_floors(observe_batch, &b), "floors");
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
    report("A miss by near_miss.lua, with a bullet", miss_floors(&bullet), "floors");
    report("  with a low lob", miss_floors(&lob), "floors");
    report("  with a high lob", miss_floors(&high_lob), "floors");
    report("  with a rocket", miss_floors(&rocket), "floors");
    report("  with a shot that barely outruns the target", miss_floors(&slow), "floors");
    slow.speed = 250;
    report("  with a shot that is slower than the target", miss_floors(&slow), "floors");
}

/* ---- Acting ---- */

/* Opens a battle whose shooters have each fired, and now wait for ever. */
static void open_waiting_battle(battle *b) {
    battle_open(b, "return {attack = function(self, gun) gun:fire():wait(1e6) end}", 1, 200);
    b->acts = b->chooses = true;
    for (int i = 0; i < 120; i++) battle_frame(b);
}

static double waiting_batch(void *user) {
    enum { TICKS = 10 };
    battle *b = user;
    aim_pose pose = {.position = {384, 0, 0}};
    double time = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        battle_move(b);
        battle_observe(b);
        double start = nanoseconds();
        for (int i = 0; i < b->shooter_count; i++) {
            if (aim_shooter_act(b->world, b->shooters[i], pose).phase != AIM_WAITING) exit(2);
        }
        time += nanoseconds() - start;
    }
    return time / (TICKS * b->shooter_count);
}

/* Times the call that fires the next ring. */
static double ring_batch(void *user) {
    for (battle *b = user;;) {
        battle_move(b);
        battle_observe(b);
        double start = nanoseconds();
        if (battle_act(b, 0) == RING) return (nanoseconds() - start) / RING;
    }
}

/* Times the calls of the shooters that are tracking, each of which previews its script's aim. */
static double tracking_batch(void *user) {
    battle *b = user;
    aim_pose pose = {.position = {384, 0, 0}};
    for (;;) {
        battle_move(b);
        battle_observe(b);
        int tracking = 0;
        double start = nanoseconds();
        for (int i = 0; i < b->shooter_count; i++)
            tracking += aim_shooter_act(b->world, b->shooters[i], pose).phase == AIM_TRACKING;
        if (tracking == b->shooter_count) return (nanoseconds() - start) / tracking;
    }
}

static void bench_acting(void) {
    static const char ring[] = "return {attack = function(self, gun) gun:fire(360):wait(1) end,\n"
                               "aim = function(self, shot) shot:heading(shot.pellet) end}";
    battle b;
    open_waiting_battle(&b);
    report("aim_shooter_act, waiting", in_floors(waiting_batch, &b), "floors");
    battle_close(&b);
    battle_open(&b, "behaviours/laser.lua", 1, 200);
    report("aim_shooter_act, tracking on laser.lua", in_floors(tracking_batch, &b), "floors");
    battle_close(&b);
    battle_open(&b, ring, 1, 1);
    report("aim_shooter_act, a ring of 360, for each pellet", in_floors(ring_batch, &b), "floors");
    battle_close(&b);
}

void bench_calls(void) {
    battle b;
    battle_open(&b, "behaviours/lead.lua", 100, 0);
    report("aim_target_observe, no learner, no shots in flight", in_floors(observe_batch, &b),
           "floors");
    battle_close(&b);
    battle_open(&b, "behaviours/warning_shot.lua", 1, 200);
    for (int i = 0; i < 60; i++) battle_frame(&b);
    report("aim_shooter_aim, warning_shot.lua", in_floors(preview_batch, &b), "floors");
    battle_close(&b);
    bench_fire("lead", 0);
    bench_fire("accuracy", 0);
    bench_slow_misses();
    bench_fire("learner", 60 * 60 * 20);
    bench_acting();
}

/* ---- A lone shot, as a game meets it ---- */

/* A level floor, under the target's feet. */
static double cast_at_floor(void *user, aim_vec3 from, aim_vec3 to) {
    static const double height = -27;
    ((battle *)user)->rays++;
    return from.z >= height && to.z < height ? (from.z - height) / (from.z - to.z) : 1;
}

/* Stands for the rest of a game's frame, which leaves none of aimkit in the caches. */
static void empty_the_caches(void) {
    enum { BYTES = 64 << 20, LINE = 64 };
    static volatile char memory[BYTES];
    for (size_t i = 0; i < BYTES; i += LINE) memory[i]++;
}

/* Each shot is timed alone, so the time that it takes to read the clock is taken off. */
void bench_lone_shot(void) {
    enum { SHOTS = 61 };
    double times[SHOTS];
    size_t aiming = 0, refereeing = 0;
    battle b;
    aim_world_def def = aim_default_world_def();
    def.ray_cast = cast_at_floor;
    battle_open_in(&b, def, "behaviours/lead.lua", 1, 1);
    for (int i = 0; i <= SHOTS; i++) {
        b.rays = 0;
        for (int tick = 0; tick < 2 * SECOND; tick++) {
            battle_move(&b);
            battle_observe(&b);
        }
        refereeing += b.rays;
        if (i == SHOTS) break;
        b.rays = 0;
        empty_the_caches();
        nanoseconds();
        double before = nanoseconds(), start = nanoseconds();
        sink = battle_fire(&b, 0).velocity.x;
        times[i] = nanoseconds() - start - (start - before);
        aiming += b.rays;
    }
    battle_close(&b);
    report("A lone shot on lead.lua, with cold caches", percentile(times, SHOTS, 0.5) / 1e3, "us");
    report("  rays to aim it", (double)aiming / SHOTS, "rays");
    report("  rays to referee it", (double)refereeing / SHOTS, "rays");
}

/* ---- Recording ---- */

/* Times a whole second, so that the average frame has its share of the shots and of the writes. */
static double frame_batch(void *user) {
    double time = 0;
    for (int i = 0; i < SECOND; i++) time += battle_frame(user);
    return time / SECOND;
}

static void report_both(const char *what, batch work, battle *b) {
    report(what, in_floors(work, b), "floors");
    if (aim_world_record(b->world, "bench.aimrec") != AIM_OK) exit(2);
    report("  while recording", in_floors(work, b), "floors");
}

/* The recorded bytes are discarded, so no disk is timed. */
void bench_recording(void) {
    battle b;
    battle_open(&b, "behaviours/lead.lua", 100, 0);
    report_both("aim_target_observe, not recording", observe_batch, &b);
    battle_close(&b);
    open_waiting_battle(&b);
    report_both("aim_shooter_act, waiting, not recording", waiting_batch, &b);
    battle_close(&b);
    battle_open(&b, "behaviours/lead.lua", 1, 200);
    report_both("aim_shooter_fire, lead.lua, not recording", fire_batch, &b);
    battle_close(&b);
    battle_open(&b, "behaviours/grunt.lua", 4, 20);
    b.acts = b.chooses = true;
    report_both("A frame of 4 players and 20 enemies on grunt.lua", frame_batch, &b);
    size_t before = b.recorded_bytes;
    for (int i = 0; i < SECOND; i++) frame_batch(&b);
    report("  a minute of its recording", (double)(b.recorded_bytes - before) / 1024, "KB");
    battle_close(&b);
}
