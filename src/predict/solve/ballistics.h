/* How a weapon's shots move. This is the one place that turns a weapon's physics into a path:
 *
 *   position(t) = breech + drift t + pull t^2 / 2 + direction reach(t) + the barrel's offset
 *
 * Under drag, t^2 gives way to the square of fade.h, here and in the reach. Only the last two terms
 * depend on the aim. The solver and shot:miss() look for the direction, and a flight (flight.h) is
 * this with the direction filled in. */
#ifndef AK_BALLISTICS_H
#define AK_BALLISTICS_H

#include "predict/solve/fade.h"
#include "predict/solve/motion.h"
#include "predict/solve/roots.h"

typedef struct ak_ballistics {
    aim_vec3 breech;      /* Where the barrel turns, at launch. */
    aim_vec3 drift, pull; /* Velocity and acceleration at launch, apart from its own power. */
    ak_reach burning;     /* With the barrel's length and the launch speed... */
    double burn;          /* ...for this long, or AIM_HUGE... */
    ak_reach cruising;    /* ...and then this. */
    double drag;          /* Of the smooth curve through the game's steps. */
    ak_reach per_speed;   /* What each further unit of launch speed adds to the reach. */
} ak_ballistics;

/* For all that is not a plain shot under gravity. */
void ak_ballistics_refine(ak_ballistics *ballistics, const aim_weapon *weapon);

static inline void ak_ballistics_init(ak_ballistics *b, const aim_weapon *w, double speed,
                                      aim_vec3 breech, aim_vec3 inherited) {
    b->breech = breech;
    b->drift = inherited;
    b->pull = w->gravity;
    b->burning = b->cruising = (ak_reach){w->muzzle, speed, 0};
    b->burn = AIM_HUGE;
    b->drag = 0;
    b->per_speed = (ak_reach){0, 1, 0};
    if (w->integrator != AIM_EXACT || w->thrust + w->drag + w->friction > 0)
        ak_ballistics_refine(b, w);
}

/* Whether gravity, or the air, bends its path. */
static inline bool ak_falls(const ak_ballistics *b) {
    return !ak_is_zero(b->pull);
}

/* Where a shot with no power of its own would be. */
static inline ak_state ak_unpowered_at(const ak_ballistics *b, double t) {
    if (b->drag == 0) {
        return (ak_state){ak_along(b->breech, ak_along(b->drift, b->pull, t / 2), t),
                          ak_along(b->drift, b->pull, t)};
    }
    ak_fade fade = ak_fade_at(b->drag, t);
    return (ak_state){ak_along(ak_along(b->breech, b->drift, t), b->pull, fade.square / 2),
                      ak_along(b->drift, b->pull, fade.slope / 2)};
}

/* How far a shot has gone under its own power, as `start`, and how fast it is going. `boost` is
 * its launch speed over the weapon's `speed`, which is 0 for a lob by time, apex or the like. */
static inline ak_reach ak_reach_at(const ak_ballistics *b, double boost, double t) {
    ak_reach reach = t > b->burn ? b->cruising : b->burning;
    ak_fade fade = ak_fade_at(b->drag, t);
    double speed = reach.speed + boost * b->per_speed.speed;
    double gain = reach.gain + boost * b->per_speed.gain;
    return (ak_reach){reach.start + speed * t + gain * fade.square, speed + gain * fade.slope, 0};
}

#endif
