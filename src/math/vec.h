/* Vectors, and the checks that keep NaN out of them. */
#ifndef AK_VEC_H
#define AK_VEC_H

#include <math.h>

#include "aimkit.h"

/* The x87 unit works in 80 bits, and so would give other results than every other machine. */
#if (defined(__GNUC__) && (defined(__i386__) || defined(__x86_64__)) &&                            \
     !defined(__SSE2_MATH__)) ||                                                                   \
    (defined(_M_IX86_FP) && _M_IX86_FP < 2)
#error "aimkit needs SSE2 arithmetic on x86: compile it with -msse2 -mfpmath=sse, or /arch:SSE2"
#endif

/* MinGW's own sqrt, which unoptimised builds call, works in 80 bits and so rounds twice. */
#if defined(__MINGW32__) && defined(__SSE2__)
#include <emmintrin.h>
#define sqrt(x) _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set_sd(x)))
#endif

/* Unlike fmin and fmax, ak_min and ak_max each compile to one instruction. */
static inline double ak_min(double a, double b) {
    return a < b ? a : b;
}

static inline double ak_max(double a, double b) {
    return a > b ? a : b;
}

static inline double ak_clamp(double x, double low, double high) {
    return ak_min(ak_max(x, low), high);
}

/* Rounds a tiny value to zero. A running average that only decays would otherwise stick among the
 * subnormal numbers, on which some processors are slow. */
static inline double ak_unless_faded(double x) {
    return fabs(x) < 1e-100 ? 0 : x;
}

/* Whether a number is safe to compute with, which NaN is not. AIM_HUGE is small enough that the
 * fourth powers in a discriminant do not overflow. */
static inline bool ak_sane(double x) {
    return fabs(x) <= AIM_HUGE;
}

static inline bool ak_sane_size(double x) {
    return x >= 0 && x <= AIM_HUGE;
}

static inline aim_vec3 ak_vec(double x, double y, double z) {
    return (aim_vec3){x, y, z};
}

static inline aim_vec3 ak_add(aim_vec3 a, aim_vec3 b) {
    return ak_vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline aim_vec3 ak_sub(aim_vec3 a, aim_vec3 b) {
    return ak_vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline aim_vec3 ak_scale(aim_vec3 v, double k) {
    return ak_vec(v.x * k, v.y * k, v.z * k);
}

/* a + k b */
static inline aim_vec3 ak_along(aim_vec3 a, aim_vec3 b, double k) {
    return ak_add(a, ak_scale(b, k));
}

static inline double ak_dot(aim_vec3 a, aim_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline aim_vec3 ak_cross(aim_vec3 a, aim_vec3 b) {
    return ak_vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double ak_length(aim_vec3 v) {
    return sqrt(ak_dot(v, v));
}

static inline double ak_distance(aim_vec3 a, aim_vec3 b) {
    return ak_length(ak_sub(a, b));
}

/* An upper bound on a vector's length that needs no square root. */
static inline double ak_size(aim_vec3 v) {
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

static inline bool ak_is_zero(aim_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline bool ak_sane_vec(aim_vec3 v) {
    return ak_size(v) <= 3 * AIM_HUGE;
}

/* The part of v that is at right angles to a unit axis. */
static inline aim_vec3 ak_across(aim_vec3 v, aim_vec3 axis) {
    return ak_along(v, axis, -ak_dot(v, axis));
}

/* Below this a squared length has lost digits to underflow, and gives no direction. */
#define AK_TINY_SQUARE 1e-290

static inline aim_vec3 ak_unit_or(aim_vec3 v, aim_vec3 fallback) {
    double square = ak_dot(v, v);
    if (square == 1) return v;
    return square > AK_TINY_SQUARE && square < INFINITY ? ak_scale(v, 1 / sqrt(square)) : fallback;
}

static inline bool ak_is_direction(aim_vec3 v) {
    return ak_sane_vec(v) && ak_dot(v, v) > AK_TINY_SQUARE;
}

/* A unit vector at right angles to a unit axis. It is the one nearest to +x, or to +y if the axis
 * is nearly along x. */
static inline aim_vec3 ak_any_across(aim_vec3 axis) {
    aim_vec3 seed = fabs(axis.x) < 0.9 ? ak_vec(1, 0, 0) : ak_vec(0, 1, 0);
    return ak_unit_or(ak_across(seed, axis), seed);
}

/* v in the frame that has z along a unit `up`, and x along ak_any_across. */
static inline aim_vec3 ak_upright(aim_vec3 up, aim_vec3 v) {
    aim_vec3 x = ak_any_across(up), y = ak_cross(up, x);
    return ak_vec(ak_dot(v, x), ak_dot(v, y), ak_dot(v, up));
}

/* How far `to` is above `from`. A difference that is only rounding error counts as 0, so that level
 * ground stays level when `up` is not along an axis. */
static inline double ak_rise(aim_vec3 from, aim_vec3 to, aim_vec3 up) {
    static const double rounding = 1e-14;
    double rise = ak_dot(ak_sub(to, from), up);
    if (rise == 0) return 0;
    double size = fabs(to.x * up.x) + fabs(to.y * up.y) + fabs(to.z * up.z);
    return fabs(rise) > rounding * (size + ak_size(ak_sub(to, from))) ? rise : 0;
}

static inline aim_vec3 ak_lerp(aim_vec3 a, aim_vec3 b, double share) {
    return ak_along(a, ak_sub(b, a), share);
}

#endif
