/* A weapon in a shooter's hands, and the table of a weapon's numbers. */
#ifndef AK_WEAPON_H
#define AK_WEAPON_H

#include "predict/solve/roots.h"

typedef struct ak_gun {
    const aim_weapon *weapon;
    aim_vec3 up;
    aim_vec3 breech;    /* Where the barrel starts, after the wind-up. */
    aim_vec3 inherited; /* The velocity that the shot keeps from its shooter. */
    ak_effort *effort;  /* May be NULL. */
} ak_gun;

/* Which way a gun fires, and what comes of that. */
typedef struct ak_aim {
    aim_vec3 direction, point;
    double speed; /* The shot's own, at launch. */
    double time;  /* Of flight, to the point. */
    aim_status status;
} ak_aim;

typedef struct ak_weapon_number {
    const char *name;
    size_t offset;
    const char *error;
} ak_weapon_number;

/* The nth field that is a double, or NULL after the last. Saves store them in this order. */
const ak_weapon_number *ak_weapon_number_at(size_t n);

/* AIM_OK, or the refusal that goes with aim_weapon_error. */
aim_status ak_weapon_status(const aim_weapon *weapon);

/* A rocket's reach while it burns, and afterwards. Returns when the burn ends. */
double ak_rocket_reach(const aim_weapon *weapon, ak_reach *burning, ak_reach *cruising);

static inline ak_gun ak_gun_at(const aim_weapon *weapon, aim_vec3 from, aim_vec3 velocity,
                               aim_vec3 up) {
    return (ak_gun){weapon, up, ak_along(from, velocity, weapon->windup),
                    ak_scale(velocity, weapon->hitscan ? 0 : weapon->inherit), NULL};
}

/* Euler's steps lie on the exact curve of a shot that began with this many seconds of its
 * acceleration already gained: x = v t + a t (t + step) / 2, or (t - step) if explicit. */
static inline double ak_head_start(const aim_weapon *weapon) {
    if (weapon->integrator == AIM_EXACT) return 0;
    return weapon->integrator == AIM_EXPLICIT_EULER ? -weapon->step / 2 : weapon->step / 2;
}

/* The shot's velocity apart from its own power. */
static inline aim_vec3 ak_drift(const ak_gun *gun) {
    return ak_along(gun->inherited, gun->weapon->gravity, ak_head_start(gun->weapon));
}

/* Where a shot with no power of its own would be. */
static inline aim_vec3 ak_drifted(const ak_gun *gun, double t) {
    return ak_along(gun->breech, ak_along(ak_drift(gun), gun->weapon->gravity, t / 2), t);
}

static inline bool ak_aim_reaches(const ak_aim *aim) {
    return aim->status < AIM_OUTRUN || aim->status > AIM_UNDECIDED;
}

/* Inputs of wildly different sizes can still overflow, so results are checked on the way out. */
static inline bool ak_aim_finite(const ak_aim *aim) {
    return ak_size(aim->direction) + ak_size(aim->point) + aim->speed + aim->time < INFINITY;
}

/* Field by field, since an initialiser would first clear the padding, which is slow. */
static inline aim_shot ak_shot_of(const ak_gun *gun, const ak_aim *aim) {
    aim_shot shot;
    shot.fire = true;
    shot.status = aim->status;
    shot.velocity = ak_along(gun->inherited, aim->direction, aim->speed);
    shot.direction = aim->direction;
    shot.origin = ak_along(gun->breech, aim->direction, gun->weapon->muzzle);
    shot.point = aim->point;
    shot.flight_time = aim->time;
    shot.id = 0;
    shot.caveats = aim->status == AIM_OK ? 0 : AIM_CAVEAT(aim->status);
    return shot;
}

static inline aim_shot ak_shot_refused(aim_status status) {
    return (aim_shot){.status = status, .direction = {1, 0, 0}};
}

#endif
