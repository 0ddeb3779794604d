/* The field has y up and its origin in the middle; the canvas has y down. */
#include "camera.h"

#define LIFT 0.4 /* How far up the field a thing is drawn, for each unit of its height. */

Vec to_screen(const Camera *camera, Vec at) {
    return ak_add(centre_of(camera->field), xy(at.x * camera->zoom, -at.y * camera->zoom));
}

Vec to_screen_lifted(const Camera *camera, Vec at) {
    return to_screen(camera, xy(at.x, at.y + LIFT * at.z));
}

Vec to_field(const Camera *camera, Vec at) {
    Vec offset = ak_sub(at, centre_of(camera->field));
    return xy(offset.x / camera->zoom, -offset.y / camera->zoom);
}

Vec body_shown(const Camera *camera, const Body *body) {
    return ak_lerp(body->previous, body->position, camera->share);
}

double body_size(const Camera *camera, const BodyDef *def) {
    return fmax(def->radius * camera->zoom, 4);
}

double turret_size(const Camera *camera, const TurretDef *def) {
    return fmax(def->radius * camera->zoom, 6);
}

Vec turret_place(const Camera *camera, const Turret *turret) {
    return to_screen(camera, ak_lerp(turret->previous, turret->position, camera->share));
}

Rect wall_place(const Camera *camera, const Wall *wall) {
    Vec low = to_screen(camera, wall->low), high = to_screen(camera, wall->high);
    return (Rect){low.x, high.y, fmax(high.x - low.x, 1), fmax(low.y - high.y, 1)};
}
