/* The fight. It moves in integers, so that no compiler flag or libm can change its inputs. */
#include "fight.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "aimkit.h"

enum { RATE = 32, UNIT = 256, WALL = 700, MOST_BEHAVIOURS = 64, EACH = 3, WEAPONS = 8 };
enum { CIRCLER, WEAVER, FLIER, NETWORKED, TARGETS };

typedef struct body {
    int64_t at[3], step[3]; /* In 1/UNIT of a length. */
    aim_target target;
} body;

typedef struct fight {
    fight_def def;
    aim_world *world;
    body bodies[TARGETS];
    aim_behaviour behaviours[MOST_BEHAVIOURS];
    aim_shooter shooters[MOST_BEHAVIOURS * EACH];
    uint64_t dice, hash;
    bool flies_shots; /* The world flies the shots of the second half. */
} fight;

static void fail(const char *why) {
    fprintf(stderr, "fight: %s\n", why);
    exit(1);
}

static void fail_on_error(void *user, aim_log_level level, const char *message) {
    (void)user;
    if (level == AIM_LOG_ERROR) fail(message);
}

/* From -reach to reach, by Knuth's MMIX generator. */
static int64_t roll(fight *f, int64_t reach) {
    f->dice = f->dice * 6364136223846793005u + 1442695040888963407u;
    return (int64_t)(f->dice >> 33) % (2 * reach + 1) - reach;
}

/* FNV-1a, lowest byte first on every machine. */
static void mix(fight *f, uint64_t word) {
    for (int shift = 0; shift < 64; shift += 8) {
        f->hash = (f->hash ^ ((word >> shift) & 0xff)) * 1099511628211u;
    }
}

static void mix_number(fight *f, double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    mix(f, bits);
}

static void mix_shot(fight *f, aim_shot shot) {
    const aim_vec3 vectors[] = {shot.velocity, shot.direction, shot.origin, shot.point};
    for (int i = 0; i < 4; i++) {
        mix_number(f, vectors[i].x);
        mix_number(f, vectors[i].y);
        mix_number(f, vectors[i].z);
    }
    mix_number(f, shot.flight_time);
    mix(f, (uint64_t)shot.status * 2 + shot.fire);
}

static aim_vec3 vector_of(const int64_t v[3], int64_t scale) {
    return (aim_vec3){(double)(v[0] * scale) / UNIT, (double)(v[1] * scale) / UNIT,
                      (double)(v[2] * scale) / UNIT};
}

/* Two walls, at x = -WALL and x = WALL. */
static double cast_ray(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user;
    if (from.x < WALL && to.x > WALL) return (WALL - from.x) / (to.x - from.x);
    if (from.x > -WALL && to.x < -WALL) return (-WALL - from.x) / (to.x - from.x);
    return 1;
}

static aim_weapon weapon_of(int kind) {
    const aim_vec3 none = {0, 0, 0}, down = {0, 0, -400};
    aim_weapon w = aim_default_weapon();
    w.lifetime = 5;
    w.damage = 1.0 / 512; /* Health is at most 1, and a tower spares a target that is doomed. */
    w.gravity = kind >= 4 ? down : none;
    if (kind == 0) w.speed = 700;
    if (kind == 1) w.hitscan = true;
    if (kind == 2) w.speed = 450, w.windup = 0.25, w.muzzle = 20, w.inherit = 0.5;
    if (kind == 3) w.speed = 100, w.thrust = 900, w.top_speed = 800, w.radius = 8;
    if (kind == 4) w.speed = 750, w.arc = AIM_ARC_HIGH;
    if (kind == 5) w.speed = 900, w.integrator = AIM_SEMI_IMPLICIT_EULER, w.step = 1.0 / RATE;
    if (kind == 6) w.apex = 300;
    if (kind == 7) w.flight_time = 1.25;
    if (kind == 3 || kind == 6) w.blast = 60, w.bursts_at_aim = kind == 6;
    return w;
}

static void open_world(fight *f) {
    aim_world_def def = aim_default_world_def();
    def.seed = f->def.seed;
    def.log = fail_on_error;
    def.ray_cast = cast_ray;
    def.flies_shots = f->flies_shots;
    f->world = aim_world_create(&def);
    for (int i = 0; i < f->def.behaviour_count; i++) {
        f->behaviours[i] = aim_behaviour_load(f->world, f->def.behaviours[i]);
    }
}

static void create_cast(fight *f) {
    for (int i = 0; i < TARGETS; i++) {
        aim_target_def def = aim_default_target_def();
        def.radius = 16 + 2 * i;
        def.max_speed = i == WEAVER ? 900 : 400;
        if (i == CIRCLER) def.box = aim_vec(30, 12, 16);
        def.flies = i == FLIER;
        if (i == WEAVER) def.half_life = 0.0625;
        f->bodies[i] = (body){.step = {(int64_t)6 * UNIT, (int64_t)i * UNIT, 0},
                              .target = aim_target_create(f->world, &def)};
    }
    for (int i = 0; i < f->def.behaviour_count * EACH; i++) {
        aim_shooter_def def = aim_default_shooter_def();
        def.behaviour = f->behaviours[i / EACH];
        def.weapon = weapon_of(i % WEAPONS);
        if (i % 5 == 0) def.turret.yaw.rate = 3;
        f->shooters[i] = aim_shooter_create(f->world, &def);
    }
}

/* Minsky's circle: it turns the step by about 1/parts of a radian. */
static void turn(body *b, int from, int to, int64_t parts) {
    b->step[from] -= b->step[to] / parts;
    b->step[to] += b->step[from] / parts;
}

