/* The field and all that is on it. */
#ifndef ARENA_STAGE_H
#define ARENA_STAGE_H

#include "app.h"

void stage(App *app, Rect room);

#endif
