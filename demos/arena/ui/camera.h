/* Which part of a game's space is on the canvas, and from which side it is seen. */
#ifndef ARENA_CAMERA_H
#define ARENA_CAMERA_H

#include "ui/canvas.h"

/* ---- Views ---- */

/* The directions in the game that run to the right of the picture, to its top, and out of it. */
typedef struct view_axes {
    aim_vec3 right, top, out;
    bool is_from_side;
} view_axes;

/* In both views the game's x runs to the right, unless x is the game's `up`. */
view_axes view_from_above(aim_vec3 up);
view_axes view_from_side(aim_vec3 up);

/* Flips the picture's ground, and leaves the game's `up` pointing the way that it did. */
view_axes view_mirrored(view_axes view);

/* Convert between a place in the game and its distances along right, top and out. */
aim_vec3 view_place(const view_axes *view, aim_vec3 in_game);
aim_vec3 view_to_game(const view_axes *view, aim_vec3 place);

typedef struct bounding_box {
    aim_vec3 low, high;
    bool known; /* False until the first place is added. */
} bounding_box;

void bounds_add(bounding_box *box, aim_vec3 place);

/* ---- The camera ---- */

typedef struct ui_camera {
    ui_rect frame; /* Where the picture is on the canvas. */
    view_axes view;
    aim_vec3 centre;     /* The place in the game that is in the middle of the frame. */
    double zoom;         /* Points to each of the game's units. */
    double fitting_zoom; /* The zoom at which the whole of the last fitted box shows. */
    bool moved_by_hand;  /* While this is set, camera_fit leaves the centre and the zoom alone. */
} ui_camera;

/* Shows all of `box`, which is measured along the camera's view, with `margin` points to spare. */
void camera_fit(ui_camera *camera, ui_rect frame, bounding_box box, double margin);

aim_vec3 to_screen(const ui_camera *camera, aim_vec3 in_game);
aim_vec3 to_game(const ui_camera *camera, aim_vec3 on_screen); /* At the depth of the centre. */

void camera_pan(ui_camera *camera, aim_vec3 points);

/* Zooms by `factor`. Whatever is at the point `about` on the canvas stays there. */
void camera_zoom(ui_camera *camera, aim_vec3 about, double factor);

#endif
