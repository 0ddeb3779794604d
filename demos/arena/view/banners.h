/* Errors, warnings and notices, over the field. */
#ifndef ARENA_BANNERS_H
#define ARENA_BANNERS_H

#include "app.h"

void draw_banners(App *app, Rect room);

#endif
