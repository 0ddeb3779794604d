/* Maps a game's space, whatever its `up`, to the canvas, whose y runs down. */
#include "ui/camera.h"

/* How far the user may zoom out and in, as multiples of the zoom that fits everything. */
#define MOST_OUT 20.
#define MOST_IN 2000.

/* ---- Views ---- */

view_axes view_from_above(aim_vec3 up) {
    up = ak_unit_or(up, ak_vec(0, 0, 1));
    aim_vec3 right = ak_any_across(up);
    return (view_axes){right, ak_cross(up, right), up, .is_from_side = false};
}

view_axes view_from_side(aim_vec3 up) {
    view_axes above = view_from_above(up);
    return (view_axes){above.right, above.out, ak_scale(above.top, -1), .is_from_side = true};
}

view_axes view_mirrored(view_axes view) {
    aim_vec3 *flipped = view.is_from_side ? &view.right : &view.top;
    *flipped = ak_scale(*flipped, -1);
    return view;
}

aim_vec3 view_place(const view_axes *view, aim_vec3 in_game) {
    return ak_vec(ak_dot(in_game, view->right), ak_dot(in_game, view->top),
                  ak_dot(in_game, view->out));
}

aim_vec3 view_to_game(const view_axes *view, aim_vec3 place) {
    aim_vec3 flat = ak_along(ak_scale(view->right, place.x), view->top, place.y);
    return ak_along(flat, view->out, place.z);
}

void bounds_add(bounding_box *box, aim_vec3 place) {
    aim_vec3 low = box->known ? box->low : place, high = box->known ? box->high : place;
    box->low = ak_vec(fmin(low.x, place.x), fmin(low.y, place.y), fmin(low.z, place.z));
    box->high = ak_vec(fmax(high.x, place.x), fmax(high.y, place.y), fmax(high.z, place.z));
    box->known = true;
}

/* ---- The camera ---- */

void camera_fit(ui_camera *camera, ui_rect frame, bounding_box box, double margin) {
    aim_vec3 size = ak_sub(box.high, box.low);
    ui_rect inside = inset(frame, margin, margin);
    camera->frame = frame;
    camera->fitting_zoom = fmin(fmax(inside.w, 8) / size.x, fmax(inside.h, 8) / size.y);
    if (camera->moved_by_hand) return;
    camera->zoom = camera->fitting_zoom;
    camera->centre = view_to_game(&camera->view, ak_lerp(box.low, box.high, 0.5));
}

aim_vec3 to_screen(const ui_camera *camera, aim_vec3 in_game) {
    aim_vec3 place = view_place(&camera->view, ak_sub(in_game, camera->centre));
    return ak_along(centre_of(camera->frame), xy(place.x, -place.y), camera->zoom);
}

aim_vec3 to_game(const ui_camera *camera, aim_vec3 on_screen) {
    aim_vec3 offset = ak_sub(on_screen, centre_of(camera->frame));
    aim_vec3 place = xy(offset.x / camera->zoom, -offset.y / camera->zoom);
    return ak_add(camera->centre, view_to_game(&camera->view, place));
}

void camera_pan(ui_camera *camera, aim_vec3 points) {
    camera->centre = to_game(camera, ak_sub(centre_of(camera->frame), points));
    camera->moved_by_hand = true;
}

void camera_zoom(ui_camera *camera, aim_vec3 about, double factor) {
    aim_vec3 offset = ak_sub(about, centre_of(camera->frame));
    camera_pan(camera, ak_scale(offset, -1));
    camera->zoom = clamp(camera->zoom * factor, camera->fitting_zoom / MOST_OUT,
                         camera->fitting_zoom * MOST_IN);
    camera_pan(camera, offset);
}
