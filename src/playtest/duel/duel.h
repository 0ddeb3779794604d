/* The ring duel: one behaviour fires at recorded movement from all round. */
#ifndef PLAYTEST_DUEL_DUEL_H
#define PLAYTEST_DUEL_DUEL_H

#include "playtest/duel/follow.h"
#include "playtest/duel/test_world.h"

typedef struct duel_shot {
    double time; /* Of its launch. */
    aim_vec3 origin, velocity;
    uint64_t id;
    int pellet, index, round;
    const char *tag; /* It lasts as long as the world. */
    aim_status status;
    shot_fate fate;
} duel_shot;

/* Of one behaviour against one trace. */
typedef struct duel_result {
    duel_shot *shots; /* Those that were fired, in order. */
    size_t fired, held;
} duel_result;

/* Gives the def the duel's weapon and target, and a shooter that keeps up with the trace's rows. */
void duel_equip(const duel_setup *duel, const trace *movement, test_world_def *def);

/* Plays a settled duel that fits the trace, in a world newly opened from such a def. It stops at
 * the first error, which test_world_error then gives. Either way, call duel_result_free. */
bool duel_play(const duel_setup *duel, const trace *movement, test_world *test,
               duel_result *result);
void duel_result_free(duel_result *result);

#endif
