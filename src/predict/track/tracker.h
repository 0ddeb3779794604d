/* Turns observed positions into a motion. Observing only records; the fit waits for a reader. */
#ifndef AK_TRACKER_H
#define AK_TRACKER_H

#include "predict/solve/motion.h"
#include "predict/track/beat.h"
#include "predict/track/fit.h"
#include "predict/track/noise.h"

struct aim_tracker {
    aim_tracker_def def;
    uint32_t newest, stored; /* In the ring. */
    uint32_t run;            /* Of those, how many since the last jump or gap. */
    bool jump_next, jumped;  /* The next step is a jump; the last one was. */
    bool has_given;          /* The host gave the newest velocity. */
    bool fitted;             /* `motion` is up to date. */
    /* Set if teleport_speed was only inferred, from a running speed. A shorter step is then never a
     * jump, and nor is a stair or a fall. */
    double least_jump;
    double observed; /* The last observation's time. In a fixed-step game its sample is older. */
    double rested;   /* Seconds for which the position has not changed. */
    ak_noise noise;
    ak_beat beat;
    ak_noise frame_noise; /* As it was before the beat was found, for when that is lost. */
    uint32_t teleports;   /* Jumps that the host did not announce, each soon after the last. */
    double teleported_at; /* The last of them. */
    ak_trend given;
    aim_motion motion;
    bool starts_run[AK_SAMPLES];
    ak_sample samples[AK_SAMPLES];
};

/* NULL, or static text that names the field at fault. */
const char *ak_tracker_def_error(const aim_tracker_def *def);
void ak_tracker_init(aim_tracker *tracker, const aim_tracker_def *def);

/* The motion at the newest sample. */
const aim_motion *ak_tracker_latest(aim_tracker *tracker);

/* What it would have made of the samples up to `time`. Returns the time of the last of them. */
double ak_tracker_recall(aim_tracker *tracker, double time, aim_motion *motion);

/* The same with this half-life, which may be AIM_AUTOMATIC, in place of the def's. */
double ak_tracker_recall_smoothed(aim_tracker *tracker, double time, double half_life,
                                  aim_motion *motion);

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
