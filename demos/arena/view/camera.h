/* Between places on the field and places on the canvas. */
#ifndef ARENA_CAMERA_H
#define ARENA_CAMERA_H

#include "canvas.h"

/* Where the field is on the canvas, and the instant that is shown, between two steps. */
typedef struct Camera {
    Rect field;
    double zoom;
    double time;
    Vec player;
} Camera;

Vec to_screen(const Camera *camera, Vec at);
Vec to_screen_lifted(const Camera *camera, Vec at); /* Height shows as a rise up the screen. */
Vec to_field(const Camera *camera, Vec at);

#endif
