/* A fast way to solve the equation of roots.h for most shots. It needs the target's circle to be at
 * right angles to all other motion, as it is under gravity. The equation's square is then a quartic
 * p plus one wave, with no vectors left in it:
 *
 *   F(t) = R.R - reach^2 = p(t) + A sin wt + B (1 - cos wt)
 *
 * A few high-order steps find a root of F. They could land on any root, so a bound must then prove
 * that root the earliest. The result differs from that of roots.c in its last bits, so a change to
 * which shots come this way changes the golden hash. */
#include "predict/solve/solver.h"

#include "math/avx2.h"

enum {
    SHORTCUT_STEPS = 6
}; /* Each step takes the error to its fourth power, so more never help. */

typedef struct shortcut_equation {
    /* R(t) = a + b t + c t^2 + ahead sin wt + inward (1 - cos wt) */
    aim_vec3 a, b, c, ahead, inward;
    double start, speed; /* reach(t) = start + speed t */
    bool turns;
    double rate, orbit_speed;             /* w, and the target's speed round its circle. */
    double p[5], sine_part, versine_part; /* F's coefficients: those of p, then A and B. */
} shortcut_equation;

typedef struct shortcut_wave {
    double sine, versine; /* sin wt, and 1 - cos wt. */
} shortcut_wave;

typedef struct shortcut_root {
    double time, slope; /* `slope` is the derivative of F at `time`. */
    aim_vec3 r;
} shortcut_root;

/* ---- Setting up F ---- */

/* Moves the part of `velocity` that turns out of b and into the circle's terms. Returns false if
 * what is left of b, or c, is not along the circle's axis. */
static inline bool add_circle(shortcut_equation *e, const aim_motion *target, aim_vec3 velocity) {
    /* A cosine this small is a right angle, but for rounding. */
    static const double square = 1e-15;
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

/* The time at which a shot that did not fall would meet a target that did not turn. */
static inline double first_estimate(const shortcut_equation *e) {
    double near = ak_dot(e->a, e->b) - e->start * e->speed, far = e->p[0];
    double excess = ak_dot(e->b, e->b) - e->speed * e->speed;
    return far / (sqrt(ak_max(near * near - far * excess, 0)) - near);
}

/* Returns false if the problem does not have F's form, or if the target is within the barrel. */
static inline bool set_up_shortcut(shortcut_equation *e, const ak_gun *gun,
                                   const aim_motion *target, double *estimate) {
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

/* ---- Finding a root ---- */

/* Works from a quarter of the angle, which is seldom large enough to need reducing, and which keeps
 * the digits of a small versine. */
static inline shortcut_wave wave_at(double rate, double t) {
    ak_angle quarter = ak_sincos(rate / 4 * t);
    double half_sin = 2 * quarter.sin * quarter.cos, half_cos = 1 - 2 * quarter.sin * quarter.sin;
    return (shortcut_wave){2 * half_sin * half_cos, 2 * half_sin * half_sin};
}

/* The wave after a small further angle, by Taylor's series. */
static inline shortcut_wave wave_after(shortcut_wave wave, double angle) {
    double square = angle * angle;
    double sine = angle * (1 - square * (1.0 / 6)), versine = square * (0.5 - square * (1.0 / 24));
    return (shortcut_wave){wave.sine + ((1 - wave.versine) * sine - wave.sine * versine),
                           wave.versine + ((1 - wave.versine) * versine + wave.sine * sine)};
}

/* Stores Householder's third-order step from t, and the wave and F's slope at t. Returns whether
 * the error that will be left after the step is under about 1e-11. */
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
    /* The root is settled once Newton's step, f / f1, is small beside t, beside the time that the
     * target takes to turn a radian, and beside the time over which F bends. */
    return fabs(f) * (t * (fabs(w * f1) + fabs(half_f2)) + fabs(f1)) <= settled * t * f1 * f1;
}

/* Steps from t to any root within the lifetime. Returns false if none is reached. */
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

/* |R| is always at least R's part along the direction that R has at the root. So before the root,
 * the gap |R| - reach is at least a parabola in the time left. If that parabola stays positive, no
 * root comes earlier. The circle's effect is bounded once by its acceleration and once by its
 * speed, and either proof will do. Every term is multiplied by |R|, to save a division. */
static inline bool is_earliest_root(const shortcut_equation *e, const shortcut_root *root,
                                    double reach) {
    double t = root->time, pull = ak_dot(root->r, e->c) * t, orbit = reach * e->orbit_speed;
    double closing = reach * e->speed - ak_dot(root->r, e->b) - 2 * pull - orbit;
    return pull - root->slope / 2 - orbit * fabs(e->rate) * t / 2 > 0 ||
           ak_min(closing, closing + pull) > 0;
}

static bool take_shortcut(const ak_gun *gun, const aim_motion *target, ak_aim *aim) {
    static const double steep = 1e-3; /* If F crosses zero less steeply, rounding moves the root. */
    shortcut_equation e;
    shortcut_root root;
    double estimate = 0;
    if (!set_up_shortcut(&e, gun, target, &estimate)) return false;
    if (!step_to_root(&e, estimate, gun->weapon->lifetime, &root)) return false;
    double reach = e.start + e.speed * root.time;
    if (!(-root.slope * root.time > steep * (e.p[0] + reach * reach))) return false;
    if (!is_earliest_root(&e, &root, reach)) return false;
    aim_vec3 direction = ak_scale(root.r, 1 / reach);
    /* The direction's length is very nearly 1, so one step of Newton's method makes it exact. */
    aim->direction = ak_scale(direction, 1.5 - ak_dot(direction, direction) / 2);
    aim->point = ak_add(ak_unpowered_at(&gun->path, root.time).position, root.r);
    aim->speed = e.speed;
    aim->time = root.time;
    aim->status = AIM_OK;
    return true;
}

/* Without AVX2, aim_intercept takes 13 % more instructions for a target that turns. */
AK_WITH_AVX2 static bool take_shortcut_avx2(const ak_gun *gun, const aim_motion *target,
                                            ak_aim *aim) {
    return take_shortcut(gun, target, aim);
}

bool ak_intercept_shortcut(const ak_gun *gun, const aim_motion *target, ak_aim *aim) {
    return (AK_HAS_AVX2 ? take_shortcut_avx2 : take_shortcut)(gun, target, aim);
}
