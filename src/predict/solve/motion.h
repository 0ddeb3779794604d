/* A body that keeps its speed and its turn rate. */
#ifndef AK_MOTION_H
#define AK_MOTION_H

#include "math/trig.h"

/* With h the velocity across the axis and r the rest:
 * P(t) = position + h sin(wt)/w + (axis x h)(1 - cos wt)/w + r t + acceleration t^2/2. */

typedef struct ak_state {
    aim_vec3 position, velocity;
} ak_state;

/* Slower turns than this are straight, so that 1/w cannot overflow. */
static inline bool ak_turns(const aim_motion *motion) {
    return fabs(motion->turn_rate) > 1e-100;
}

/* Inside the library a motion's axis is always a unit vector. */
ak_state ak_motion_at(const aim_motion *motion, double seconds);

/* The same motion, starting `seconds` later; or at rest, if it stopped at `stop` before then. */
aim_motion ak_motion_until(const aim_motion *motion, double seconds, double stop);

static inline aim_motion ak_motion_still(aim_vec3 position, aim_vec3 up) {
    return (aim_motion){.position = position, .axis = up};
}

static inline bool ak_motion_sane(const aim_motion *m) {
    return ak_sane_vec(m->position) && ak_sane_vec(m->velocity) && ak_sane_vec(m->acceleration) &&
           ak_sane(m->turn_rate) && ak_sane_vec(m->axis);
}

#endif
