/* The battle that the benchmarks measure. */
#include <stdlib.h>
#include <string.h>

#include "bench/bench.h"

enum { RANGE = 384, SHOT_SPEED = 700, RUN_SPEED = 300, RADIUS = 27, BEARINGS = 997 };

static aim_vec3 bearings[BEARINGS];

double draw(double low, double high) {
    static uint64_t seed = 1;
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(seed >> 11) * 0x1p-53;
}

aim_problem usual_problem(void) {
    aim_problem p = aim_default_problem();
    double bearing = draw(0, 2 * PI), heading = draw(0, 2 * PI), range = RANGE * draw(0.5, 1.5);
    double speed = SHOT_SPEED * draw(0.3, 0.6);
    p.weapon.speed = SHOT_SPEED;
    p.target.position = (aim_vec3){range * cos(bearing), range * sin(bearing), 0};
    p.target.velocity = (aim_vec3){speed * cos(heading), speed * sin(heading), 0};
    p.target.turn_rate = draw(-3, 3);
    return p;
}

static void *counted_resize(void *user, void *block, size_t old_size, size_t new_size) {
    battle *b = user;
    b->bytes += new_size - old_size;
    b->allocations += new_size > 0;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

static void stop_at_error(void *user, aim_log_level level, const char *message) {
    (void)user;
    if (level != AIM_LOG_ERROR) return;
    fprintf(stderr, "%s\n", message);
    exit(2);
}

static bool discard_recording(void *user, const void *bytes, size_t size) {
    (void)bytes;
    ((battle *)user)->recorded_bytes += size;
    return true;
}

void battle_open(battle *b, const char *script, int targets, int shooters) {
    battle_open_in(b, aim_default_world_def(), script, targets, shooters);
}

void battle_open_in(battle *b, aim_world_def def, const char *script, int targets, int shooters) {
    *b = (battle){
        .def = aim_default_shooter_def(), .target_count = targets, .shooter_count = shooters};
    for (int i = 0; i < BEARINGS; i++)
        bearings[i] = (aim_vec3){RANGE * cos(i * 2.4), RANGE * sin(i * 2.4), 0};
    def.allocator = (aim_allocator){counted_resize, b};
    def.user = b;
    def.log = stop_at_error;
    def.write_recording = discard_recording;
    b->world = aim_world_create(&def);
    b->def.behaviour = strchr(script, ' ') ? aim_behaviour_load_source(b->world, "bench.lua",
                                                                       script, strlen(script))
                                           : aim_behaviour_load(b->world, script);
    b->def.weapon.speed = SHOT_SPEED;
    aim_target_def target = aim_default_target_def();
    target.radius = RADIUS;
    target.max_speed = RUN_SPEED;
    for (int i = 0; i < targets; i++) {
        b->targets[i] = aim_target_create(b->world, &target);
        b->turn_rates[i] = 1 + (i % 7) / 3.0;
        b->places[i] = (aim_vec3){RANGE * (i % 10), RANGE * floor(i / 10.0), 0};
    }
    b->shooters = calloc((size_t)shooters + 1, sizeof *b->shooters);
    if (!b->shooters) exit(2);
    for (int i = 0; i < shooters; i++) b->shooters[i] = aim_shooter_create(b->world, &b->def);
}

void battle_close(battle *b) {
    aim_world_destroy(b->world);
    free(b->shooters);
}

void battle_move(battle *b) {
    b->tick++;
    for (int i = 0; i < b->target_count; i++) {
        if (b->weaves && draw(0, 40) < 1) b->turn_rates[i] = draw(-5, 5);
        b->headings[i] += b->turn_rates[i] / 60;
        b->places[i].x += RUN_SPEED * cos(b->headings[i]) / 60;
        b->places[i].y += RUN_SPEED * sin(b->headings[i]) / 60;
    }
}

void battle_observe(battle *b) {
    aim_world_tick(b->world, b->tick / 60.0);
    for (int i = 0; i < b->target_count; i++)
        aim_target_observe(b->world, b->targets[i], b->places[i]);
}

void battle_arm(battle *b, const aim_weapon *weapon) {
    b->def.weapon = *weapon;
    for (int i = 0; i < b->shooter_count; i++)
        aim_shooter_set_weapon(b->world, b->shooters[i], weapon);
}

/* The shooters' targets are scattered by a hash, so that most targets are shot at in each frame. */
static int target_of(const battle *b, int shooter) {
    return (int)((uint64_t)((uint32_t)shooter * 2654435761U) * (uint64_t)b->target_count >> 32);
}

static aim_vec3 place_of(const battle *b, int shooter, int target) {
    aim_vec3 at = b->places[target], away = bearings[shooter % BEARINGS];
    return (aim_vec3){at.x + away.x, at.y + away.y, 0};
}

aim_shot battle_fire(battle *b, int shooter) {
    int target = target_of(b, shooter);
    aim_pose pose = {.position = place_of(b, shooter, target)};
    return aim_shooter_fire(b->world, b->shooters[shooter], b->targets[target], pose);
}

int battle_act(battle *b, int shooter) {
    int target = target_of(b, shooter);
    aim_pose pose = {.position = place_of(b, shooter, target)};
    if (!b->chooses) pose.target = b->targets[target];
    return aim_shooter_act(b->world, b->shooters[shooter], pose).count;
}

/* The shooters wake over the first half second, so that every frame has its share of the shots. */
static void act_all(battle *b) {
    for (int n = 0; n < b->shooter_count; n++) {
        if (b->tick >= 30 || n % 30 < b->tick) b->acted_shots += (size_t)battle_act(b, n);
    }
}

double battle_frame(battle *b) {
    battle_move(b);
    double start = nanoseconds();
    battle_observe(b);
    if (b->acts) act_all(b);
    for (int n = b->tick % 30; !b->acts && n < b->shooter_count; n += 30) battle_fire(b, n);
#ifndef LAST_RELEASE
    if (b->flies && aim_world_fly(b->world).status != AIM_OK) exit(2);
#endif
    return nanoseconds() - start;
}
