/* Solves |R(t)| = reach(t), the one equation behind every weapon. */
#ifndef AK_ROOTS_H
#define AK_ROOTS_H

#include "math/vec.h"
#include "predict/solve/effort.h"

/* How far the shot has gone along its direction: start + speed t + gain t^2. */
typedef struct ak_reach {
    double start, speed, gain;
} ak_reach;

/* R(t) = a + b t + c t^2 + ahead sin(wt)/w + inward (1 - cos wt)/w. */
typedef struct ak_equation {
    aim_vec3 a, b, c, ahead, inward;
    double rate;        /* w; 0 if there is no circle. */
    double orbit_speed; /* The most speed that the circle adds to R. */
    ak_reach reach;
    ak_effort *effort; /* As ak_gun's. */
} ak_equation;

typedef enum ak_found { AK_NO_ROOT, AK_ROOT, AK_GAVE_UP } ak_found;

typedef struct ak_root {
    double time;
    aim_vec3 r;
} ak_root;

/* The root met first on the way from `from` to `to`, which may run backwards. */
ak_found ak_first_root(const ak_equation *equation, double from, double to, ak_root *root);

aim_vec3 ak_equation_at(const ak_equation *equation, double time);

#endif
