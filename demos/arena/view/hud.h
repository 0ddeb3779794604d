/* What a player needs to see: health, the dash, the aim, and how the fight stands. */
#ifndef ARENA_HUD_H
#define ARENA_HUD_H

#include "app.h"

void draw_hud(App *app, Rect room);

#endif
