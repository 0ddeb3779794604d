/* The playing field: its size, its clock, its walls and the vector sums done on it. */
#ifndef SCENE_FIELD_H
#define SCENE_FIELD_H

#include <math.h>

#include "aimkit.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define PI 3.14159265358979323846

/* The origin is the centre and y is up. A unit is about a pixel in a 1280x720 window. */
#define FIELD_HALF_WIDTH 480.0
#define FIELD_HALF_HEIGHT 300.0
#define WALL_TOP 40.0 /* Low enough for a mortar to clear. */

enum { STEPS_PER_SECOND = 60, MAX_WALLS = 32 };
#define STEP (1.0 / STEPS_PER_SECOND)

typedef aim_vec3 Vec;

typedef struct Wall {
    Vec low, high;
} Wall;

typedef struct Walls {
    int count;
    Wall at[MAX_WALLS];
} Walls;

static inline Vec xy(double x, double y) {
    return (Vec){x, y, 0};
}

static inline Vec plus(Vec a, Vec b) {
    return (Vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec minus(Vec a, Vec b) {
    return (Vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec times(Vec a, double k) {
    return (Vec){a.x * k, a.y * k, a.z * k};
}

static inline Vec between(Vec a, Vec b, double share) {
    return plus(a, times(minus(b, a), share));
}

static inline Vec polar(double angle, double radius) {
    return xy(radius * cos(angle), radius * sin(angle));
}

/* Lengths and angles are taken on the ground. */
static inline double length(Vec a) {
    return sqrt(a.x * a.x + a.y * a.y);
}

static inline double distance(Vec a, Vec b) {
    return length(minus(a, b));
}

static inline double angle_of(Vec a) {
    return atan2(a.y, a.x);
}

static inline double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

/* How far along from..to the first wall is, from 0 to 1; 1 is clear. */
double field_cast(const Walls *walls, Vec from, Vec to);

/* The nearest place to `centre` where a body of this radius is on the field and out of walls. */
Vec field_confine(const Walls *walls, Vec centre, double radius);

/* Whether a point is at least `margin` inside the field's edge. */
bool field_holds(Vec point, double margin);

#endif
