/* A game with walls, in Doom's units. It knows nothing of how a replay judges. */
#include "replay/walled_game.h"

#include "support/random_defs.h"
#include "support/rig.h"

#define CELL 64.0
#define RADIUS 27.0
#define SPEED 700.0
#define LIFE 1.2
#define TELEPORT 2100.0

enum { SHOOTERS = 4, MOST_SHOTS = 64, TICKS_BETWEEN_SHOTS = 4, SUBSTEPS = 8 };

static bool *cell_at(const walled_level *level, aim_vec3 at) {
    int x = (int)ak_clamp((at.x - level->corner.x) / CELL, 0, WALL_GRID - 1);
    int y = (int)ak_clamp((at.y - level->corner.y) / CELL, 0, WALL_GRID - 1);
    return (bool *)&level->solid[x][y];
}

void walled_level_build(walled_level *level, const trace *route, bool corridors) {
    uint64_t dice = route->count;
    *level = (walled_level){
        route,
        ak_sub(route->rows[0].position, ak_vec(CELL * WALL_GRID / 2, CELL * WALL_GRID / 2, 0)),
        .has_corridors = corridors};
    for (int i = 0; i < WALL_GRID * WALL_GRID; i++)
        level->solid[i / WALL_GRID][i % WALL_GRID] = chance(&dice, corridors ? 0.7 : 0.05);
    for (size_t row = 0; corridors && row < route->count; row++) {
        for (int corner = 0; corner < 4; corner++)
            *cell_at(level, ak_add(route->rows[row].position,
                                   ak_vec(corner & 1 ? 16 : -16, corner & 2 ? 16 : -16, 0))) =
                false;
    }
}

static double cast_ray(void *user, aim_vec3 from, aim_vec3 to) {
    int steps = (int)ak_min(ceil(hypot(to.x - from.x, to.y - from.y) / 4), 1000);
    for (int i = 1; i <= steps; i++) {
        if (*cell_at(user, ak_lerp(from, to, (double)i / steps))) return (i - 0.5) / steps;
    }
    return 1;
}

typedef struct bullet {
    uint64_t id; /* 0 once the bullet has ended. */
    aim_vec3 at, velocity;
    double age, closest;
} bullet;

typedef struct game {
    const walled_level *level;
    aim_world *world;
    aim_target player;
    aim_shooter shooters[SHOOTERS];
    bullet bullets[MOST_SHOTS];
    int fired;
    uint64_t dice;
    score *total;
} game;

static void fly(game *g, bullet *b, aim_vec3 from, aim_vec3 to, double seconds) {
    for (int i = 1; b->id && i <= SUBSTEPS; i++) {
        b->at = ak_along(b->at, b->velocity, seconds / SUBSTEPS);
        b->age += seconds / SUBSTEPS;
        b->closest =
            ak_min(b->closest, ak_distance(b->at, ak_lerp(from, to, (double)i / SUBSTEPS)));
        bool hit = b->closest <= RADIUS;
        if (!hit && b->age < LIFE && !*cell_at(g->level, b->at)) continue;
        aim_shot_report(g->world, b->id, hit ? AIM_HIT : AIM_MISS,
                        ak_max(b->closest / RADIUS - 1, 0));
        g->total->scored++;
        g->total->hits += hit;
        b->id = 0;
    }
}

/* Fires from a random place in sight of the player, if a few tries find such a place. */
static void shoot(game *g, aim_vec3 player) {
    const trace *route = g->level->route;
    for (int tries = 0; tries < 40; tries++) {
        double angle = uniform(&g->dice, 0, 2 * PI);
        aim_vec3 from = g->level->has_corridors
                            ? route->rows[roll(&g->dice, (int)route->count)].position
                            : ak_add(player, ak_vec(384 * cos(angle), 384 * sin(angle), 0));
        double range = ak_distance(from, player);
        if (range < 150 || range > 600 || cast_ray((void *)g->level, from, player) < 1) continue;
        aim_shot shot = aim_shooter_fire(g->world, g->shooters[g->fired % SHOOTERS], g->player,
                                         (aim_pose){.position = from});
        g->bullets[g->fired++ % MOST_SHOTS] =
            (bullet){shot.id, shot.origin, shot.velocity, 0, AIM_HUGE};
        return;
    }
}

static void open_game(game *g, const char *behaviour) {
    aim_world_def def = aim_default_world_def();
    def.user = (void *)g->level;
    def.ray_cast = cast_ray;
    g->world = aim_world_create(&def);
    aim_target_def body = aim_default_target_def();
    body.radius = RADIUS;
    body.teleport_speed = TELEPORT;
    g->player = aim_target_create(g->world, &body);
    aim_shooter_def enemy = aim_default_shooter_def();
    enemy.behaviour = aim_behaviour_load(g->world, behaviour);
    enemy.weapon.speed = SPEED;
    enemy.weapon.lifetime = LIFE;
    enemy.host_referees = true;
    for (int i = 0; i < SHOOTERS; i++) g->shooters[i] = aim_shooter_create(g->world, &enemy);
    assert_null(aim_behaviour_error(g->world, enemy.behaviour));
}

void walled_game_play(const walled_level *level, const char *behaviour, const char *recording,
                      score *total) {
    game g = {level, .dice = 1, .total = total};
    open_game(&g, behaviour);
    if (recording) assert_int_equal(aim_world_record(g.world, recording), AIM_OK);
    for (size_t row = 1; row < level->route->count; row++) {
        const trace_row *now = &level->route->rows[row], *last = now - 1;
        double seconds = now->time - last->time;
        bool jumped = ak_distance(last->position, now->position) > TELEPORT * seconds;
        aim_world_tick(g.world, now->time);
        aim_target_observe(g.world, g.player, now->position);
        for (int i = 0; i < MOST_SHOTS; i++)
            fly(&g, &g.bullets[i], (jumped ? now : last)->position, now->position, seconds);
        if (row % TICKS_BETWEEN_SHOTS == 0) shoot(&g, now->position);
    }
    aim_world_destroy(g.world);
}
