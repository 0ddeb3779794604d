/* How near a shot comes to a body. A body is a point or an upright line, from its centre - stem to
 * its centre + stem; with a radius round it, that is a ball or a capsule. */
#ifndef AK_PASS_H
#define AK_PASS_H

#include "predict/solve/flight.h"

static inline aim_vec3 ak_stem_of(double radius, double height, aim_vec3 up) {
    return ak_scale(up, ak_max(height / 2 - radius, 0));
}

/* As aim_shot_pass. The offset is from the nearest point of the stem. */
aim_pass ak_flight_pass(const ak_flight *flight, aim_vec3 stem, double t0, aim_vec3 p0, double t1,
                        aim_vec3 p1);

/* A body that moves steadily from the launch on, and whose radius may grow. */
typedef struct ak_obstacle {
    aim_motion motion;
    aim_vec3 stem;
    double radius, growth;
} ak_obstacle;

/* Whether the shot touches it in its first `seconds`. For a capsule, and when the search runs out
 * of steps, a close pass may count as a touch. */
bool ak_flight_can_touch(const ak_flight *flight, const ak_obstacle *body, double seconds,
                         ak_effort *effort);

#endif
