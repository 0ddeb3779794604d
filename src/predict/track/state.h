/* What a tracker holds, and how a sample goes into its ring. */
#ifndef AK_TRACKER_STATE_H
#define AK_TRACKER_STATE_H

#include "predict/solve/course.h"
#include "predict/track/beat.h"
#include "predict/track/body.h"
#include "predict/track/fit.h"
#include "predict/track/noise.h"

#define AK_SAMPLE_SPACING (1.0 / 128) /* seconds */

enum { AK_MANY_TELEPORTS = 5 /* each within a second of the last */ };

struct aim_tracker {
    aim_tracker_def def;
    uint32_t newest, stored; /* In the ring. */
    uint32_t run;            /* Of those, how many since the last jump or gap. */
    bool jump_next, jumped;  /* The next step is a jump; the last one was. */
    bool has_given;          /* The host gave the newest velocity. */
    bool fitted;             /* `motion` is up to date. */
    bool has_stance;         /* So is `stance`. */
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
    ak_stance stance;
    double given_climb; /* The part of the host's velocity along `up`. */
    ak_body body;       /* Unless it is flat. */
    bool starts_run[AK_SAMPLES];
    ak_sample samples[AK_SAMPLES];
};

static inline const ak_sample *ak_sample_at(const aim_tracker *tracker, uint32_t age) {
    return &tracker->samples[(tracker->newest - age) % AK_SAMPLES];
}

static inline void ak_append_sample(aim_tracker *tracker, bool starts_run) {
    tracker->newest = (tracker->newest + 1) % AK_SAMPLES;
    tracker->stored += tracker->stored < AK_SAMPLES;
    tracker->run = starts_run ? 1 : tracker->run + (tracker->run < AK_SAMPLES);
    tracker->starts_run[tracker->newest] = starts_run;
    if (starts_run) tracker->noise.steps = 0;
}

/* `tracked` is the tracked part of the move to this sample, which took `seconds`. */
static inline void ak_store_sample(aim_tracker *tracker, ak_sample sample, aim_vec3 tracked,
                                   double seconds) {
    ak_noise_add_step(&tracker->noise, tracked, seconds);
    bool crowded =
        tracker->run >= 2 &&
        ak_sample_at(tracker, 0)->time - ak_sample_at(tracker, 1)->time < AK_SAMPLE_SPACING;
    if (!crowded) ak_append_sample(tracker, false);
    tracker->samples[tracker->newest] = sample;
}

static inline void ak_start_run(aim_tracker *tracker, ak_sample sample) {
    ak_append_sample(tracker, true);
    tracker->samples[tracker->newest] = sample;
}

#endif
