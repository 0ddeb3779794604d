/* What the host's walls do to a shot: where they stop it, and whom they shield from its blast. */
#ifndef AK_WALLS_H
#define AK_WALLS_H

#include "predict/solve/trajectory.h"

/* Where a shot stops. */
typedef struct ak_stop {
    double time; /* After the launch, or INFINITY if the shot does not stop. */
    aim_vec3 point;
    aim_vec3 heading; /* The shot's velocity there. */
    aim_stopper by;
} ak_stop;

static inline ak_stop ak_stop_at(const ak_trajectory *path, double time, aim_stopper by) {
    ak_state state = ak_trajectory_at(path, time);
    return (ak_stop){time, state.position, state.velocity, by};
}

/* A hitscan shot as a path of unit speed, whose times are distances. */
static inline ak_trajectory ak_ray_as_path(const ak_trajectory *ray, double length) {
    ak_trajectory path = *ray;
    path.hitscan = false;
    path.lifetime = length;
    return path;
}

/* For how many seconds one ray can stand for a path, and stray from it by at most `tolerance`. */
double ak_seconds_of_ray(const ak_trajectory *path, double tolerance);

/* Casts one ray, from where the shot is at the time `from` to where it is at `to`. */
ak_stop ak_cast_along(const ak_level *level, const ak_trajectory *path, double from, double to);

/* The share of a shot's damage that its blast deals to a body with this centre, from 0 to 1. */
double ak_blast_share(const ak_level *level, const ak_stop *burst, double blast,
                      const ak_shape *shape, aim_vec3 centre);

#endif
