/* Solves |R(t)| = reach(t): in closed form for straight lines, and otherwise by steps that are too
 * short to pass a root. */
#include "predict/solve/roots.h"

#include <float.h>

enum { MARCH_LIMIT = 4000 }; /* A turn of the target takes a few steps, so this allows hundreds. */

/* The rounding error of a short sum, as a share of its terms. */
#define ROUNDING (4 * DBL_EPSILON)

/* ---- Straight lines: a t^2 + 2 b t + c = 0 ---- */

/* Adds sign x^2 to a sum that is kept as two doubles, so that no digit is lost (Dekker's product
 * and Knuth's sum). */
static void add_exact_square(double sum[2], double x, double sign) {
    double spread = x * (0x1p27 + 1), high = spread - (spread - x), low = x - high;
    double square = x * x, lost = ((high * high - square) + 2 * high * low) + low * low;
    double total = sum[0] + sign * square, taken = total - sum[0];
    sum[1] += (sum[0] - (total - taken)) + (sign * square - taken) + sign * lost;
    sum[0] = total;
}

static double exact_speed_excess(const aim_vec3 *v, double s) {
    double sum[2] = {0, 0};
    add_exact_square(sum, v->x, 1);
    add_exact_square(sum, v->y, 1);
    add_exact_square(sum, v->z, 1);
    add_exact_square(sum, s, -1);
    return sum[0] + sum[1];
}

/* v.v - s^2. When the two speeds are nearly equal the subtraction would lose most of its digits, so
 * it is then done in twice the precision. */
static inline double speed_excess(const aim_vec3 *v, double s) {
    static const double cancelled = 1e-4; /* Under this share of s^2, four digits are lost. */
    double excess = ak_dot(*v, *v) - s * s;
    return fabs(excess) > cancelled * (s * s) ? excess : exact_speed_excess(v, s);
}

/* Returns the q for which the roots are c/q and q/a. Unlike the usual formula, these never subtract
 * nearly equal numbers. Returns 0 if the roots are not real. */
static inline double quadratic_pivot(double a, double b, double c) {
    double discriminant = b * b - a * c;
    if (discriminant > 0) return -b - copysign(sqrt(discriminant), b);
    return discriminant >= -ROUNDING * b * b ? -b : 0;
}

static ak_found straight_root(const ak_equation *e, double from, double to, ak_root *root) {
    double a = speed_excess(&e->b, e->reach.speed);
    double b = ak_dot(e->a, e->b) - e->reach.start * e->reach.speed;
    double c = ak_dot(e->a, e->a) - e->reach.start * e->reach.start - e->aside * e->aside;
    double q = quadratic_pivot(a, b, c);
    if (q == 0 && c != 0) return AK_NO_ROOT;
    double near = q == 0 ? 0 : c / q, far = a == 0 ? near : q / a;
    double low = ak_min(from, to), high = ak_max(from, to);
    bool has_near = near >= low && near <= high, has_far = far >= low && far <= high;
    if (!has_near && !has_far) return AK_NO_ROOT;
    root->time = has_near && (!has_far || (near <= far) == (from <= to)) ? near : far;
    root->r = ak_along(e->a, e->b, root->time);
    return AK_ROOT;
}

/* The earliest root that is not negative, or -1 if there is none. c must be positive. */
static double first_future_root(double a, double b, double c) {
    double q = quadratic_pivot(a, b, c);
    return q > 0 ? c / q : (q < 0 && a < 0 ? q / a : -1);
}

/* aim_intercept_straight for the hard cases, such as a target that is as fast as the shot. */
static double intercept_any_straight(aim_vec3 offset, double speed, const aim_vec3 *velocity,
                                     aim_vec3 *launch_velocity) {
    double a = speed_excess(velocity, speed), c = ak_dot(offset, offset);
    if (!(speed > 0 && c + fabs(a) <= AIM_HUGE * AIM_HUGE)) return -1;
    double time = c > AK_TINY_SQUARE ? first_future_root(a, ak_dot(offset, *velocity), c) : 0;
    if (time >= 0)
        *launch_velocity = time > 0 ? ak_along(*velocity, offset, 1 / time) : ak_vec(speed, 0, 0);
    return time;
}

double aim_intercept_straight(const aim_vec3 *from, double speed, const aim_vec3 *position,
                              const aim_vec3 *velocity, aim_vec3 *launch_velocity) {
    if (!from || !position || !velocity || !launch_velocity) return -1;
    aim_vec3 offset = ak_sub(*position, *from), v = *velocity;
    double a = ak_dot(v, v) - speed * speed, b = ak_dot(offset, v), c = ak_dot(offset, offset);
    /* If the target is clearly slower than the shot, there is exactly one root ahead, and the usual
     * formula loses under two digits. */
    bool usual = a < -0.05 * (speed * speed) && speed > 0 && c > AK_TINY_SQUARE &&
                 c - a <= AIM_HUGE * AIM_HUGE;
    if (!usual) return intercept_any_straight(offset, speed, velocity, launch_velocity);
    double q = sqrt(b * b - a * c) - b;
    *launch_velocity = ak_along(v, offset, q / c);
    return c / q;
}

/* ---- Curves ---- */

typedef struct curve_point {
    aim_vec3 r, r1;       /* R and its derivative. */
    double reach, reach1; /* The reach and its derivative. */
    double left;          /* The share of the accelerations that drag has left. */
} curve_point;

