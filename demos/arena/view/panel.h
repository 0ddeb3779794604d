/* The side panel. */
#ifndef ARENA_PANEL_H
#define ARENA_PANEL_H

#include "app.h"

void panel(App *app, Rect room);

#endif
