/* Tells a teleport, or a gap in the observations, from a step. */
#ifndef AK_JUMPS_H
#define AK_JUMPS_H

#include "predict/track/state.h"

/* Observations stopped for a while, so the steps on either side are unrelated. */
static inline bool ak_is_gap(const aim_tracker *tracker, double seconds) {
    static const double shortest = 0.5 /* seconds */, steps = 5;
    if (seconds <= shortest || tracker->run < 2) return false;
    return seconds > steps * (ak_sample_at(tracker, 0)->time - ak_sample_at(tracker, 1)->time);
}

/* For a move, `seconds` after the last observation, that is faster than teleport_speed. */
bool ak_is_beyond_reach(const aim_tracker *tracker, aim_vec3 moved, double seconds);

static inline bool ak_is_jump(const aim_tracker *tracker, aim_vec3 moved, double seconds) {
    double far = tracker->def.teleport_speed * seconds;
    return ak_dot(moved, moved) > far * far && ak_is_beyond_reach(tracker, moved, seconds);
}

void ak_count_teleport(aim_tracker *tracker, double time);

#endif
