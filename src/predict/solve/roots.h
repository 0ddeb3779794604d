/* Solves |R(t)| = reach(t), the one equation behind every weapon. */
#ifndef AK_ROOTS_H
#define AK_ROOTS_H

#include "predict/solve/effort.h"
#include "predict/solve/motion.h"

/* How far the shot has gone along its direction: start + speed t + gain t^2. */
typedef struct ak_reach {
    double start, speed, gain;
} ak_reach;

/* R(t) = a + b t + c t^2 + ahead sin(wt)/w + inward (1 - cos wt)/w + fading Q(t), where Q is the
 * square of fade.h. Q also stands for t^2 in the reach. */
typedef struct ak_equation {
    aim_vec3 a, b, c, ahead, inward, fading;
    double rate;        /* w; 0 if there is no circle. */
    double orbit_speed; /* The most speed that the circle adds to R. */
    double drag;
    ak_reach reach;
    double aside; /* The shot starts this far off its line: |R|^2 = reach^2 + aside^2. */
    ak_effort *effort;
} ak_equation;

/* Makes R a body's position, from `delay` seconds on. The reach is left to the caller. */
static inline void ak_equation_init(ak_equation *e, const aim_motion *body, double delay,
                                    ak_effort *effort) {
    ak_state start = {body->position, body->velocity};
    if (delay > 0) start = ak_motion_at(body, delay);
    e->a = start.position;
    e->b = start.velocity;
    e->c = ak_scale(body->acceleration, 0.5);
    e->ahead = e->inward = e->fading = ak_vec(0, 0, 0);
    e->rate = e->orbit_speed = e->drag = e->aside = 0;
    e->effort = effort;
    if (!ak_turns(body)) return;
    /* What acceleration added during the delay does not turn. */
    e->ahead = ak_across(ak_along(start.velocity, body->acceleration, -delay), body->axis);
    e->inward = ak_cross(body->axis, e->ahead);
    e->b = ak_sub(e->b, e->ahead);
    e->orbit_speed = ak_length(e->ahead);
    e->rate = e->orbit_speed > 0 ? body->turn_rate : 0;
}

/* Measures R from a shot at origin + velocity t + curve Q(t). */
static inline void ak_equation_take_shot(ak_equation *e, aim_vec3 origin, aim_vec3 velocity,
                                         aim_vec3 curve, double drag) {
    aim_vec3 *bend = drag > 0 ? &e->fading : &e->c;
    e->a = ak_sub(e->a, origin);
    e->b = ak_sub(e->b, velocity);
    *bend = ak_sub(*bend, curve);
    e->drag = drag;
}

/* The same equation, as seen along a unit axis. */
void ak_equation_flatten(ak_equation *equation, aim_vec3 axis);

typedef enum ak_found {
    AK_NO_ROOT,
    AK_ROOT,
    AK_GAVE_UP,
    AK_BLIND_SPOT /* From intercept.h: there is a root, but an offset barrel cannot point at it. */
} ak_found;

typedef struct ak_root {
    double time;
    aim_vec3 r;
} ak_root;

/* The root met first on the way from `from` to `to`, which may run backwards. */
ak_found ak_first_root(const ak_equation *equation, double from, double to, ak_root *root);

aim_vec3 ak_equation_at(const ak_equation *equation, double time);

#endif
