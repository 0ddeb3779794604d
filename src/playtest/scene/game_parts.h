/* What the files of a game share, and its users do not need. game.c plays each step by calling the
 * files below, and each of those calls only the files that come before it here. */
#ifndef PLAYTEST_SCENE_GAME_PARTS_H
#define PLAYTEST_SCENE_GAME_PARTS_H

#include "playtest/scene/game.h"

/* Health below this counts as none, because ten hits of 0.1 leave a little over 0. */
#define NO_HEALTH 1e-9

enum { PLAYERS_TEAM = 0, TURRETS_TEAM = 1 };

/* ---- game_turrets.c ---- */

/* A turret that is awaited. It has no shooter until turret_restart. */
game_turret turret_new(int id, const turret_def *def);

/* Brings the turret on at its starting place. Call game_restart_turret next, and then
 * turret_set_waking, which needs the weapon that the script makes from its params. */
void turret_enter(scene_game *game, int index);
void turret_set_waking(scene_game *game, int index);

/* Gives the turret a new shooter that runs turret->behaviour, and its starting health. */
void turret_restart(scene_game *game, int index);
void turret_leave(scene_game *game, game_turret *turret, turret_presence presence);
void turret_hurt(scene_game *game, int index, double damage);

/* The index of the body that is this target, or YOU if no body is. */
int body_of_target(const scene_game *game, aim_target target);
bool turret_sees(const scene_game *game, const game_turret *turret, const game_body *body);

/* A step calls these three in this order. turret_act sets the turret's `action`. */
void turret_walk(scene_game *game, int index);
void turret_observe(scene_game *game, int index);
void turret_act(scene_game *game, int index);

/* Counts a held shot, or one that has just ended, toward its turret's score. */
void turret_count_shot(scene_game *game, const run_shot *shot);
void turret_sample_rate(game_turret *turret, long step);

/* ---- projectiles.c ---- */

/* Logs the shots of the turret's action, fired and held, and gives each fired one a projectile.
 * Deals the damage of its beam. */
void projectiles_launch(scene_game *game, int index);

/* Has the world fly the shots through the step that ends now, and deals their damage. */
void projectiles_fly(scene_game *game);
void projectiles_shot_ended(void *user, const aim_ending *ending); /* The world's shot_ended. */

/* ---- bullets.c ---- */

/* Fires a player's volley the way that the player faces, if the weapon is ready. */
void bullets_fire(scene_game *game, int index);
void bullets_fly(scene_game *game);

/* ---- pilots.c ---- */

/* The input that the body's autopilot gives in this step, or `own` if the body has no autopilot. */
player_input pilot_input(const scene_game *game, game_body *body, player_input own);

/* ---- actors.c ---- */

void body_create(scene_game *game, int index); /* From scene.bodies[index], alive at its start. */

/* A step calls these three in this order, the first two only for a living body. */
void body_move(const scene_game *game, game_body *body, const player_input *input);
void body_observe(scene_game *game, int index);
void body_update_health(scene_game *game, int index); /* The body heals, dies or respawns. */

#endif
