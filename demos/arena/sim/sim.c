/* Sets up a world for a scene, and steps it. */
#include "sim.h"

#include <stdlib.h>

#define HEALING 0.05 /* Of full health, a second. */

static double cast_ray(void *user, Vec from, Vec to) {
    const Sim *sim = user;
    return field_cast(&sim->scene.walls, from, to);
}

/* A preview runs the script every frame, which would drown the prints of real shots. */
static void pass_log(void *user, aim_log_level level, const char *message) {
    const Sim *sim = user;
    if (sim->hooks.log && !(sim->previewing && level == AIM_LOG_PRINT))
        sim->hooks.log(sim->hooks.user, level, message);
}

static ptrdiff_t pass_read(void *user, const char *path, char *buffer, size_t capacity) {
    const Sim *sim = user;
    return sim->hooks.read_file(sim->hooks.user, path, buffer, capacity);
}

static aim_world *create_world(Sim *sim) {
    aim_world_def def = aim_default_world_def();
    def.user = sim;
    def.log = pass_log;
    if (sim->hooks.read_file) def.read_file = pass_read;
    if (sim->scene.walls.count > 0) def.ray_cast = cast_ray;
    return aim_world_create(&def);
}

static void clear_trail(Sim *sim) {
    for (int i = 0; i < TRAIL_STEPS; i++) sim->trail[i] = sim->player.position;
}

static void create_player(Sim *sim) {
    const Scene *scene = &sim->scene;
    Vec start = field_confine(&scene->walls, scene->start, PLAYER_RADIUS);
    sim->player = (Player){.position = start,
                           .previous = start,
                           .health = 1,
                           .movement = scene->movement,
                           .pilot = scene->pilot};
    sim->hit_at = -INFINITY;
    clear_trail(sim);

    aim_target_def def = aim_default_target_def();
    def.radius = PLAYER_RADIUS;
    def.max_speed = PLAYER_SPEED;
    sim->target = aim_target_create(sim->world, &def);
    aim_world_tick(sim->world, 0);
    aim_target_observe(sim->world, sim->target, start);
    aim_target_set_number(sim->world, sim->target, "health", 1);
}

Sim *sim_create(const Scene *scene, SimHooks hooks) {
    Sim *sim = calloc(1, sizeof *sim);
    if (!sim) return NULL;
    sim->scene = *scene;
    sim->scene.turret_count = 0;
    sim->hooks = hooks;
    sim->world = create_world(sim);
    if (!sim->world) {
        free(sim);
        return NULL;
    }
    create_player(sim);
    for (int i = 0; i < scene->turret_count; i++) turret_add(sim, &scene->turrets[i]);
    return sim;
}

void sim_destroy(Sim *sim) {
    if (sim) aim_world_destroy(sim->world);
    free(sim);
}

double sim_time(const Sim *sim) {
    return (double)sim->step * STEP;
}

/* The turrets share what any of them sees, and lose the player when none can. */
static bool player_is_seen(const Sim *sim) {
    for (int i = 0; i < sim->scene.turret_count; i++)
        if (turret_sees(sim, i)) return true;
    return sim->scene.turret_count == 0;
}

/* All that follows the player's move. */
static void finish_step(Sim *sim) {
    Player *player = &sim->player;
    sim->step++;
    aim_world_tick(sim->world, sim_time(sim));
    if (distance(player->position, player->previous) > JUMP_STEP) {
        player->previous = player->position;
        aim_target_jump(sim->world, sim->target);
        shots_void(sim);
        clear_trail(sim);
    }
    sim->trail[sim->step % TRAIL_STEPS] = player->position;
    if (player_is_seen(sim)) aim_target_observe(sim->world, sim->target, player->position);

    shots_fly(sim);
    player->health = clamp(player->health + HEALING * STEP, 0, 1);
    aim_target_set_number(sim->world, sim->target, "health", player->health);
    turrets_act(sim);
}

void sim_step(Sim *sim, Vec stick) {
    if (sim->player.pilot != PILOT_YOU) stick = pilot_stick(sim);
    player_move(&sim->player, stick, &sim->scene.walls);
    finish_step(sim);
}

void sim_step_to(Sim *sim, Vec position) {
    player_place(&sim->player, position);
    finish_step(sim);
}
