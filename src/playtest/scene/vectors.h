/* Vectors for a game that is seen from above: z is height, and is no part of a length or angle. */
#ifndef SCENE_VECTORS_H
#define SCENE_VECTORS_H

#include "math/trig.h"
#include "math/vec.h"

#define PI 3.14159265358979323846
#define GOLDEN_ANGLE 2.39996 /* Radians. However many turns of it are taken, they stay apart. */

typedef aim_vec3 Vec;

static inline Vec xy(double x, double y) {
    return ak_vec(x, y, 0);
}

/* With the library's own trigonometry: a pilot would turn a last bit into another fight. */
static inline Vec polar(double angle, double radius) {
    ak_angle turn = ak_sincos(angle);
    return xy(radius * turn.cos, radius * turn.sin);
}

static inline double length(Vec a) {
    return sqrt(a.x * a.x + a.y * a.y);
}

static inline double distance(Vec a, Vec b) {
    return length(ak_sub(a, b));
}

static inline double angle_of(Vec a) {
    return ak_atan2(a.y, a.x);
}

static inline double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

#endif
