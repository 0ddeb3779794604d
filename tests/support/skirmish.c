/* A small game that flies its shots by small steps, with none of the library's formulas. */
#include "support/skirmish.h"

#include "support/geometry.h"

enum { PLAYERS = 4, GUNNERS = 4, MOB = 20, MOST_ACTORS = 28, MOST_BULLETS = 256, BLOCKS = 6 };

static const double field = 20, radius = 0.5, height = 1.8, run_speed = 5, full_health = 300;
static const aim_vec3 hull = {1.5, 0.5, 0.9};

/* Blocks stand on the floor. Each has a centre in x and y, and half its size. */
static const struct {
    double x, y, half_x, half_y, height;
} blocks[BLOCKS] = {{-8, -7, 1, 3, 4}, {7, 8, 3, 1, 4},      {0, 0, 1.5, 1.5, 4},
                    {9, -8, 1, 1, 4},  {-9, 8, 3, 0.5, 1.1}, {0, -12, 3, 0.5, 4}};

typedef struct actor {
    aim_target target;
    aim_vec3 was, at, forward;
    double heading, turn, speed, health, back_at;
    bool dead, is_box;
} actor;

typedef struct bullet {
    uint64_t id;
    aim_vec3 at, velocity;
    int gunner, player;
    double age, due;
    bool is_void;
    uint32_t inside; /* A bit for each actor that it started in, and has yet to leave. */
} bullet;

/* The actors are the players, then the gunners, then the mob. */
typedef struct game {
    skirmish def;
    skirmish_result result;
    aim_world *world;
    aim_weapon weapon; /* In metres. */
    aim_shooter gunners[GUNNERS];
    actor actors[MOST_ACTORS];
    bullet bullets[MOST_BULLETS];
    int actor_count, bullet_count, triggers;
    double now, fires_at[GUNNERS];
} game;

/* ---- The level ---- */

static aim_vec3 to_world(const game *g, aim_vec3 v) {
    return ak_scale(g->def.y_up ? ak_vec(v.x, v.z, -v.y) : v, g->def.unit);
}

static aim_vec3 from_world(const game *g, aim_vec3 v) {
    return ak_scale(g->def.y_up ? ak_vec(v.x, -v.z, v.y) : v, 1 / g->def.unit);
}

static bool is_near_wall(const game *g, aim_vec3 p, double margin) {
    if (!g->def.walls) return false;
    if (fabs(p.x) + margin > field || fabs(p.y) + margin > field) return true;
    for (int i = 0; i < BLOCKS; i++) {
        if (fabs(p.x - blocks[i].x) < blocks[i].half_x + margin &&
            fabs(p.y - blocks[i].y) < blocks[i].half_y + margin)
            return true;
    }
    return false;
}

/* Narrows the shares of a line to those between two planes. */
static void clip(double from, double to, double low, double high, double shares[2]) {
    double a = (low - from) / (to - from), b = (high - from) / (to - from);
    shares[0] = ak_max(shares[0], ak_min(a, b));
    shares[1] = ak_min(shares[1], ak_max(a, b));
}

static double clear_share(aim_vec3 from, aim_vec3 to) {
    double room[2] = {0, 1};
    clip(from.x, to.x, -field, field, room);
    clip(from.y, to.y, -field, field, room);
    clip(from.z, to.z, 0, INFINITY, room);
    double clear = room[0] > 0 ? 0 : ak_max(room[1], 0);
    for (int i = 0; i < BLOCKS; i++) {
        double in[2] = {0, clear};
        clip(from.x - blocks[i].x, to.x - blocks[i].x, -blocks[i].half_x, blocks[i].half_x, in);
        clip(from.y - blocks[i].y, to.y - blocks[i].y, -blocks[i].half_y, blocks[i].half_y, in);
        clip(from.z, to.z, -1, blocks[i].height, in);
        if (in[0] < in[1]) clear = in[0];
    }
    return clear;
}

