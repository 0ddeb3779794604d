/* Plays a game, in fixed steps. */
#ifndef SCENE_STEP_H
#define SCENE_STEP_H

#include "playtest/scene/game.h"

void game_step(Game *game, Vec stick);       /* An autopilot, if there is one, has the stick. */
void game_step_to(Game *game, Vec position); /* For recorded movement. */
void game_preview(Game *game); /* Refreshes each turret's `preview`, for barrels and aim points. */

#endif
