/* The equation of roots.h, when the target's circle is at right angles to all other motion, as it
 * is under gravity. Its square is then a quartic and one wave, with no vectors left in it:
 *
 *   F(t) = R.R - reach^2 = p(t) + A sin wt + B (1 - cos wt)
 *
 * A few steps find a root of that. They could land on any root, so a bound must then prove it
 * first. */
#include "predict/solve/shortcut.h"

enum {
    SHORTCUT_STEPS = 6
}; /* Each raises the error to the fourth power, so more would not help. */

typedef struct shortcut_equation {
    aim_vec3 a, b, c;       /* R(t) = a + b t + c t^2 + ... */
    aim_vec3 ahead, inward; /* ... ahead sin wt + inward (1 - cos wt) */
    double rate, orbit_square;
    double p[5], sine_part, versine_part;
} shortcut_equation;

typedef struct shortcut_wave {
    double sine, versine;
} shortcut_wave;

/* From a quarter of the angle, which seldom needs reducing, and keeps the versine's digits. */
static inline shortcut_wave wave_at(double angle) {
    ak_angle quarter = ak_sincos(angle / 4);
    double half_sin = 2 * quarter.sin * quarter.cos, half_cos = 1 - 2 * quarter.sin * quarter.sin;
    return (shortcut_wave){2 * half_sin * half_cos, 2 * half_sin * half_sin};
}

/* A little further on, by Taylor's series. */
static inline shortcut_wave wave_after(shortcut_wave wave, double angle) {
    double square = angle * angle;
    double sine = angle * (1 - square * (1.0 / 6)), versine = square * (0.5 - square * (1.0 / 24));
    return (shortcut_wave){wave.sine + ((1 - wave.versine) * sine - wave.sine * versine),
                           wave.versine + ((1 - wave.versine) * versine + wave.sine * sine)};
}

static inline bool add_circle(shortcut_equation *e, const aim_motion *target, aim_vec3 velocity,
                              double speed) {
    static const double square =
        1e-15; /* A cosine under this is a right angle, but for rounding. */
    aim_vec3 ahead = ak_across(velocity, target->axis), inward = ak_cross(target->axis, ahead);
    double radius = 1 / target->turn_rate;
    e->rate = target->turn_rate;
    e->orbit_square = ak_dot(ahead, ahead);
    e->b = ak_sub(e->b, ahead);
    e->ahead = ak_scale(ahead, radius);
    e->inward = ak_scale(inward, radius);
    e->sine_part = 2 * radius * ak_dot(e->a, ahead);
    e->versine_part = 2 * radius * (ak_dot(e->a, inward) + radius * e->orbit_square);
    return ak_size(ak_across(e->b, target->axis)) <= square * speed &&
           (ak_is_zero(e->c) || ak_size(ak_across(e->c, target->axis)) <= square * ak_size(e->c));
}

/* Householder's third-order step. Returns whether the error that it leaves is under about 1e-11. */
static inline bool householder_step(const shortcut_equation *e, double t, shortcut_wave wave,
                                    double *step, double *slope) {
    static const double settled = 2e-3;
    const double *p = e->p, w = e->rate;
    double along = e->sine_part * (1 - wave.versine) + e->versine_part * wave.sine;
    double across = e->versine_part * (1 - wave.versine) - e->sine_part * wave.sine;
    double f = p[0] + t * (p[1] + t * (p[2] + t * (p[3] + t * p[4]))) +
               (e->sine_part * wave.sine + e->versine_part * wave.versine);
    double f1 = p[1] + t * (2 * p[2] + t * (3 * p[3] + t * 4 * p[4])) + w * along;
    double half_f2 = p[2] + t * (3 * p[3] + t * 6 * p[4]) + w * w / 2 * across;
    double sixth_f3 = p[3] + t * 4 * p[4] - w * w * w * (1.0 / 6) * along;
    double bent = f1 * f1 - f * half_f2;
    *step = -f * bent / (f1 * (bent - f * half_f2) + f * f * sixth_f3);
    *slope = f1;
    /* Newton's step, f / f1, must be small beside the time, the turn and the bend of F. */
    return fabs(f) * (t * (fabs(w * f1) + fabs(half_f2)) + fabs(f1)) <= settled * t * f1 * f1;
}