static double cast_ray(void *user, aim_vec3 from, aim_vec3 to) {
    return clear_share(from_world(user, from), from_world(user, to));
}

static bool is_open(const game *g, aim_vec3 from, aim_vec3 to) {
    return !g->def.walls || clear_share(from, to) == 1;
}

/* ---- Actors ---- */

static void create_target(game *g, actor *a) {
    aim_target_def def = aim_default_target_def();
    def.radius = radius * g->def.unit;
    def.height = height * g->def.unit;
    def.max_speed = run_speed * g->def.unit;
    def.team = a >= g->actors + PLAYERS;
    if (a->is_box) def.box = ak_scale(hull, g->def.unit);
    a->target = aim_target_create(g->world, &def);
}

static void spawn_actor(game *g, actor *a) {
    do {
        a->at = uniform_vec(&g->def.seed, field - 3);
        a->at.z = height / 2;
    } while (is_near_wall(g, a->at, 2));
    a->was = a->at;
    a->heading = uniform(&g->def.seed, 0, 2 * PI);
    a->health = full_health;
    a->dead = false;
    if (!a->target.id) create_target(g, a);
    aim_target_jump(g->world, a->target);
}

/* An actor changes its turn about once a second, and turns on the spot when it meets a wall. */
static void move_actor(game *g, actor *a, double step) {
    if (a->dead && g->now >= a->back_at) spawn_actor(g, a);
    if (uniform(&g->def.seed, 0, 1) < step) a->turn = uniform(&g->def.seed, -1.5, 1.5);
    a->heading += a->turn * step;
    a->forward = ak_vec(cos(a->heading), sin(a->heading), 0);
    aim_vec3 next = ak_along(a->at, a->forward, a->speed * step);
    bool blocked = is_near_wall(g, next, a->is_box ? 1.6 : radius) ||
                   ak_max(fabs(next.x), fabs(next.y)) > field - 1;
    a->was = a->at;
    if (blocked) a->heading += 8 * step;
    if (!blocked) a->at = next;
}

static void bury_the_dead(game *g) {
    for (int i = 0; i < PLAYERS; i++) {
        actor *a = &g->actors[i];
        if (g->def.deaths == NOBODY_DIES || a->dead || a->health > 0) continue;
        a->dead = true;
        a->back_at = g->now + 1;
        g->result.deaths++;
        for (bullet *b = g->bullets; b < g->bullets + g->bullet_count; b++) {
            if (b->player != i || b->is_void) continue;
            b->is_void = true;
            g->result.wasted += b->age < b->due;
            if (g->def.host_referees && b->age >= b->due)
                aim_shot_report(g->world, b->id, AIM_MISS, 0);
        }
        if (g->def.deaths == DEAD_LEAVE) aim_target_leave(g->world, a->target);
        if (g->def.deaths != DEAD_ARE_DESTROYED) continue;
        aim_target_destroy(g->world, a->target);
        a->target.id = 0;
    }
}

static void observe_actors(game *g) {
    for (const actor *a = g->actors; a < g->actors + g->actor_count; a++) {
        if (a->dead) continue;
        aim_target_observe(g->world, a->target, to_world(g, a->at));
    }
}

/* ---- Hit detection ---- */

/* The distance from a point to an actor's surface, at a share of the way through this tick. */
static double air_to(const actor *a, aim_vec3 point, double share) {
    aim_vec3 p = ak_sub(point, ak_lerp(a->was, a->at, share));
    if (!a->is_box)
        return ak_length(ak_vec(p.x, p.y, ak_max(fabs(p.z) - height / 2 + radius, 0))) - radius;
    double along = ak_dot(p, a->forward), across = p.y * a->forward.x - p.x * a->forward.y;
    return ak_length(ak_vec(ak_max(fabs(along) - hull.x, 0), ak_max(fabs(across) - hull.y, 0),
                            ak_max(fabs(p.z) - hull.z, 0)));
}

