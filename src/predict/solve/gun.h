/* A weapon in a shooter's hands, and which way it fires. */
#ifndef AK_GUN_H
#define AK_GUN_H

#include "predict/solve/ballistics.h"
#include "predict/solve/barrel.h"

typedef struct ak_gun {
    const aim_weapon *weapon;
    aim_vec3 up;
    aim_vec3 inherited; /* The velocity that the shot keeps from its shooter. */
    aim_arc arc;        /* The weapon's, unless the plan takes the other. */
    ak_ballistics path;
    ak_effort *effort; /* May be NULL. */
} ak_gun;

/* Which way a gun fires, and what comes of that. */
typedef struct ak_aim {
    aim_vec3 direction, point;
    double speed;      /* The shot's own, at launch. */
    double time;       /* Of flight, to the point. */
    aim_status status; /* The solver's result: AIM_OK, or why there is no meeting. */
} ak_aim;

static inline void ak_gun_init(ak_gun *gun, const aim_weapon *weapon, aim_vec3 from,
                               aim_vec3 velocity, aim_vec3 up) {
    gun->weapon = weapon;
    gun->up = up;
    gun->inherited = ak_scale(velocity, weapon->hitscan ? 0 : weapon->inherit);
    gun->arc = weapon->arc;
    gun->effort = NULL;
    ak_ballistics_init(&gun->path, weapon, weapon->speed, ak_along(from, velocity, weapon->windup),
                       gun->inherited);
}

static inline bool ak_aim_reaches(const ak_aim *aim) {
    return aim->status == AIM_OK;
}

/* Inputs of wildly different sizes can still overflow, so results are checked on the way out. */
static inline bool ak_aim_finite(const ak_aim *aim) {
    return ak_size(aim->direction) + ak_size(aim->point) + aim->speed + aim->time < INFINITY;
}

/* Field by field, since an initialiser would first clear the padding, which is slow. */
static inline void ak_describe_shot(const ak_gun *gun, const ak_aim *aim, aim_shot *shot) {
    shot->fire = true;
    shot->status = aim->status;
    shot->velocity = ak_along(gun->inherited, aim->direction, aim->speed);
    shot->direction = aim->direction;
    shot->origin = ak_along(gun->path.breech, aim->direction, gun->weapon->muzzle);
    if (ak_barrel_is_offset(gun->weapon))
        shot->origin = ak_add(shot->origin, ak_barrel_offset(gun->weapon, gun->up, aim->direction));
    shot->point = aim->point;
    shot->flight_time = aim->time;
    shot->id = 0;
    shot->caveats = aim->status == AIM_OK ? 0 : AIM_CAVEAT(aim->status);
    shot->speed = aim->speed;
    shot->target.id = 0;
    shot->tag = "";
    shot->index = shot->round = 0;
}

/* A plain `return s` has gcc read the fields back in wider pieces than it wrote them, and the stall
 * is a fifth of aim_intercept. The compiler warns if this list lacks a field. */
static inline aim_shot ak_shot_of(const ak_gun *gun, const ak_aim *aim) {
    aim_shot s;
    ak_describe_shot(gun, aim, &s);
    return (aim_shot){s.fire, s.status,  s.velocity, s.direction, s.origin, s.point, s.flight_time,
                      s.id,   s.caveats, s.speed,    s.target,    s.tag,    s.index, s.round};
}

static inline aim_shot ak_shot_refused(aim_status status) {
    return (aim_shot){.status = status, .direction = {1, 0, 0}, .tag = ""};
}

#endif
