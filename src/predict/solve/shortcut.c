/* The equation of roots.h, when the target's circle is at right angles to all other motion, as it
 * is under gravity. Its square is then a quartic and one wave, with no vectors left in it:
 *
 *   F(t) = R.R - reach^2 = p(t) + A sin wt + B (1 - cos wt)
 *
 * A few steps find a root of that. They could land on any root, so a bound must then prove it
 * first. */
#include "predict/solve/shortcut.h"

#include "math/wide.h"

enum { SHORTCUT_STEPS = 6 }; /* Each takes the error to its fourth power: more would not help. */

typedef struct shortcut_equation {
    aim_vec3 a, b, c;       /* R(t) = a + b t + c t^2 + ... */
    aim_vec3 ahead, inward; /* ... ahead sin wt + inward (1 - cos wt) */
    double start, speed;    /* reach(t) = start + speed t */
    bool turns;
    double rate, orbit_speed;
    double p[5], sine_part, versine_part;
} shortcut_equation;

typedef struct shortcut_wave {
    double sine, versine;
} shortcut_wave;

typedef struct shortcut_root {
    double time, slope; /* The slope is F's. */
    aim_vec3 r;
} shortcut_root;

/* From a quarter of the angle, which seldom needs reducing, and keeps the versine's digits. */
static inline shortcut_wave wave_at(double rate, double t) {
    ak_angle quarter = ak_sincos(rate / 4 * t);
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

/* Takes the turning `velocity` out of b. Returns false unless the rest is along the axis. */
static inline bool add_circle(shortcut_equation *e, const aim_motion *target, aim_vec3 velocity) {
    static const double square = 1e-15; /* A smaller cosine is a right angle, but for rounding. */
    aim_vec3 ahead = ak_across(velocity, target->axis), inward = ak_cross(target->axis, ahead);
    double radius = 1 / target->turn_rate, orbit_square = ak_dot(ahead, ahead);
    e->rate = target->turn_rate;
    e->orbit_speed = sqrt(orbit_square);
    e->b = ak_sub(e->b, ahead);
    e->ahead = ak_scale(ahead, radius);
    e->inward = ak_scale(inward, radius);
    e->sine_part = 2 * radius * ak_dot(e->a, ahead);
    e->versine_part = 2 * radius * (ak_dot(e->a, inward) + radius * orbit_square);
    return ak_size(ak_across(e->b, target->axis)) <= square * e->speed &&
           (ak_is_zero(e->c) || ak_size(ak_across(e->c, target->axis)) <= square * ak_size(e->c));
}

/* When a straight target would be met by a shot that did not fall. */
static inline double first_estimate(const shortcut_equation *e) {
    double near = ak_dot(e->a, e->b) - e->start * e->speed, far = e->p[0];
    double excess = ak_dot(e->b, e->b) - e->speed * e->speed;
    return far / (sqrt(ak_max(near * near - far * excess, 0)) - near);
}

/* Returns false if the problem is not of this kind. */
static inline bool set_up(shortcut_equation *e, const ak_gun *gun, const aim_motion *target,
                          double *estimate) {
    const aim_weapon *w = gun->weapon;
    aim_vec3 position = target->position, velocity = target->velocity, turning = velocity;
    if (w->windup > 0) {
        ak_state launch = ak_motion_at(target, w->windup);
        position = launch.position;
        velocity = launch.velocity;
        turning = ak_along(velocity, target->acceleration, -w->windup);
    }
    *e = (shortcut_equation){.a = ak_sub(position, gun->path.breech),
                             .b = ak_sub(velocity, gun->path.drift),
                             .c = ak_scale(ak_sub(target->acceleration, gun->path.pull), 0.5),
                             .start = gun->path.burning.start,
                             .speed = w->speed,
                             .turns = ak_turns(target)};
    e->p[0] = ak_dot(e->a, e->a) - e->start * e->start;
    *estimate = first_estimate(e);
    if (!(e->p[0] > 0) || (e->turns && !add_circle(e, target, turning))) return false;
    e->p[1] = 2 * (ak_dot(e->a, e->b) - e->start * e->speed);
    e->p[2] = ak_dot(e->b, e->b) + 2 * ak_dot(e->a, e->c) - e->speed * e->speed;
    e->p[3] = 2 * ak_dot(e->b, e->c);
    e->p[4] = ak_dot(e->c, e->c);
    return true;
}

/* Householder's third-order step. Stores the wave at t too, and returns whether the error that the
 * step leaves is under about 1e-11. */
static inline bool householder_step(const shortcut_equation *e, double t, shortcut_wave *wave,
                                    double *step, double *slope) {
    static const double settled = 2e-3;
    const double *p = e->p, w = e->rate;
    double f = p[0] + t * (p[1] + t * (p[2] + t * (p[3] + t * p[4])));
    double f1 = p[1] + t * (2 * p[2] + t * (3 * p[3] + t * 4 * p[4]));
    double half_f2 = p[2] + t * (3 * p[3] + t * 6 * p[4]), sixth_f3 = p[3] + t * 4 * p[4];
    if (e->turns) {
        *wave = wave_at(w, t);
        double along = e->sine_part * (1 - wave->versine) + e->versine_part * wave->sine;
        double across = e->versine_part * (1 - wave->versine) - e->sine_part * wave->sine;
        f += e->sine_part * wave->sine + e->versine_part * wave->versine;
        f1 += w * along;
        half_f2 += w * w / 2 * across;
        sixth_f3 -= w * w * w * (1.0 / 6) * along;
    }
    double bent = f1 * f1 - f * half_f2;
    *step = -f * bent / (f1 * (bent - f * half_f2) + f * f * sixth_f3);
    *slope = f1;
    /* Newton's step, f / f1, must be small beside the time, the turn and the bend of F. */
    return fabs(f) * (t * (fabs(w * f1) + fabs(half_f2)) + fabs(f1)) <= settled * t * f1 * f1;
}

/* Steps from `t` to any root within the lifetime. */
static inline bool step_to_root(const shortcut_equation *e, double t, double lifetime,
                                shortcut_root *root) {
    shortcut_wave wave = {0, 0};
    double step = 0;
    for (int i = 0;; i++, t += step) {
        if (i == SHORTCUT_STEPS || !(t > 0 && t <= lifetime)) return false;
        if (householder_step(e, t, &wave, &step, &root->slope)) break;
    }
    root->time = t += step;
    root->r = ak_along(e->a, ak_along(e->b, e->c, t), t);
    if (e->turns) {
        wave = wave_after(wave, e->rate * step);
        root->r = ak_add(root->r, ak_along(ak_scale(e->ahead, wave.sine), e->inward, wave.versine));
    }
    return t <= lifetime;
}

/* |R| is at least R's part along its direction at the root. So at any time before, the gap |R| -
 * reach is at least a parabola in the time left; if that is positive, no root comes earlier. The
 * circle is bounded by its acceleration or by its speed, whichever costs less. All is times |R|. */
static inline bool is_first(const shortcut_equation *e, const shortcut_root *root, double reach) {
    double t = root->time, pull = ak_dot(root->r, e->c) * t, orbit = reach * e->orbit_speed;
    double closing = reach * e->speed - ak_dot(root->r, e->b) - 2 * pull - orbit;
    return pull - root->slope / 2 - orbit * fabs(e->rate) * t / 2 > 0 ||
           ak_min(closing, closing + pull) > 0;
}

static bool take_shortcut(const ak_gun *gun, const aim_motion *target, ak_aim *aim) {
    static const double steep = 1e-3; /* A flatter crossing would magnify F's rounding. */
    shortcut_equation e;
    shortcut_root root;
    double estimate = 0;
    if (!set_up(&e, gun, target, &estimate)) return false;
    if (!step_to_root(&e, estimate, gun->weapon->lifetime, &root)) return false;
    double reach = e.start + e.speed * root.time;
    if (!(-root.slope * root.time > steep * (e.p[0] + reach * reach))) return false;
    if (!is_first(&e, &root, reach)) return false;
    aim_vec3 direction = ak_scale(root.r, 1 / reach);
    aim->direction = ak_scale(direction, 1.5 - ak_dot(direction, direction) / 2); /* to length 1 */
    aim->point = ak_add(ak_unpowered_at(&gun->path, root.time).position, root.r);
    aim->speed = e.speed;
    aim->time = root.time;
    aim->status = AIM_OK;
    return true;
}

AK_WIDE static bool take_shortcut_wide(const ak_gun *gun, const aim_motion *target, ak_aim *aim) {
    return take_shortcut(gun, target, aim);
}

bool ak_intercept_shortcut(const ak_gun *gun, const aim_motion *target, ak_aim *aim) {
    return (ak_is_wide() ? take_shortcut_wide : take_shortcut)(gun, target, aim);
}
