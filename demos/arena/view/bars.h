/* The strips along the edges. Each cuts its own off the room. */
#ifndef ARENA_BARS_H
#define ARENA_BARS_H

#include "app.h"

void top_bar(App *app, Rect *room);
void key_bar(App *app, Rect *room);
void overlay_bar(App *app, Rect *room);

#endif
