/* Notices a body that goes faster than its host said it could.
 *
 * One step proves nothing, since a game that is stepped at one rate and seen at another shows some
 * steps late. So a stretch starts at a position that has just changed, which is at most a frame
 * old, and lasts while the body keeps ahead. A slight excess then adds up until it is plain. */
#ifndef AK_PACE_H
#define AK_PACE_H

#include "base/serializer.h"
#include "math/vec.h"

/* The latest stretch over which the body has been ahead of its top speed. Zero is a fresh one. */
typedef struct ak_pace {
    bool exceeded; /* For good. */
    aim_vec3 moved;
    double seconds;
    double stale; /* How old its first position may have been; 0 until there is a stretch. */
} ak_pace;

/* Takes a move that is no teleport. `slack` is the distance that errors of position may add. */
static inline void ak_pace_observe(ak_pace *pace, aim_vec3 moved, double seconds, double top_speed,
                                   double slack) {
    static const double rounding = 1.001; /* A host's own top speed is only so exact. */
    if (pace->exceeded) return;
    pace->moved = ak_add(pace->moved, moved);
    pace->seconds += seconds;
    if (ak_is_zero(moved)) return;
    double ahead = ak_length(pace->moved) - rounding * top_speed * pace->seconds;
    if (pace->stale > 0 && ahead > top_speed * pace->stale + slack) {
        *pace = (ak_pace){.exceeded = true};
    } else if (seconds > 0 && (pace->stale == 0 || ahead <= 0)) {
        *pace = (ak_pace){.stale = seconds};
    }
}

/* After a teleport. */
static inline void ak_pace_restart(ak_pace *pace) {
    *pace = (ak_pace){.exceeded = pace->exceeded};
}

static inline void ak_pace_serialize(ak_pace *pace, ak_serializer *io) {
    ak_serialize_bool(io, &pace->exceeded);
    ak_serialize_vec(io, &pace->moved);
    ak_serialize_double(io, &pace->seconds);
    ak_serialize_double(io, &pace->stale);
}

#endif
