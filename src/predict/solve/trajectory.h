/* The path of a shot that has been fired, and how near that path comes to a body. */
#ifndef AK_TRAJECTORY_H
#define AK_TRAJECTORY_H

#include "predict/solve/ballistics.h"
#include "predict/solve/shape.h"

/* ---- The path ---- */

/* For the first `burn` seconds, the shot is at origin + velocity t + curve t^2. After that it goes
 * straight on, at velocity + cruise curve. Under drag, the Q(t) of roots.h takes the place of t^2.
 */
typedef struct ak_trajectory {
    aim_vec3 origin, velocity;
    double lifetime; /* The weapon's, or the time to the aim point if the shot bursts there. */
    bool curves;     /* If false, the shot goes straight, and curve, burn, cruise and drag are 0. */
    bool hitscan;    /* The shot is a ray along `velocity`. */
    bool has_barrel, ends_at_aim;
    bool bends; /* The path may leave its line. One that only speeds up or slows down does not. */
    aim_vec3 curve;
    double burn, cruise, drag;
    aim_vec3 barrel; /* From the barrel's start to `origin`. A body on that line is hit at once. */
} ak_trajectory;

/* Whether a weapon and a shot that came from the host are safe to compute with. */
bool ak_shot_sane(const aim_weapon *weapon, const aim_shot *shot);

void ak_trajectory_init(ak_trajectory *path, const aim_weapon *w, const aim_shot *shot);
ak_trajectory ak_trajectory_of(const aim_weapon *weapon, const aim_shot *shot);
ak_trajectory ak_trajectory_aimed(const ak_gun *gun, const ak_aim *aim);

/* ak_trajectory_at for a path that curves. */
ak_state ak_curved_trajectory_at(const ak_trajectory *path, double seconds);

/* The referee asks this of every shot at every frame, so the straight case is inline. */
static inline ak_state ak_trajectory_at(const ak_trajectory *path, double seconds) {
    if (path->curves) return ak_curved_trajectory_at(path, seconds);
    return (ak_state){ak_along(path->origin, path->velocity, seconds), path->velocity};
}

/* ---- Passing a body ---- */

/* The shot's closest pass while the body's centre goes straight from p0 at time t0 to p1 at time
 * t1, as in aim_shot_pass. The offset is from the body's core, and the distance is as
 * ak_shape_distance gives it. */
aim_pass ak_trajectory_pass(const ak_trajectory *path, const ak_shape *shape, double t0,
                            aim_vec3 p0, double t1, aim_vec3 p1);

/* A body that keeps one motion from the shot's launch on. The shot touches it within `radius`, as
 * ak_shape_distance measures. That radius grows by `growth` a second, to cover everywhere that a
 * target could get to. */
typedef struct ak_obstacle {
    aim_motion motion;
    const ak_shape *shape;
    double radius, growth;
} ak_obstacle;

/* Whether the shot touches the body in its first `seconds`. The answer errs toward true: a close
 * pass may count as a touch if the body is a capsule, or if the search runs out of steps. */
bool ak_trajectory_can_touch(const ak_trajectory *path, const ak_obstacle *body, double seconds,
                             ak_task_counts *effort);

/* The first time between `from` and `to` at which the shot touches the body, or INFINITY. It takes
 * no account of the barrel or the lifetime. */
double ak_trajectory_first_touch(const ak_trajectory *path, const ak_obstacle *body, double from,
                                 double to);

#endif