static void move(fight *f, int kind, int tick) {
    body *b = &f->bodies[kind];
    if (kind == CIRCLER) turn(b, 0, 1, 24);
    if (kind == WEAVER && tick % 20 == 0) b->step[1] = (int64_t)(tick % 40 ? -7 : 7) * UNIT;
    if (kind == FLIER) turn(b, 0, 1, 40), turn(b, 1, 2, 30);
    if (kind == NETWORKED && roll(f, 12) == 0) b->step[tick % 2] = roll(f, (int64_t)8 * UNIT);
    for (int axis = 0; axis < 3; axis++) {
        bool outward = b->at[axis] * b->step[axis] > 0;
        if (outward && llabs(b->at[axis]) > (int64_t)(WALL - 40) * UNIT) b->step[axis] *= -1;
        bool dashes = kind == WEAVER && tick % 80 >= 45 && tick % 80 < 51;
        b->at[axis] += b->step[axis] * (dashes ? 3 : 1);
    }
    if (kind == NETWORKED && tick % 500 == 499) b->at[0] = roll(f, (int64_t)500 * UNIT);
}

static void observe(fight *f, int kind, int tick) {
    body *b = &f->bodies[kind];
    int64_t seen[3] = {b->at[0], b->at[1], b->at[2]};
    if (kind == NETWORKED) {
        if (roll(f, 2) == 0) return;
        seen[0] += roll(f, UNIT);
        seen[1] += roll(f, UNIT);
    }
    aim_vec3 velocity = vector_of(b->step, RATE);
    if (kind == CIRCLER) aim_target_orient(f->world, b->target, velocity);
    aim_target_observe_at(f->world, b->target, (double)tick / RATE, vector_of(seen, 1),
                          kind == FLIER && tick % 512 > 256 ? &velocity : NULL);
    aim_target_set_number(f->world, b->target, "health", (double)(511 - tick % 512) / 512);
}

static void fire(fight *f, int i, int tick) {
    aim_shooter shooter = f->shooters[i];
    aim_target target = f->bodies[(i + tick / (20 * RATE)) % TARGETS].target;
    aim_pose pose = {.position = {i * 137 % 1200 - 600, i * 251 % 1400 - 700, i % 3 * 16},
                     .velocity = {i % 5 * 20, -30, 0},
                     .hidden = (tick / RATE + i) % 11 > 8,
                     .pellets = i % EACH == 2 ? 3 : 1};
    aim_shooter_set_number(f->world, shooter, "health", (double)(1023 - tick % 1024) / 1024);
    for (pose.pellet = 1; pose.pellet <= pose.pellets; pose.pellet++) {
        if (i % 7 == 0) mix_shot(f, aim_shooter_aim(f->world, shooter, target, pose));
        mix_shot(f, aim_shooter_fire(f->world, shooter, target, pose));
    }
}

static void act(fight *f, int i, int tick) {
    aim_pose pose = {.position = {i * 137 % 1200 - 600, i * 251 % 1400 - 700, 16},
                     .hidden = (tick / RATE + i) % 11 > 8};
    aim_action action = aim_shooter_act(f->world, f->shooters[i], pose);
    for (int n = 0; n < action.count; n++) mix_shot(f, action.shots[n]);
    mix_number(f, action.direction.x);
    mix_number(f, action.next_in);
    mix_number(f, action.beam_end.x + action.beam_damage);
}

static void fly(fight *f) {
    aim_flights air = aim_world_fly(f->world);
    mix(f, (uint64_t)air.projectile_count);
    for (int i = 0; i < air.impact_count; i++) {
        mix_number(f, air.impacts[i].position.x);
        mix_number(f, air.impacts[i].damage);
    }
}

static void save_and_restore(fight *f) {
    size_t size = 0;
    aim_world_save(f->world, NULL, 0, &size);
    unsigned char *save = size > 0 ? malloc(size) : NULL;
    if (!save || aim_world_save(f->world, save, size, &size) != AIM_OK) fail("cannot save");
    for (size_t i = 0; i < size; i++) mix(f, save[i]);
    if (f->def.exchange) f->def.exchange(save, size);
    aim_world_destroy(f->world);
    f->flies_shots = true;
    open_world(f);
    if (aim_world_restore(f->world, save, size) != AIM_OK) fail("cannot restore");
    free(save);
}

static void mix_scores(fight *f) {
    uint64_t hits = 0;
    for (int i = 0; i < f->def.behaviour_count * EACH; i++) {
        aim_stats stats = aim_shooter_stats(f->world, f->shooters[i]);
        if (stats.fired == 0) fail("a shooter never fired");
        mix(f, stats.hits);
        mix(f, stats.misses);
        hits += stats.hits;
    }
    if (hits == 0) fail("nothing was hit");
}

uint64_t fight_run(fight_def def) {
    if (def.behaviour_count > MOST_BEHAVIOURS) fail("too many behaviours");
    fight f = {.def = def, .dice = def.seed, .hash = 14695981039346656037u};
    open_world(&f);
    create_cast(&f);
    for (int tick = 0; tick < def.seconds * RATE; tick++) {
        if (tick == def.seconds * RATE / 2) save_and_restore(&f);
        aim_world_tick(f.world, (double)tick / RATE);
        aim_world_set_number(f.world, "difficulty", (double)(tick % 4096) / 4096);
        for (int kind = 0; kind < TARGETS; kind++) {
            move(&f, kind, tick);
            observe(&f, kind, tick);
        }
        for (int i = 0; tick > RATE && i < def.behaviour_count * EACH; i++) {
            if (i % EACH == 1) act(&f, i, tick);
            if (i % EACH != 1 && (tick + i) % (RATE - i % 9) == 0) fire(&f, i, tick);
        }
        if (f.flies_shots) fly(&f);
    }
    mix_scores(&f);
    aim_world_destroy(f.world);
    return f.hash;
}
