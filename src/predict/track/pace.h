/* Notices a body that goes faster than its host said it could. */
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
void ak_pace_observe(ak_pace *pace, aim_vec3 moved, double seconds, double top_speed, double slack);

/* After a teleport. */
static inline void ak_pace_restart(ak_pace *pace) {
    *pace = (ak_pace){.exceeded = pace->exceeded};
}

void ak_pace_serialize(ak_pace *pace, ak_serializer *io);

#endif
