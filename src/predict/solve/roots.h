/* Solves |R(t)| = reach(t), the one equation behind every weapon. R is the vector that a shot must
 * cover under its own power to meet its target at time t, and the reach is how far that power has
 * taken the shot by then. */
#ifndef AK_ROOTS_H
#define AK_ROOTS_H

#include "predict/solve/motion.h"

/* ---- Counting work ---- */

/* The kinds of work that aiming does. They are counted so that a script can be charged, from its
 * budget of instructions, for the work that C does on its behalf. */
typedef enum ak_task {
    AK_TASK_SHORTCUT,     /* Starting an intercept, which first tries shortcut.c. */
    AK_TASK_EQUATION,     /* Setting up an ak_equation. */
    AK_TASK_ROOT_STEP,    /* One step of the search for an equation's root. */
    AK_TASK_COURSE_POINT, /* Finding where a target will be at one time. */
    AK_TASK_TOUCH_TEST,   /* Testing whether a shot can touch a body. */
    AK_TASK_FIT,          /* Fitting a motion to a target's history. */
    AK_TASK_GUESS,        /* One answer from a learner. */
    AK_TASK_CALLBACK,     /* One call of the host's ray cast or path. */
    AK_TASK_COUNT
} ak_task;

typedef struct ak_task_counts {
    size_t counts[AK_TASK_COUNT];
} ak_task_counts;

/* `effort` is NULL when there is no script to charge. */
static inline void ak_count_task(ak_task_counts *effort, ak_task task) {
    if (effort) effort->counts[task]++;
}

/* ---- Drag ---- */

/* Under linear drag an acceleration fades as exp(-drag t). These terms take the place of t^2, 2 t
 * and 1 in the formulas for position, velocity and acceleration, and equal those with no drag. */
typedef struct ak_drag_terms {
    double square; /* Q(t) = 2 (drag t - 1 + exp(-drag t)) / drag^2 */
    double slope;  /* The derivative of Q. */
    double left;   /* The share of the acceleration that remains. */
} ak_drag_terms;

static inline ak_drag_terms ak_drag_terms_at(double drag, double t) {
    static const double small = 0.02; /* Under this drag times t, the series is good to 1e-16. */
    if (drag == 0) return (ak_drag_terms){t * t, 2 * t, 1};
    double x = drag * t;
    if (fabs(x) >= small) {
        double left = ak_exp(-x), slope = 2 * (1 - left) / drag;
        return (ak_drag_terms){(2 * t - slope) / drag, slope, left};
    }
    double series = 1;
    for (int n = 9; n >= 3; n--) series = 1 - x / n * series;
    double square = t * t * series, slope = 2 * t - drag * square;
    return (ak_drag_terms){square, slope, 1 - drag * slope / 2};
}

/* ---- The equation ---- */

/* How far a shot has gone along its direction, under its own power: start + speed t + gain Q(t). */
typedef struct ak_reach {
    double start, speed, gain;
} ak_reach;

/* R(t) = a + b t + c t^2 + ahead sin(wt)/w + inward (1 - cos wt)/w + fading Q(t), where Q is the
 * `square` of ak_drag_terms. `ahead` and `inward` describe the circle of a target that turns. */
typedef struct ak_equation {
    aim_vec3 a, b, c, ahead, inward, fading;
    double rate;        /* w; 0 if there is no circle. */
    double orbit_speed; /* The most speed that the circle adds to R. */
    double drag;
    ak_reach reach;
    double aside; /* The shot starts this far off its line: |R|^2 = reach^2 + aside^2. */
    ak_task_counts *effort;
} ak_equation;

/* Makes R the position of a body, with time 0 at `delay` seconds. The caller sets the reach. */
static inline void ak_equation_init(ak_equation *e, const aim_motion *body, double delay,
                                    ak_task_counts *effort) {
    ak_state start = {body->position, body->velocity};
    if (delay > 0) start = ak_motion_at(body, delay);
    e->a = start.position;
    e->b = start.velocity;
    e->c = ak_scale(body->acceleration, 0.5);
    e->ahead = e->inward = e->fading = ak_vec(0, 0, 0);
    e->rate = e->orbit_speed = e->drag = e->aside = 0;
    e->effort = effort;
    if (!ak_turns(body)) return;
    /* The velocity that acceleration added during the delay does not turn with the rest. */
    e->ahead = ak_across(ak_along(start.velocity, body->acceleration, -delay), body->axis);
    e->inward = ak_cross(body->axis, e->ahead);
    e->b = ak_sub(e->b, e->ahead);
    e->orbit_speed = ak_length(e->ahead);
    e->rate = e->orbit_speed > 0 ? body->turn_rate : 0;
}

/* Makes R relative to a shot whose position is origin + velocity t + curve Q(t). */
static inline void ak_equation_subtract_shot(ak_equation *e, aim_vec3 origin, aim_vec3 velocity,
                                             aim_vec3 curve, double drag) {
    aim_vec3 *bend = drag > 0 ? &e->fading : &e->c;
    e->a = ak_sub(e->a, origin);
    e->b = ak_sub(e->b, velocity);
    *bend = ak_sub(*bend, curve);
    e->drag = drag;
}

/* Drops the part of R that lies along a unit axis, as if the problem were seen from that way. */
void ak_equation_flatten(ak_equation *equation, aim_vec3 axis);

typedef enum ak_found {
    AK_NO_ROOT,
    AK_ROOT,
    AK_GAVE_UP,   /* The search ran out of steps. */
    AK_BLIND_SPOT /* Only from meeting.c: there is a root, but an offset barrel cannot point at it.
                   */
} ak_found;

typedef struct ak_root {
    double time;
    aim_vec3 r; /* R at that time. */
} ak_root;

/* Finds the first root on the way from the time `from` to the time `to`. If `to` is the earlier,
 * the search runs backwards, and finds the latest root. */
ak_found ak_first_root(const ak_equation *equation, double from, double to, ak_root *root);

/* The value of R at a time. */
aim_vec3 ak_equation_at(const ak_equation *equation, double time);

#endif
