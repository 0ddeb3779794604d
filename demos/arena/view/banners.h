/* Errors, warnings and notices. */
#ifndef ARENA_BANNERS_H
#define ARENA_BANNERS_H

#include "app.h"

void draw_faults(App *app, Rect *room); /* Cuts their cards off the room, so they hide nobody. */
void draw_notice(App *app, Rect room);

#endif
