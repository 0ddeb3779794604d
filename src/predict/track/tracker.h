/* Turns observed positions into a motion. Observing only records; the fit waits for a reader. */
#ifndef AK_TRACKER_H
#define AK_TRACKER_H

#include "predict/track/state.h"

/* NULL, or static text that names the field at fault. */
const char *ak_tracker_def_error(const aim_tracker_def *def);
void ak_tracker_init(aim_tracker *tracker, const aim_tracker_def *def);

/* The motion at the newest sample. */
const aim_motion *ak_tracker_latest(aim_tracker *tracker);

/* The course that it would have made of the samples up to `time`, from the last of them, whose time
 * it returns. The half-life, which may be AIM_AUTOMATIC, stands in for the def's. */
double ak_tracker_recall(aim_tracker *tracker, double time, double half_life, ak_course *course);

/* How it is moving along `up` at the newest sample, unless it is flat. */
ak_stance ak_tracker_stance(const aim_tracker *tracker);

/* The course from the newest sample. */
void ak_tracker_course(aim_tracker *tracker, ak_course *course);

/* Moves every position that it holds. */
bool ak_tracker_can_shift(const aim_tracker *tracker, aim_vec3 offset);
void ak_tracker_shift(aim_tracker *tracker, aim_vec3 offset);

/* The velocity of the last step alone. */
aim_vec3 ak_tracker_raw_velocity(const aim_tracker *tracker);

/* All but the allocator. */
void ak_tracker_serialize(aim_tracker *tracker, ak_serializer *io);

static inline const ak_sample *ak_tracker_newest(const aim_tracker *tracker) {
    return &tracker->samples[tracker->newest];
}

/* For how long after its newest sample the body is carried forward. */
static inline double ak_tracker_coast(const aim_tracker *tracker) {
    return tracker->def.coast + (tracker->observed - ak_tracker_newest(tracker)->time);
}

#endif
