/* What a turret has lately done: its phase at each step, and its volleys, fired or held. */
#ifndef SCENE_TIMELINE_H
#define SCENE_TIMELINE_H

#include "playtest/scene/field.h"

enum { TIMELINE_STEPS = 4 * STEPS_PER_SECOND, TIMELINE_VOLLEYS = 64 };

/* All that one step fired and held. */
typedef struct Volley {
    double time;
    int fired, held;
    const char *tag;                            /* The world's. */
    char reason[sizeof((aim_held *)0)->reason]; /* Why the first of those was held. */
} Volley;

typedef struct Timeline {
    uint8_t phases[TIMELINE_STEPS];   /* A ring of aim_phase, by step. */
    Volley volleys[TIMELINE_VOLLEYS]; /* A ring, by count. */
    long volley_count;
    Volley last_held; /* Its `held` is 0 if none has been. */
} Timeline;

void timeline_add(Timeline *timeline, long step, const aim_action *action);

/* The newest is of age 0. NULL beyond the oldest that is kept. */
const Volley *timeline_volley(const Timeline *timeline, int age);

#endif
