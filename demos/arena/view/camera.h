/* Between places on the field and places on the canvas. */
#ifndef ARENA_CAMERA_H
#define ARENA_CAMERA_H

#include "canvas.h"
#include "playtest/scene/body.h"

/* Where the field is on the canvas, and the instant that is shown, between two steps. */
typedef struct Camera {
    Rect field;
    double zoom;
    double time;
    double share; /* Of the way through the last step. */
} Camera;

Vec to_screen(const Camera *camera, Vec at);
Vec to_screen_lifted(const Camera *camera, Vec at);     /* Height shows as a rise up the screen. */
Vec body_shown(const Camera *camera, const Body *body); /* On the field, at that instant. */
Vec to_field(const Camera *camera, Vec at);

#endif
