/* The selected turret's part of the panel. */
#ifndef ARENA_INSPECTOR_H
#define ARENA_INSPECTOR_H

#include "app.h"

void inspector(App *app, Rect *room);

#endif