static void burst(game *g, const bullet *b, int touched, double share) {
    double own = 0;
    for (int i = 0; i < g->actor_count; i++) {
        actor *a = &g->actors[i];
        double part = i == touched, air = ak_max(air_to(a, b->at, share), 0);
        if (a->dead) continue;
        if (i != touched && air < g->weapon.blast && is_open(g, b->at, a->at))
            part = 1 - air / g->weapon.blast;
        a->health -= part * g->weapon.damage;
        g->result.damage_to_all += part * g->weapon.damage;
        if (i == b->player && !b->is_void) own = part * g->weapon.damage;
    }
    g->result.hits += own > 0;
    g->result.damage += own;
    if (g->def.host_referees && !b->is_void)
        aim_shot_report_damage(g->world, b->id, touched == b->player, own);
}

/* Returns the first of these actors that the bullet touches, or -1. */
static int touched_by(const game *g, bullet *b, const int *near, int count, double share) {
    for (int n = 0; n < count; n++) {
        int i = near[n];
        if (air_to(&g->actors[i], b->at, share) > g->weapon.radius) {
            b->inside &= ~(1U << i);
        } else if (!(b->inside >> i & 1)) {
            return i;
        }
    }
    return -1;
}

/* Flies a bullet through this tick, a centimetre at a time. Returns false if it has stopped. */
static bool fly_bullet(game *g, bullet *b, double seconds) {
    double length = ak_length(b->velocity) * seconds;
    int near[MOST_ACTORS], count = 0, steps = 1 + (int)(length / 0.01);
    for (int i = 0; i < g->actor_count; i++) {
        if (!g->actors[i].dead && i != PLAYERS + b->gunner &&
            air_to(&g->actors[i], b->at, 0) < length + run_speed * seconds + radius)
            near[count++] = i;
    }
    if (count == 0 && is_open(g, b->at, ak_along(b->at, b->velocity, seconds))) steps = 1;
    for (int n = 1; n <= steps; n++) {
        double share = (double)n / steps;
        aim_vec3 next = ak_along(b->at, b->velocity, seconds / steps);
        bool is_walled = !is_open(g, b->at, next);
        if (!is_walled) b->at = next;
        b->age += seconds / steps;
        int touched = touched_by(g, b, near, count, share);
        if (touched < 0 && !is_walled && b->age < g->weapon.lifetime - 1e-9) continue;
        burst(g, b, touched, share);
        return false;
    }
    return true;
}

static void fly_bullets(game *g, double seconds) {
    int kept = 0;
    for (int i = 0; i < g->bullet_count; i++) {
        if (fly_bullet(g, &g->bullets[i], seconds)) g->bullets[kept++] = g->bullets[i];
    }
    g->bullet_count = kept;
}

/* ---- Gunners ---- */

/* A gunner keeps to its own player if it can see that one, and otherwise takes the next. */
static void pull_trigger(game *g, int gunner) {
    aim_vec3 muzzle = ak_add(g->actors[PLAYERS + gunner].at, ak_vec(0, 0, 0.5));
    for (int n = 0; n < PLAYERS; n++) {
        int player = (gunner + n) % PLAYERS;
        const actor *a = &g->actors[player];
        if (a->dead || !is_open(g, muzzle, a->at) || ak_distance(muzzle, a->at) < 6) continue;
        aim_shot shot = aim_shooter_fire(g->world, g->gunners[gunner], a->target,
                                         (aim_pose){.position = to_world(g, muzzle)});
        g->triggers++;
        if (!shot.fire) return;
        bullet b = {shot.id, from_world(g, shot.origin), from_world(g, shot.velocity), gunner,
                    player,  .due = shot.flight_time};
        for (int i = 0; i < g->actor_count; i++)
            b.inside |= (uint32_t)(air_to(&g->actors[i], b.at, 1) <= g->weapon.radius) << i;
        assert_true(g->bullet_count < MOST_BULLETS);
        g->bullets[g->bullet_count++] = b;
        g->result.fired++;
        return;
    }
}

