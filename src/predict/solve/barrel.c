/* A barrel that sits beside or above its pivot, and turns with the aim. */
#include "predict/solve/barrel.h"

aim_vec3 ak_barrel_offset(const aim_weapon *w, aim_vec3 up, aim_vec3 direction) {
    aim_vec3 left = ak_unit_or(ak_cross(up, direction), ak_cross(up, ak_any_across(up)));
    return ak_along(ak_scale(left, w->muzzle_left), ak_cross(direction, left), w->muzzle_up);
}

/* In one plane: the line from `aside` off the origin to a point at `range` has this length, and
 * its direction is that of the point turned back by atan(aside / length). */
static double tangent_length(double range, double aside) {
    return sqrt(ak_max((range - aside) * (range + aside), 0));
}

bool ak_barrel_bear(const aim_weapon *w, aim_vec3 up, aim_vec3 point, aim_vec3 *direction) {
    aim_vec3 level = ak_across(point, up), bearing = ak_unit_or(level, ak_any_across(up));
    double ground = ak_length(level), run = tangent_length(ground, w->muzzle_left);
    aim_vec3 heading = ak_along(ak_scale(bearing, run), ak_cross(up, bearing), -w->muzzle_left);
    heading = ak_unit_or(heading, bearing);

    double rise = ak_dot(point, up), range = sqrt(run * run + rise * rise);
    double length = tangent_length(range, w->muzzle_up);
    double ahead = run * length + rise * w->muzzle_up, above = rise * length - run * w->muzzle_up;
    *direction = ak_unit_or(ak_along(ak_scale(heading, ahead), up, above), heading);
    /* Past the vertical, the gun would be upside down. */
    return ground >= fabs(w->muzzle_left) && range >= fabs(w->muzzle_up) && ahead >= 0;
}
