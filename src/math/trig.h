/* Trigonometry, exp and log that give the same bits everywhere. Those of libm differ in the last
 * bit between platforms. */
#ifndef AK_TRIG_H
#define AK_TRIG_H

#include "math/vec.h"

#define AK_PI 3.14159265358979323846
#define AK_DEGREE (AK_PI / 180)
#define AK_LN2 0.69314718055994530942

typedef struct ak_angle {
    double sin, cos;
} ak_angle;

double ak_atan2(double y, double x);
double ak_asin(double x);
double ak_acos(double x);
double ak_exp(double x);
double ak_log(double x);

/* The sine and cosine of any angle, found by first taking whole quarter turns off it. */
ak_angle ak_sincos_reduced(double x);

/* Taylor's series, which is accurate to the last bit for |x| <= pi/4. The terms are grouped so that
 * the processor can work on several products at once. */
static inline ak_angle ak_sincos_small(double x) {
    double x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;
    double s = (-1.0 / 6 + x2 * (1.0 / 120)) + x4 * (-1.0 / 5040 + x2 * (1.0 / 362880)) +
               x8 * ((-1.0 / 39916800 + x2 * (1.0 / 6227020800)) + x4 * (-1.0 / 1307674368000));
    double c = (-1.0 / 2 + x2 * (1.0 / 24)) + x4 * (-1.0 / 720 + x2 * (1.0 / 40320)) +
               x8 * ((-1.0 / 3628800 + x2 * (1.0 / 479001600)) +
                     x4 * (-1.0 / 87178291200 + x2 * (1.0 / 20922789888000)));
    return (ak_angle){x + x * x2 * s, 1 + x2 * c};
}

static inline ak_angle ak_sincos(double x) {
    return fabs(x) <= AK_PI / 4 ? ak_sincos_small(x) : ak_sincos_reduced(x);
}

/* Turns v about a unit axis, by the right-hand rule. */
static inline aim_vec3 ak_rotate(aim_vec3 v, aim_vec3 axis, double radians) {
    ak_angle turn = ak_sincos(radians);
    aim_vec3 flat = ak_across(v, axis);
    return ak_along(ak_along(v, flat, turn.cos - 1), ak_cross(axis, flat), turn.sin);
}

#endif
