/* Runs a rig's shooter through aim_shooter_act, and keeps what it fires. */
#ifndef TESTS_ACTING_H
#define TESTS_ACTING_H

#include "support/rig.h"

enum { MOST_FIRED = 4096 };

typedef struct firing_range {
    rig r;
    aim_motion motion; /* Of the target, from time 0. */
    double rate;       /* Ticks a second. */
    int ticks;
    aim_action action; /* From the latest tick. */
    int count, held;
    char reason[64]; /* Of the latest shot that was held. */
    aim_shot shots[MOST_FIRED];
    double times[MOST_FIRED];
} firing_range;

/* As rig_init, with a still target at (30, 0) and 60 ticks a second. Change any field afterwards.
 */
void range_init(firing_range *f);

/* As rig_open. The target has been seen for a second, and the first tick is at time 0. */
void range_open(firing_range *f, const char *source);

aim_action range_tick(firing_range *f);

/* Plays the ticks before this time. */
void range_play_until(firing_range *f, double time);

#endif
