/* Fits an arc to a tracker's history. */
#ifndef AK_FIT_H
#define AK_FIT_H

#include "math/trig.h"
#include "predict/track/history.h"

/* How the body is moving at one instant. */
typedef struct ak_trend {
    aim_vec3 velocity;
    aim_vec3 spin;         /* The turn rate, along its axis. */
    aim_vec3 acceleration; /* A flier's, in place of a spin. */
} ak_trend;

/* Drops the part along `up`, unless the body flies. */
static inline aim_vec3 ak_tracked_part(const aim_tracker_def *def, aim_vec3 v) {
    return def->flies ? v : ak_across(v, def->up);
}

/* The turn from one velocity to the next, per second. A reversal is no turn. */
aim_vec3 ak_spin_between(aim_vec3 before, aim_vec3 after, double seconds);

/* The trend at the newest of at least two samples. `noise` is their jitter along one axis. */
ak_trend ak_fit(const aim_tracker_def *def, const ak_history *history, double noise);

#endif
