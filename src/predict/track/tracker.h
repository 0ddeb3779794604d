/* The tracker turns a target's observed positions into the course that the target is expected to
 * take.
 *
 * observe.c stores each observation as a sample. The fit waits until someone asks tracker.c for a
 * motion or a course, and is then kept until the next observation. */
#ifndef AK_TRACKER_H
#define AK_TRACKER_H

#include "predict/track/dashes.h"
#include "predict/track/fixed_step.h"
#include "predict/track/walker.h"

/* This many teleports, each within a second of the last, suggest that the target's top speed is set
 * too low. */
enum { AK_MANY_TELEPORTS = 5 };

struct aim_tracker {
    aim_tracker_def def;

    /* The ring of samples, which is at the end of this struct. A run is a series of samples with no
     * teleport and no gap in the observations among them. */
    uint32_t newest, stored; /* The slot of the newest sample, and the count of samples. */
    uint32_t run;            /* The count of samples in the newest run. */
    uint32_t
        joined; /* The samples before that run which differ from it only in how they are timed. */
    /* The last observation's time. In a fixed-step game its sample may be earlier. */
    double observed;
    double rested; /* The seconds for which the position has not changed. */

    bool teleports_next; /* The host has said that the next observation is a teleport. */
    bool teleported;     /* The last observation was a teleport, or was the first. */
    /* The world sets this if it inferred teleport_speed from the target's top speed. A move shorter
     * than this is then never a teleport, and nor is a stair or a fall. Otherwise it is 0. */
    double least_teleport;
    uint32_t teleports;   /* Unannounced teleports in a row, each within a second of the last. */
    double teleported_at; /* The time of the last unannounced teleport. */

    /* The velocity that the host gave with the last observation, if it gave one. */
    bool has_host_velocity;
    ak_trend host_trend; /* The tracked part of that velocity, and its turn since the last. */
    aim_vec3 host_spin;  /* That turn as it was measured, even if it was a corner. */
    double host_climb;   /* The part of that velocity along `up`. */

    /* The results of the fit, which are kept until the next observation. */
    bool fitted, has_vertical; /* Whether `motion` and `vertical` are up to date. */
    aim_motion motion;
    ak_vertical vertical;

    ak_noise noise;
    ak_dashes dashes;
    ak_step_clock clock;
    /* `noise` from before the clock found a period, to go back to if it is lost. */
    ak_noise frame_noise;
    /* A period was lost while the moves kept to a grid, so the grid's cells are not steps. */
    bool is_rounded;
    ak_walker walker; /* Not used if def.flat is set. */
    bool starts_run[AK_SAMPLES];
    ak_sample samples[AK_SAMPLES];
};

static inline const ak_sample *ak_sample_at(const aim_tracker *tracker, uint32_t age) {
    return &tracker->samples[(tracker->newest - age) % AK_SAMPLES];
}

static inline const ak_sample *ak_tracker_newest(const aim_tracker *tracker) {
    return &tracker->samples[tracker->newest];
}

/* The seconds after its newest sample for which an unseen target is taken to keep moving. */
static inline double ak_tracker_coast(const aim_tracker *tracker) {
    return tracker->def.coast + (tracker->observed - ak_tracker_newest(tracker)->time);
}

/* The samples that end with the sample of this age, as input for dashes.c. They are its run of
 * `run` samples and any that are joined to it. Stores their noise. */
static inline ak_history ak_tracker_path(const aim_tracker *tracker, uint32_t age, uint32_t run,
                                         double *noise) {
    static const double far_back = 1; /* seconds: older samples are seldom looked at */
    ak_history history = {tracker->samples, tracker->newest - age, run};
    *noise = ak_noise_level(&tracker->noise);
    if (tracker->joined == 0 || age + run != tracker->run ||
        ak_history_at(&history, 0)->time - ak_history_at(&history, run - 1)->time > far_back)
        return history;
    uint32_t older = tracker->stored - tracker->run;
    history.count += tracker->joined < older ? tracker->joined : older;
    *noise = ak_max(*noise, ak_noise_level(&tracker->frame_noise));
    return history;
}

