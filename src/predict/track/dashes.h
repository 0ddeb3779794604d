/* Learns a target's dashes, so that the next dash is expected to end as the earlier ones did.
 *
 * A burst is a stretch of the path that is clearly faster than the path just before it. Every start
 * and every sprint is a burst. Bursts are sorted into kinds by their speed, and only a kind whose
 * bursts are brief and keep having the same length is taken for a dash. */
#ifndef AK_DASHES_H
#define AK_DASHES_H

#include "predict/track/history.h"

enum { AK_BURST_KINDS = 4 }; /* Enough for a walk, a sprint and two sorts of dash. */

typedef struct ak_burst_kind {
    double speed;       /* The top speed of these bursts; 0 in an unused slot. */
    double length;      /* The distance that one covers. */
    double speed_after; /* The target's speed once one has ended. */
    double trust;       /* Rises when a burst has the expected length. Above 0, they are dashes. */
    /* Afterwards the target moves as it did before the burst. Otherwise it keeps the burst's
     * heading, at `speed_after`. */
    bool resumes;
} ak_burst_kind;

typedef struct ak_dashes {
    double next_look; /* The time at which to call ak_dashes_look again. */
    double speed;     /* The target's speed at the last look. */
    double top_speed; /* The highest speed at any look since the target last slowed down. */
    bool any;         /* Some kind is trusted. */
    ak_burst_kind kinds[AK_BURST_KINDS];
} ak_dashes;

/* Learns from the burst that the target has just ended, if there is one. `noise` is from
 * ak_noise_level. */
void ak_dashes_look(ak_dashes *dashes, const aim_tracker_def *def, const ak_history *history,
                    double noise);

/* A dash that is under way, or has only just ended. */
typedef struct ak_dash {
    const ak_burst_kind *kind;
    aim_vec3 velocity;
    double left;     /* The seconds until it ends, or 0. */
    uint32_t before; /* The age of a sample from just before it began. */
} ak_dash;

/* Whether the target is dashing at the newest sample of this history, which may lie in the past. */
bool ak_find_dash(const ak_dashes *dashes, const aim_tracker_def *def, const ak_history *history,
                  double noise, ak_dash *dash);

/* Makes a course with no legs follow a dash. `resumed` is the motion that the target would have at
 * the start of the course if it had not dashed. */
void ak_course_follow_dash(ak_course *course, const ak_dash *dash, const aim_motion *resumed);

void ak_dashes_serialize(ak_dashes *dashes, ak_serializer *io);

#endif
