/* How a weapon's shots move, when its game steps them or they gather speed. */
#include "predict/solve/ballistics.h"

/* Euler's steps lie on the exact curve of a shot that began with this many seconds of its
 * acceleration already gained: x = v t + a t (t + step) / 2, or (t - step) if explicit. */
static double head_start(const aim_weapon *w) {
    if (w->integrator == AIM_EXACT) return 0;
    return w->integrator == AIM_EXPLICIT_EULER ? -w->step / 2 : w->step / 2;
}

static void add_thrust(ak_ballistics *b, const aim_weapon *w) {
    b->burning.speed += w->thrust * head_start(w);
    b->burning.gain = w->thrust / 2;
    b->cruising = b->burning;
    if (w->top_speed == 0) return;
    double burn = ak_min((w->top_speed - w->speed) / w->thrust, AIM_HUGE);
    if (w->integrator != AIM_EXACT) {
        /* The last step that is under top speed; an explicit one moves at its old speed. */
        burn = (floor(burn / w->step) + (w->integrator == AIM_EXPLICIT_EULER)) * w->step;
        burn = ak_min(burn, AIM_HUGE);
    }
    double start = w->muzzle + (b->burning.speed + b->burning.gain * burn - w->top_speed) * burn;
    b->cruising = (ak_reach){start, w->top_speed, 0};
    b->burn = burn;
}

void ak_ballistics_refine(ak_ballistics *b, const aim_weapon *weapon) {
    b->drift = ak_along(b->drift, b->pull, head_start(weapon));
    if (weapon->thrust > 0) add_thrust(b, weapon);
}
