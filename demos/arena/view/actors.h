/* The player and the turrets. */
#ifndef ARENA_ACTORS_H
#define ARENA_ACTORS_H

#include "app.h"

void draw_bodies(App *app);
void draw_turrets(App *app);

#endif
