/* Where one target or shooter was, through a fight. */
#ifndef PLAYTEST_REPLAY_TRAIL_H
#define PLAYTEST_REPLAY_TRAIL_H

#include "playtest/replay/table.h"

typedef struct trail_point {
    double time;
    aim_vec3 at;
    bool jumped; /* It did not travel here from the last. */
} trail_point;

typedef struct Trail {
    LIST(trail_point) points; /* In order of time. */
    double gone;              /* When it left the fight, or AIM_HUGE. */
    bool jumps;               /* Its next point is a jump. */
} Trail;

/* Points that lie on the way between others, to within `slack`, are left out. */
bool trail_add(Trail *trail, double time, aim_vec3 at, double slack);

/* The last point at or before that time, or the first if there is none. */
uint32_t trail_index_at(const Trail *trail, double time);

/* False if it was not in the fight then. */
bool trail_at(const Trail *trail, double time, aim_vec3 *at);

#endif
