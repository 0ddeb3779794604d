/* One step: the player moves and is observed, the shots fly, and the turrets fire. */
#include "playtest/scene/step.h"

#include "playtest/scene/pilots.h"

#define DAMAGE 0.1   /* Of full health, a volley. */
#define HEALING 0.05 /* Of full health, a second. */

/* Tells the player, the library and the turret of a shot's outcome. */
static void settle(Game *game, const Shot *shot) {
    bool hit = shot->outcome == SHOT_HIT, counts = shot->outcome != SHOT_VOID;
    if (hit) {
        game->player.health -= DAMAGE / shot->weapon->pellets;
        game->player.hit_at = game_time(game);
    }
    aim_outcome outcome = !counts ? AIM_VOID : hit ? AIM_HIT : AIM_MISS;
    aim_shot_report(game->world, shot->aim.id, outcome, shot->verdict.gap);
    int index = game_find_turret(game, shot->turret);
    if (index >= 0 && counts) hit_rate_count(&game->turrets[index].hit_rate, shot->fired_at, hit);
}

static void each_flying_shot(Game *game, const Moment *now,
                             bool (*decides)(Shot *, const Moment *)) {
    for (int i = 0; i < shots_used(&game->shots); i++) {
        Shot *shot = &game->shots.at[i];
        if (shot->flying && decides(shot, now)) settle(game, shot);
    }
}

/* The turrets share what any of them sees, and lose the player when none can. */
static bool player_is_seen(const Game *game, const Moment *now) {
    for (int i = 0; i < game->scene.turret_count; i++)
        if (turret_sees(&game->scene.turrets[i], now)) return true;
    return game->scene.turret_count == 0;
}

static void observe_player(Game *game, const Moment *now) {
    Player *player = &game->player;
    if (distance(player->position, player->previous) > JUMP_STEP) {
        player->previous = player->position;
        aim_target_jump(game->world, game->target);
        each_flying_shot(game, now, shot_void);
        game_clear_trail(game);
    }
    game->trail[game->step % TRAIL_STEPS] = player->position;
    if (player_is_seen(game, now)) aim_target_observe(game->world, game->target, player->position);
}

static void fire_volley(Game *game, int index, const Moment *now) {
    Turret *turret = &game->turrets[index];
    const TurretDef *def = &game->scene.turrets[index];
    for (int pellet = 1; pellet <= WEAPONS[def->weapon].pellets; pellet++) {
        Shot aimed;
        if (!turret_fire(turret, def, pellet, now, &aimed)) continue;
        Shot *shot = shots_add(&game->shots, &aimed);
        if (shot_launch(shot, now)) settle(game, shot);
    }
    turret_end_volley(turret, def, now);
}

/* All that follows the player's move. */
static void finish_step(Game *game) {
    game->step++;
    Moment now = game_moment(game);
    aim_world_tick(game->world, now.time);
    observe_player(game, &now);
    each_flying_shot(game, &now, shot_fly);
    game->player.health = clamp(game->player.health + HEALING * STEP, 0, 1);
    aim_target_set_number(game->world, game->target, "health", game->player.health);
    for (int i = 0; i < game->scene.turret_count; i++) {
        if (game->step >= game->turrets[i].next_step) fire_volley(game, i, &now);
        hit_rate_sample(&game->turrets[i].hit_rate, game->step);
    }
}

void game_step(Game *game, Vec stick) {
    Moment now = game_moment(game);
    if (game->player.pilot != PILOT_YOU) stick = pilot_stick(&game->player, &game->shots, &now);
    player_move(&game->player, stick, &game->scene.walls);
    finish_step(game);
}

void game_step_to(Game *game, Vec position) {
    player_place(&game->player, position);
    finish_step(game);
}

void game_preview(Game *game) {
    Moment now = game_moment(game);
    for (int i = 0; i < game->scene.turret_count; i++)
        turret_preview(&game->turrets[i], &game->scene.turrets[i], &now);
}
