/* Sums up duels as a hit rate, how sure that is, and how near the shots came. */
#ifndef PLAYTEST_DUEL_SCORE_H
#define PLAYTEST_DUEL_SCORE_H

#include "playtest/duel/duel.h"

enum { STATUS_COUNT = AIM_BAD_HANDLE }; /* Any below the first refusal may be a fired shot's. */

typedef struct score {
    size_t fired, held;
    size_t shots, hits;            /* Of those that were scored. */
    double hit_rate;               /* 0 if none were. */
    double low, high;              /* The 95 % interval of that. */
    double median_pass;            /* In radii; NaN if none were scored. */
    size_t statuses[STATUS_COUNT]; /* How many of the fired shots had each. */
} score;

/* Returns false if memory runs out. */
bool score_duels(const duel_result *results, size_t count, score *out);

/* A word for files, such as "ok" or "outrun". */
const char *score_status_name(aim_status status);

#endif
