/* How a weapon's shots move, when its game steps them or they gain or lose speed. */
#include "predict/solve/ballistics.h"

/* Euler's steps lie on a smooth curve. It begins with `head_start` seconds of the acceleration
 * already gained, and has `scale` times that acceleration. */
typedef struct stepping {
    double head_start, scale, drag;
} stepping;

/* With no drag, x = v t + a t (t + step) / 2, or (t - step) if explicit. With drag, each step keeps
 * 1 - x of the acceleration, where x = drag step, so it fades at drag times -log(1 - x) / x. */
static stepping stepping_of(const aim_weapon *w) {
    static const double small = 1e-3; /* Under this the series is good to 1e-15. */
    if (w->integrator == AIM_EXACT) return (stepping){0, 1, w->drag};
    double x = w->drag * w->step;
    double excess = x < small ? 1.0 / 2 + x * (1.0 / 3 + x * (1.0 / 4 + x * (1.0 / 5 + x / 6)))
                              : (-ak_log(1 - x) / x - 1) / x;
    double faster = 1 + x * excess;
    if (w->integrator == AIM_EXPLICIT_EULER)
        return (stepping){-w->step * excess, faster * faster, w->drag * faster};
    return (stepping){w->step * (faster - excess), (1 - x) * faster * faster, w->drag * faster};
}

/* Ends a rocket's burn at its top speed, or a slide at rest. */
static void level_off(ak_ballistics *b, const aim_weapon *w, double launch_speed) {
    double burn = ak_clamp((w->top_speed - launch_speed) / (w->thrust - w->friction), 0, AIM_HUGE);
    if (w->integrator != AIM_EXACT) {
        /* The last step before then; an explicit one moves at its old speed. */
        burn = (floor(burn / w->step) + (w->integrator == AIM_EXPLICIT_EULER)) * w->step;
        burn = ak_min(burn, AIM_HUGE);
    }
    double start = w->muzzle + (b->burning.speed + b->burning.gain * burn - w->top_speed) * burn;
    b->cruising = (ak_reach){start, w->top_speed, 0};
    b->burn = burn;
}

void ak_ballistics_refine(ak_ballistics *b, const aim_weapon *w) {
    stepping steps = stepping_of(w);
    double speed = b->burning.speed, push = w->thrust - w->friction - w->drag * speed;
    aim_vec3 pull = ak_along(w->gravity, ak_sub(w->wind, b->drift), w->drag);
    b->drift = ak_along(b->drift, pull, steps.head_start);
    b->pull = ak_scale(pull, steps.scale);
    b->burning.speed += push * steps.head_start;
    b->burning.gain = push * steps.scale / 2;
    b->cruising = b->burning;
    b->drag = steps.drag;
    b->per_speed = (ak_reach){0, 1 - w->drag * steps.head_start, -w->drag * steps.scale / 2};
    if (w->top_speed > 0 || w->friction > 0) level_off(b, w, speed);
}