static inline curve_point curve_at(const ak_equation *e, double t) {
    aim_vec3 gained = ak_scale(e->c, t);
    ak_drag_terms drag = ak_drag_terms_at(e->drag, t);
    curve_point p = {ak_along(e->a, ak_add(e->b, gained), t), ak_along(e->b, gained, 2),
                     e->reach.start + e->reach.speed * t + e->reach.gain * drag.square,
                     e->reach.speed + e->reach.gain * drag.slope, drag.left};
    if (e->drag > 0) {
        p.r = ak_along(p.r, e->fading, drag.square);
        p.r1 = ak_along(p.r1, e->fading, drag.slope);
    }
    if (e->rate == 0) return p;
    ak_angle half = ak_sincos(e->rate / 2 * t);
    double sine = 2 * half.sin * half.cos, versine = 2 * half.sin * half.sin;
    p.r = ak_along(p.r, ak_along(ak_scale(e->ahead, sine), e->inward, versine), 1 / e->rate);
    p.r1 = ak_add(p.r1, ak_along(ak_scale(e->ahead, 1 - versine), e->inward, sine));
    return p;
}

aim_vec3 ak_equation_at(const ak_equation *equation, double time) {
    return curve_at(equation, time).r;
}

/* The first positive root of value + slope x + curve x^2, for value > 0. */
static double first_zero(double value, double slope, double curve) {
    double discriminant = slope * slope - 4 * value * curve;
    if (discriminant < 0) return INFINITY;
    if (slope < 0) return 2 * value / (sqrt(discriminant) - slope);
    return curve < 0 ? (sqrt(discriminant) + slope) / (-2 * curve) : INFINITY;
}

/* Bounds on half the second derivative of the reach, for as far as a step goes. */
typedef struct gain_bounds {
    double least, most;
} gain_bounds;

/* Bounds the reach's gain from p onward. Under drag, the gain to come lies between zero and its
 * present value. For an offset barrel, this also changes p's reach to the shot's distance from the
 * pivot. */
static gain_bounds bound_reach(const ak_equation *e, curve_point *p) {
    double gain = e->reach.gain * p->left;
    gain_bounds bounds = {gain, gain};
    if (e->drag > 0) bounds = (gain_bounds){ak_min(gain, 0), ak_max(gain, 0)};
    if (e->aside == 0) return bounds;
    double far = sqrt(p->reach * p->reach + e->aside * e->aside);
    bounds = (gain_bounds){-fabs(gain), fabs(gain) + p->reach1 * p->reach1 / (2 * far)};
    p->reach1 *= p->reach / far;
    p->reach = far;
    return bounds;
}

/* The longest step in time that cannot pass a root: the first zero of a parabola that stays under
 * the size of the gap, |R| - reach. `length` is |R|, and `way` is 1 forwards or -1 backwards.
 *
 * When R is beyond the reach, the parabola comes from |R| being at least R's part along its present
 * direction. When R is within the reach, it comes from |R| <= (R.R + reach^2) / (2 reach). */
static double safe_step(const ak_equation *e, const curve_point *p, gain_bounds gain, double length,
                        double way) {
    double bend = e->orbit_speed * fabs(e->rate) / 2, stretch = ak_dot(p->r, p->r1);
    if (length > p->reach) {
        double per_length = length > 0 ? 1 / length : 0;
        double pull = ak_dot(p->r, e->c) + ak_min(ak_dot(p->r, e->fading), 0) * p->left;
        return first_zero(length - p->reach, way * (stretch * per_length - p->reach1),
                          pull * per_length - gain.most - bend);
    }
    double swing = ak_dot(p->r1, p->r1) / (2 * p->reach);
    return first_zero((p->reach - length) * (p->reach + length) / (2 * p->reach),
                      way * (p->reach1 - stretch / p->reach),
                      gain.least - swing - ak_length(e->c) - ak_size(e->fading) * p->left - bend);
}

/* Takes safe steps until the gap is down to rounding error. */
static ak_found march_to_root(const ak_equation *e, double from, double to, ak_root *root) {
    double way = to < from ? -1 : 1, t = from, last_gap = 0;
    double lasting_speed = ak_size(e->b) + (e->drag > 0 ? fabs(e->reach.speed) : 0);
    for (int i = 0; i < MARCH_LIMIT; i++) {
        curve_point p = curve_at(e, t);
        ak_count_task(e->effort, AK_TASK_ROOT_STEP);
        if (way < 0) p.left = 1; /* Going back in time, the acceleration grows to its full size. */
        gain_bounds gain = bound_reach(e, &p);
        double length = ak_length(p.r), gap = length - p.reach;
        double terms = ak_size(e->a) + (lasting_speed + ak_size(e->c) * t) * t + p.reach;
        *root = (ak_root){t, p.r};
        if (fabs(gap) <= ROUNDING * terms || gap * last_gap < 0) return AK_ROOT;
        double next = t + way * safe_step(e, &p, gain, length, way);
        if (next == t) return AK_ROOT;
        if (!(way * (to - next) >= 0)) return AK_NO_ROOT;
        t = next;
        last_gap = gap;
    }
    return AK_GAVE_UP;
}

ak_found ak_first_root(const ak_equation *e, double from, double to, ak_root *root) {
    /* The search ends at horizon / drag seconds. By then the terms of R cancel in six digits. */
    static const double horizon = 1e6;
    if (e->drag > 0) {
        double last = horizon / e->drag;
        if (ak_min(from, to) > last) return AK_NO_ROOT;
        return march_to_root(e, ak_min(from, last), ak_min(to, last), root);
    }
    if (e->rate == 0 && e->reach.gain == 0 && ak_is_zero(e->c))
        return straight_root(e, from, to, root);
    return march_to_root(e, from, to, root);
}

void ak_equation_flatten(ak_equation *e, aim_vec3 axis) {
    aim_vec3 *terms[] = {&e->a, &e->b, &e->c, &e->ahead, &e->inward, &e->fading};
    for (int i = 0; i < 6; i++) *terms[i] = ak_across(*terms[i], axis);
}
