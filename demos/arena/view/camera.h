/* Between places on the field and places on the canvas. */
#ifndef ARENA_CAMERA_H
#define ARENA_CAMERA_H

#include "canvas.h"
#include "playtest/scene/turret.h"

/* Where the field is on the canvas, and the instant that is shown, between two steps. */
typedef struct Camera {
    Rect field;
    double zoom;  /* Points to each of the field's units... */
    double scale; /* ...and to each that the default field has, for sparks and the like. */
    double time;
    double share; /* Of the way through the last step. */
} Camera;

Vec to_screen(const Camera *camera, Vec at);
Vec to_screen_lifted(const Camera *camera, Vec at);     /* Height shows as a rise up the screen. */
Vec body_shown(const Camera *camera, const Body *body); /* On the field, at that instant. */

/* In points, and never too small to see. */
double body_size(const Camera *camera, const BodyDef *def);
double turret_size(const Camera *camera, const TurretDef *def);
Vec turret_place(const Camera *camera, const Turret *turret); /* On the canvas, at that instant. */
Rect wall_place(const Camera *camera, const Wall *wall);

Vec to_field(const Camera *camera, Vec at);

#endif
