/* Turns the places at which a game observed a target into steps, and tells which are jumps. */
#ifndef PLAYTEST_REPLAY_STEPS_H
#define PLAYTEST_REPLAY_STEPS_H

#include "playtest/replay/trail.h"

/* A jump, or a second place for the same time, covers no ground: `from` is then `to`. */
typedef struct target_step {
    trail_point from, to;
} target_step;

typedef struct sighting {
    trail_point point;
    double moved_at; /* When the target was last seen in a new place. */
} sighting;

/* Start it zeroed. */
typedef struct Stepper {
    sighting last, before;
    bool travels; /* If not, its next place is a jump. */
} Stepper;

target_step stepper_take(Stepper *stepper, const aim_target_def *def, double time, aim_vec3 at);

#endif
