/* The shots of one recording, as played or as replayed, in the form that a duel's have. */
#ifndef CLI_REPORT_FIGHT_RESULTS_H
#define CLI_REPORT_FIGHT_RESULTS_H

#include "playtest/duel/score.h"
#include "playtest/replay/replay.h"

typedef struct fight_results {
    const Fight *fight;
    Replay *replay;                  /* NULL for the fight as it was played. */
    const fight_shots *shots;        /* A duel_shot's id is its index here. */
    score *by_behaviour, *by_target; /* By the cast's indexes. */
} fight_results;

/* Takes over the replay, which has played to the end. Only the shooters of the behaviour `only`
 * count, unless it is NULL. A fate's pass_row is a point of its target's trail. */
fight_results fight_results_make(const Fight *fight, Replay *replay, const char *only,
                                 duel_result *result);
void fight_results_free(fight_results *results);

typedef enum script_state {
    SCRIPT_UNUSED, /* The game never read it, or the replay did not look for it on disk. */
    SCRIPT_SAME,
    SCRIPT_CHANGED,
    SCRIPT_NOT_FOUND
} script_state;

/* How one of a replay's files compares with the last text that the game had. */
script_state script_state_of(const Replay *replay, const script_file *file);

#endif
