/* Plays a game, in fixed steps. */
#ifndef SCENE_STEP_H
#define SCENE_STEP_H

#include "playtest/scene/game.h"

/* One step, with your input and your partner's. A player who moves, fires or dashes takes over from
 * their autopilot, and then strafes. */
void game_play(Game *game, const Input inputs[MAX_PLAYERS]);

void game_step(Game *game, Vec stick); /* The same with only your `move`. */
void game_preview(Game *game); /* Refreshes each turret's `preview`, for barrels and aim points. */

#endif
