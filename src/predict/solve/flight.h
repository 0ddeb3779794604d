/* The path of a shot that has been fired, and how near it comes to things. */
#ifndef AK_FLIGHT_H
#define AK_FLIGHT_H

#include "predict/solve/gun.h"

/* origin + velocity t + curve t^2 until `burn`; then straight, at velocity + cruise curve. */
typedef struct ak_flight {
    aim_vec3 origin, velocity;
    double lifetime;
    bool curves, hitscan; /* A hitscan shot is a ray along `velocity`. */
    aim_vec3 curve;
    double burn, cruise;
} ak_flight;

/* Whether a host's weapon and shot are safe to fly. */
bool ak_shot_sane(const aim_weapon *weapon, const aim_shot *shot);

ak_flight ak_flight_of(const aim_weapon *weapon, const aim_shot *shot);
ak_flight ak_flight_aimed(const ak_gun *gun, const ak_aim *aim);

static inline ak_state ak_flight_at(const ak_flight *f, double seconds) {
    if (!f->curves) return (ak_state){ak_along(f->origin, f->velocity, seconds), f->velocity};
    double t = ak_min(seconds, f->burn);
    aim_vec3 position = ak_along(f->origin, ak_along(f->velocity, f->curve, t), t);
    aim_vec3 velocity = ak_along(f->velocity, f->curve, seconds > t ? f->cruise : 2 * t);
    return (ak_state){ak_along(position, velocity, seconds - t), velocity};
}

/* As aim_shot_pass. */
aim_pass ak_flight_pass(const ak_flight *flight, double t0, aim_vec3 p0, double t1, aim_vec3 p1);

/* Whether a ball round `centre`, whose radius grows from the launch on, ever touches the shot. */
bool ak_flight_can_touch(const ak_flight *flight, aim_vec3 centre, double radius, double growth,
                         ak_effort *effort);

#endif
