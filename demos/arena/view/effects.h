/* The shots. */
#ifndef ARENA_EFFECTS_H
#define ARENA_EFFECTS_H

#include "app.h"

void draw_shots(App *app);   /* The turrets'... */
void draw_bullets(App *app); /* ...and the players'. */

#endif
