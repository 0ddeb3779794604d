/* One shot of a recorded fight, as it was played or as a replay has it. */
#ifndef PLAYTEST_REPLAY_FIGHT_SHOT_H
#define PLAYTEST_REPLAY_FIGHT_SHOT_H

#include "playtest/replay/cast.h"

typedef struct fight_shot {
    double time, launch, ended; /* In the fight's time. The last is AIM_HUGE while it flies. */

    /* In the fight's cast. The behaviour is the one that the game ran, whatever replaces it. */
    uint32_t shooter, target, behaviour, weapon;

    /* `fire` is false if it was held, and it then has only its tag, index and round. Its places
     * have the world's shifts undone. */
    aim_shot shot;
    const char *reason;  /* Why it was held, or "". */
    int pellet;          /* Its place among the shots that one call gave, from 1. */
    aim_outcome outcome; /* AIM_VOID while it flies, and if it was held. */
    double gap;

    /* In a replay alone. */
    uint32_t played; /* The fight's shot that has the same bits, or NOWHERE. */
    uint32_t why;    /* For reasons_get, or NOWHERE. */
} fight_shot;

typedef LIST(fight_shot) fight_shots;

/* As of now in the cast, still in flight. The cast must have its shooter and its target. */
fight_shot fight_shot_begin(const Cast *cast, aim_shooter shooter, const aim_shot *shot);
void fight_shot_end(fight_shot *shot, const Cast *cast, aim_outcome outcome, double gap);

#endif