/* |R| is at least R's part along its direction at the root. So at any time before, the gap |R| -
 * reach is at least a parabola in the time left; if that is positive, no root comes earlier. The
 * circle is bounded by its acceleration or by its speed, whichever costs less. All is times |R|. */
static inline bool is_first(const shortcut_equation *e, aim_vec3 r, double t, double reach,
                            double speed, double slope) {
    double pull = ak_dot(r, e->c) * t, orbit = reach * sqrt(e->orbit_square);
    double closing = reach * speed - ak_dot(r, e->b) - 2 * pull - orbit;
    return ak_max(ak_min(closing, closing + pull),
                  pull - slope / 2 - orbit * fabs(e->rate) * t / 2) > 0;
}

bool ak_intercept_shortcut(const ak_gun *gun, const aim_motion *target, ak_aim *aim) {
    static const double steep = 1e-3; /* A flatter crossing would magnify F's rounding. */
    const aim_weapon *w = gun->weapon;
    double start = gun->path.burning.start;
    aim_vec3 position = target->position, velocity = target->velocity, turning = velocity;
    if (w->windup > 0) {
        ak_state launch = ak_motion_at(target, w->windup);
        position = launch.position;
        velocity = launch.velocity;
        turning = ak_along(velocity, target->acceleration, -w->windup);
    }
    shortcut_equation e = {ak_sub(position, gun->path.breech), ak_sub(velocity, gun->path.drift),
                           ak_scale(ak_sub(target->acceleration, gun->path.pull), 0.5), .rate = 0};
    /* The first estimate is where a straight target would be met by a shot that did not fall. */
    double near = ak_dot(e.a, e.b) - start * w->speed, far = ak_dot(e.a, e.a) - start * start;
    double t =
        far /
        (sqrt(ak_max(near * near - far * (ak_dot(e.b, e.b) - w->speed * w->speed), 0)) - near);
    bool turns = ak_turns(target);
    if (!(far > 0) || (turns && !add_circle(&e, target, turning, w->speed))) return false;
    e.p[0] = far;
    e.p[1] = 2 * (ak_dot(e.a, e.b) - start * w->speed);
    e.p[2] = ak_dot(e.b, e.b) + 2 * ak_dot(e.a, e.c) - w->speed * w->speed;
    e.p[3] = 2 * ak_dot(e.b, e.c);
    e.p[4] = ak_dot(e.c, e.c);

    shortcut_wave wave = {0, 0};
    double step = 0, slope = 0;
    for (int i = 0;; i++, t += step) {
        if (i == SHORTCUT_STEPS || !(t > 0 && t <= w->lifetime)) return false;
        if (turns) wave = wave_at(e.rate * t);
        if (householder_step(&e, t, wave, &step, &slope)) break;
    }
    t += step;
    aim_vec3 r = ak_along(e.a, ak_along(e.b, e.c, t), t);
    if (turns) {
        wave = wave_after(wave, e.rate * step);
        r = ak_add(r, ak_along(ak_scale(e.ahead, wave.sine), e.inward, wave.versine));
    }
    double reach = start + w->speed * t;
    if (!(t <= w->lifetime && -slope * t > steep * (far + reach * reach))) return false;
    if (!is_first(&e, r, t, reach, w->speed, slope)) return false;
    aim_vec3 direction = ak_scale(r, 1 / reach);
    aim->direction = ak_scale(direction, 1.5 - ak_dot(direction, direction) / 2); /* to length 1 */
    aim->point = ak_add(ak_unpowered_at(&gun->path, t).position, r);
    aim->speed = w->speed;
    aim->time = t;
    aim->status = AIM_OK;
    return true;
}
