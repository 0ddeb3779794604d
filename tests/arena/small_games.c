/* Small games to record, with different axes, units, heights and crowds. */
#include "small_games.h"

#include <string.h>

#include "math/vec.h"

#define FULL_TURN 6.283185307179586
#define GRAVITY 40. /* Radii a second squared. */
enum { RELOAD_TICKS = 6 };

static const small_game_def GAMES[] = {
    {"flat", {1, 0, 0}, {0, -1, 0}, {0, 0, 1}, 8, 0, 2, 5, .has_walls = true},
    {"jumps", {1, 0, 0}, {0, 0, -1}, {0, 1, 0}, 0.4, 5, 2, 4, .has_walls = true},
    {"side", {1, 0, 0}, {0, 0, 0}, {0, -1, 0}, 12, 8, 1, 3, .side_on = true},
    {"crowd", {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 16, 0, 4, 20, .has_walls = true},
    {"still", {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 1, 0, 1, 1, .stands_still = true},
    {"shielded",
     {1, 0, 0},
     {0, 1, 0},
     {0, 0, 1},
     1,
     0,
     1,
     1,
     .stands_still = true,
     .has_shield = true},
};

const small_game_def *small_game_named(const char *name) {
    for (size_t i = 0; i < sizeof GAMES / sizeof *GAMES; i++)
        if (strcmp(GAMES[i].name, name) == 0) return &GAMES[i];
    return NULL;
}

static aim_vec3 in_room(const small_game_def *def, double x, double y, double height) {
    aim_vec3 across = ak_along(ak_scale(def->right, x + 40), def->ahead, y - 25);
    return ak_scale(ak_along(across, def->up, height), def->unit);
}

aim_vec3 small_game_player_at(const small_game *game, int player, double time) {
    const small_game_def *def = &game->def;
    if (def->stands_still) return in_room(def, 0, 0, 0);
    double angle = 0.45 * time + 0.5 * sin(1.7 * time + player) + 1.6 * player;
    double aloft = fmod(time + player, 3), rise = sqrt(2 * GRAVITY * def->jump);
    return in_room(def, (17 - 2 * player) * cos(angle), (10 - player) * sin(angle),
                   ak_max(rise * aloft - GRAVITY * aloft * aloft / 2, 0));
}

static aim_vec3 enemy_at(const small_game *game, int enemy, double time) {
    const small_game_def *def = &game->def;
    double angle = FULL_TURN * enemy / def->enemies;
    if (!def->stands_still) angle += 0.3 + 0.25 * sin(0.3 * time + enemy);
    return in_room(def, 36 * cos(angle), 22 * sin(angle), def->jump * (enemy % 3));
}

/* Four pillars, each 4 radii square and of any height. */
static double cast_ray(void *user, aim_vec3 from, aim_vec3 to) {
    const small_game_def *def = &((const small_game *)user)->def;
    const aim_vec3 axes[] = {def->right, def->ahead};
    double nearest = 1;
    for (int pillar = 0; pillar < 4; pillar++) {
        aim_vec3 centre = in_room(def, pillar & 1 ? 22 : -22, pillar & 2 ? 11 : -11, 0);
        double enters = 0, leaves = 1;
        for (int i = 0; i < 2; i++) {
            double off = ak_dot(ak_sub(centre, from), axes[i]),
                   way = ak_dot(ak_sub(to, from), axes[i]);
            double a = (off - 2 * def->unit) / way, b = (off + 2 * def->unit) / way;
            enters = fmax(enters, fmin(a, b));
            leaves = fmin(leaves, fmax(a, b));
        }
        if (enters < leaves) nearest = fmin(nearest, enters);
    }
    return nearest;
}

static void fill_the_room(small_game *game) {
    const small_game_def *def = &game->def;
    aim_target_def body = aim_default_target_def();
    body.radius = def->unit;
    body.max_speed = 40 * def->unit;
    body.height = def->jump > 0 ? 4 * def->unit : 0;
    for (int i = 0; i < def->players; i++) game->players[i] = aim_target_create(game->world, &body);
    for (int i = 0; i < def->enemies; i++) {
        aim_shooter_def enemy = aim_default_shooter_def();
        enemy.behaviour = game->behaviours[i % game->behaviour_count];
        enemy.weapon.speed = 60 * def->unit;
        enemy.host_referees = def->has_shield;
        enemy.weapon.lifetime = 2;
        enemy.weapon.hitscan = i == 4;
        if (enemy.weapon.hitscan) enemy.weapon.speed = 0;
        if (def->jump > 0) enemy.weapon.gravity = ak_scale(def->up, -GRAVITY * def->unit);
        game->enemies[i] = aim_shooter_create(game->world, &enemy);
    }
}

bool small_game_open(small_game *game, const small_game_def *def, const char *recording,
                     const char *const *scripts, int script_count) {
    *game = (small_game){*def, .behaviour_count = script_count};
    aim_world_def world = aim_default_world_def();
    world.up = def->up;
    world.side_on = def->side_on;
    world.user = game;
    world.ray_cast = def->has_walls ? cast_ray : NULL;
    game->world = aim_world_create(&world);
    for (int i = 0; i < script_count; i++)
        game->behaviours[i] = aim_behaviour_load(game->world, scripts[i]);
    fill_the_room(game);
    return aim_world_record(game->world, recording) == AIM_OK;
}

void small_game_new_level(small_game *game) {
    aim_world_clear(game->world);
    fill_the_room(game);
}

static void tick(small_game *game) {
    double time = (double)game->ticks / TICKS_A_SECOND;
    aim_world_tick(game->world, time);
    if (game->ticks++ % RELOAD_TICKS == 0) aim_world_reload(game->world);
    for (int i = 0; i < game->def.players; i++)
        aim_target_observe(game->world, game->players[i], small_game_player_at(game, i, time));
    for (int i = 0; i < game->def.enemies; i++) {
        aim_pose pose = {.position = enemy_at(game, i, time)};
        aim_action action = aim_shooter_act(game->world, game->enemies[i], pose);
        for (int j = 0; game->on_shot && j < action.count; j++) game->on_shot(&action.shots[j]);
        if (game->def.has_shield && action.count > 0)
            aim_shot_report(game->world, action.shots[0].id,
                            action.shots[0].index % 4 == 0 ? AIM_HIT : AIM_MISS, 0);
    }
}

void small_game_play(small_game *game, double seconds) {
    for (long left = lround(seconds * TICKS_A_SECOND); left > 0; left--) tick(game);
}

void small_game_close(small_game *game) {
    aim_world_destroy(game->world);
}
