/* The panel's charts. */
#ifndef ARENA_CHARTS_H
#define ARENA_CHARTS_H

#include "app.h"

void charts(App *app, Rect *room);

#endif
