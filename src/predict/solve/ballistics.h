/* How a weapon's shots move. This is the one place that turns a weapon's physics into a path:
 *
 *   position(t) = breech + drift t + pull t^2 / 2 + direction reach(t)
 *
 * Only the last term depends on the aim. The solver and shot:miss() look for the direction, and a
 * flight (flight.h) is this with the direction filled in. */
#ifndef AK_BALLISTICS_H
#define AK_BALLISTICS_H

#include "predict/solve/motion.h"
#include "predict/solve/roots.h"

typedef struct ak_ballistics {
    aim_vec3 breech;      /* Where the barrel starts, at launch. */
    aim_vec3 drift, pull; /* Velocity and acceleration, apart from the shot's own power. */
    ak_reach burning;     /* With the barrel's length and the weapon's `speed`... */
    double burn;          /* ...for this long, or AIM_HUGE... */
    ak_reach cruising;    /* ...and then this. */
} ak_ballistics;

/* For all that is not a plain shot under gravity. */
void ak_ballistics_refine(ak_ballistics *ballistics, const aim_weapon *weapon);

static inline void ak_ballistics_init(ak_ballistics *b, const aim_weapon *weapon, aim_vec3 breech,
                                      aim_vec3 inherited) {
    b->breech = breech;
    b->drift = inherited;
    b->pull = weapon->gravity;
    b->burning = b->cruising = (ak_reach){weapon->muzzle, weapon->speed, 0};
    b->burn = AIM_HUGE;
    if (weapon->integrator != AIM_EXACT || weapon->thrust > 0) ak_ballistics_refine(b, weapon);
}

static inline bool ak_falls(const ak_ballistics *b) {
    return !ak_is_zero(b->pull);
}

/* Where a shot with no power of its own would be. */
static inline ak_state ak_unpowered_at(const ak_ballistics *b, double t) {
    return (ak_state){ak_along(b->breech, ak_along(b->drift, b->pull, t / 2), t),
                      ak_along(b->drift, b->pull, t)};
}

/* How far a shot has gone under its own power, as `start`, and how fast it is going. `boost` is
 * its launch speed over the weapon's `speed`, which a lob by time, apex or ground speed leaves 0.
 */
static inline ak_reach ak_reach_at(const ak_ballistics *b, double boost, double t) {
    ak_reach reach = t > b->burn ? b->cruising : b->burning;
    double speed = reach.speed + boost;
    return (ak_reach){reach.start + (speed + reach.gain * t) * t, speed + 2 * reach.gain * t, 0};
}

#endif