/* The `count` samples that end with the sample of this age, as input for the walker. */
static inline ak_heights ak_tracker_heights(const aim_tracker *tracker, uint32_t age,
                                            uint32_t count) {
    return (ak_heights){{tracker->samples, tracker->newest - age, count},
                        tracker->def.up,
                        tracker->def.gravity,
                        ak_noise_grid(&tracker->noise),
                        age == 0 && tracker->has_host_velocity ? &tracker->host_climb : NULL};
}

/* ---- Making a tracker, and reading it (tracker.c) ---- */

/* NULL for a sound def, or else static text that names the field at fault. */
const char *ak_tracker_def_error(const aim_tracker_def *def);
void ak_tracker_init(aim_tracker *tracker, const aim_tracker_def *def);

/* Changes the def, and keeps the samples. The def's `up` must be as before. */
void ak_tracker_set_def(aim_tracker *tracker, const aim_tracker_def *def);

/* The motion at the newest sample. */
const aim_motion *ak_tracker_latest(aim_tracker *tracker);

/* The velocity of the last step alone, with no fit. It is zero after a teleport. */
aim_vec3 ak_tracker_raw_velocity(const aim_tracker *tracker);

/* How the target is moving along `up` at the newest sample. Not for a flat tracker. */
ak_vertical ak_tracker_vertical(const aim_tracker *tracker);

/* The course that starts at the newest sample. */
void ak_tracker_course(aim_tracker *tracker, ak_course *course);

/* The course that the tracker would have given at an earlier `time`, for a shooter that lags. The
 * course starts at the last sample up to that time, and that sample's time is returned. `half_life`
 * is used in place of the def's, and may be AIM_AUTOMATIC. */
double ak_tracker_recall(aim_tracker *tracker, double time, double half_life, ak_course *course);

/* Shifting adds an offset to every position that the tracker holds. First ask whether they would
 * all stay within AIM_HUGE. */
bool ak_tracker_can_shift(const aim_tracker *tracker, aim_vec3 offset);
void ak_tracker_shift(aim_tracker *tracker, aim_vec3 offset);

/* Writes or reads everything except the def's allocator. */
void ak_tracker_serialize(aim_tracker *tracker, ak_serializer *io);

/* ---- Noticing a target that is faster than its stated top speed (observe.c) ----
 *
 * One fast step proves nothing, since a game that is stepped at one rate and observed at another
 * shows some steps late. So the speed is checked over a stretch. A stretch starts at a position
 * that has just changed, which is at most a frame old. It lasts while the target stays ahead of
 * where its top speed would have taken it, so that even a slight excess adds up until it is beyond
 * doubt. */

typedef struct ak_speed_check {
    bool exceeded;  /* The target has gone too fast. This is never cleared. */
    aim_vec3 moved; /* From the start of the present stretch. */
    double seconds; /* The length of the present stretch. */
    /* How old the stretch's first position may have been; 0 if there is no stretch. */
    double stale;
} ak_speed_check;

/* Takes a move that is not a teleport. `slack` is the distance that errors of position may add. */
static inline void ak_speed_check_observe(ak_speed_check *check, aim_vec3 moved, double seconds,
                                          double top_speed, double slack) {
    static const double rounding = 1.001; /* A host's own limit on speed may be this inexact. */
    if (check->exceeded) return;
    check->moved = ak_add(check->moved, moved);
    check->seconds += seconds;
    if (ak_is_zero(moved)) return;
    double ahead = ak_length(check->moved) - rounding * top_speed * check->seconds;
    if (check->stale > 0 && ahead > top_speed * check->stale + slack) {
        *check = (ak_speed_check){.exceeded = true};
    } else if (seconds > 0 && (check->stale == 0 || ahead <= 0)) {
        *check = (ak_speed_check){.stale = seconds};
    }
}

/* Ends the present stretch. Call it after a teleport. */
void ak_speed_check_restart(ak_speed_check *check);
void ak_speed_check_serialize(ak_speed_check *check, ak_serializer *io);

#endif
