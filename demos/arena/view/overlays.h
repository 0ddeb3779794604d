/* The overlays that are switched on. */
#ifndef ARENA_OVERLAYS_H
#define ARENA_OVERLAYS_H

#include "app.h"

void draw_overlays(App *app);

#endif