static void create_gunners(game *g) {
    const char *script = g->def.script;
    aim_shooter_def def = aim_default_shooter_def();
    def.behaviour = strchr(script, ' ') ? aim_behaviour_load_source(g->world, "skirmish.lua",
                                                                    script, strlen(script))
                                        : aim_behaviour_load(g->world, script);
    def.host_referees = g->def.host_referees;
    def.weapon.speed = g->def.rockets ? 20 : 40;
    def.weapon.blast = g->def.rockets ? 3 : 0;
    def.weapon.damage = g->def.rockets ? 100 : 60;
    def.weapon.lifetime = 3;
    g->weapon = def.weapon;
    def.weapon.speed *= g->def.unit;
    def.weapon.blast *= g->def.unit;
    for (int i = 0; i < GUNNERS; i++) {
        def.body = g->actors[PLAYERS + i].target;
        g->gunners[i] = aim_shooter_create(g->world, &def);
        g->fires_at[i] = 0.5;
    }
}

/* ---- The game ---- */

static void fail_at_error(void *user, aim_log_level level, const char *message) {
    (void)user;
    if (level == AIM_LOG_ERROR) fail_msg("%s", message);
}

static void open_game(game *g) {
    aim_world_def def = aim_default_world_def();
    def.seed = g->def.seed;
    def.user = g;
    def.log = fail_at_error;
    def.flies_shots = g->def.flies_shots;
    if (g->def.y_up) def.up = ak_vec(0, 1, 0);
    if (g->def.walls) def.ray_cast = cast_ray;
    g->world = aim_world_create(&def);
    if (g->def.recording) assert_int_equal(aim_world_record(g->world, g->def.recording), AIM_OK);
    g->actor_count = PLAYERS + GUNNERS + (g->def.mob ? MOB : 0);
    for (int i = 0; i < g->actor_count; i++) {
        g->actors[i].is_box = g->def.boxes && i < PLAYERS;
        g->actors[i].speed = i < PLAYERS ? run_speed : 2;
        spawn_actor(g, &g->actors[i]);
    }
    create_gunners(g);
}

/* As in most games, a player who dies is not observed on that tick. With flies_shots the world
 * must see the player first, since aim_world_fly stands for the game's own hit detection. */
static void play_tick(game *g, double step) {
    aim_world_tick(g->world, g->now);
    for (actor *a = g->actors; a < g->actors + g->actor_count; a++) {
        move_actor(g, a, step);
        if (a->is_box && !a->dead) aim_target_orient(g->world, a->target, to_world(g, a->forward));
    }
    fly_bullets(g, step);
    if (!g->def.flies_shots) bury_the_dead(g);
    observe_actors(g);
    for (int i = 0; i < GUNNERS; i++) {
        if (g->now < g->fires_at[i] || g->triggers >= g->def.shots) continue;
        g->fires_at[i] = g->now + uniform(&g->def.seed, 0.2, 0.4);
        pull_trigger(g, i);
    }
    if (!g->def.flies_shots) return;
    aim_flights air = aim_world_fly(g->world);
    for (int i = 0; i < air.impact_count; i++) g->result.impact_damage += air.impacts[i].damage;
    bury_the_dead(g);
}

skirmish_result play_skirmish(skirmish def) {
    if (def.shots == 0) def.shots = 2000;
    if (def.rate == 0) def.rate = 60;
    if (def.unit == 0) def.unit = 1;
    game g = {.def = def};
    open_game(&g);
    for (int tick = 0; g.triggers < def.shots || g.bullet_count > 0; tick++) {
        g.now = tick / def.rate;
        play_tick(&g, 1 / def.rate);
    }
    for (int i = 0; i < GUNNERS; i++) {
        aim_stats stats = aim_shooter_stats(g.world, g.gunners[i]);
        g.result.world.fired += stats.fired;
        g.result.world.hits += stats.hits;
        g.result.world.misses += stats.misses;
        g.result.world.in_flight += stats.in_flight;
        g.result.world.damage += stats.damage;
    }
    aim_world_destroy(g.world);
    return g.result;
}
