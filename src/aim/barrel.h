/* A shooter's barrel under aim_shooter_act: the game's turret, and the script's limit on its rate.
 */
#ifndef AK_BARREL_H
#define AK_BARREL_H

#include "base/serializer.h"
#include "predict/solve/solver.h"

typedef struct ak_barrel {
    aim_turret turret;  /* Its angles hold only while the barrel is limited. */
    double rate;        /* From gun:turn(), in radians a second; or AIM_HUGE. */
    double turned_at;   /* When the barrel was last given time to turn. */
    aim_vec3 locked_on; /* The direction of the volley that is locked. */
} ak_barrel;

/* NULL for a sound aim_shooter_def.turret, or static text that names the field at fault. */
const char *ak_turret_error(const aim_turret *turret);

/* `axis` is the one that the turret's yaw goes about. */
ak_barrel ak_barrel_of(const aim_turret *turret, aim_vec3 axis);

bool ak_barrel_has_rate(const ak_barrel *barrel);
bool ak_barrel_has_stops(const ak_barrel *barrel);

static inline bool ak_barrel_is_limited(const ak_barrel *barrel) {
    return ak_barrel_has_rate(barrel) || ak_barrel_has_stops(barrel);
}

/* Whether the barrel could point this way, given time. */
bool ak_barrel_bears(const ak_barrel *barrel, aim_vec3 direction);

/* Points the barrel this way at once, or as near as its stops allow. */
void ak_barrel_set(ak_barrel *barrel, aim_vec3 direction);

/* Turns toward a direction for up to *seconds, and takes off the seconds that it uses. Returns how
 * many more it needs to line up: 0 if it has, and INFINITY if it never can. */
double ak_barrel_turn(ak_barrel *barrel, aim_vec3 direction, double *seconds);

void ak_barrel_serialize(ak_barrel *barrel, ak_serializer *io);

#endif
