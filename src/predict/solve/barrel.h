/* A barrel that sits beside or above its pivot, and turns with the aim. */
#ifndef AK_BARREL_H
#define AK_BARREL_H

#include "math/vec.h"

static inline bool ak_barrel_is_offset(const aim_weapon *weapon) {
    return weapon->muzzle_left != 0 || weapon->muzzle_up != 0;
}

/* The length of the offset. It is always at right angles to the aim. */
static inline double ak_barrel_aside(const aim_weapon *w) {
    return sqrt(w->muzzle_left * w->muzzle_left + w->muzzle_up * w->muzzle_up);
}

/* From the pivot to the start of the barrel. */
aim_vec3 ak_barrel_offset(const aim_weapon *weapon, aim_vec3 up, aim_vec3 direction);

/* The aim whose line of fire goes through a point, measured from the pivot. Returns false, with
 * the nearest aim, if the point is too near the pivot or straight above or below it. */
bool ak_barrel_bear(const aim_weapon *weapon, aim_vec3 up, aim_vec3 point, aim_vec3 *direction);

#endif
