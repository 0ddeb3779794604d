/* One frame of the arena. */
#ifndef ARENA_FRAME_H
#define ARENA_FRAME_H

#include "app.h"

void app_frame(App *app, double seconds); /* Lets that much time pass, and redraws the canvas. */

#endif
