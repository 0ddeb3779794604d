/* The course of a scene that has waves: its start, each wave, and its end. */
#ifndef SCENE_FIGHT_H
#define SCENE_FIGHT_H

#include "playtest/scene/game.h"

void fight_begin(Game *game);   /* Ends the wait at the start, if it is there. */
void fight_advance(Game *game); /* After each step. */
bool fight_is_over(const Game *game);

/* The line to show now: the scene's `start`, a wave's `text`, `won` or `lost`; or else `about`. */
const char *fight_text(const Game *game);

#endif
