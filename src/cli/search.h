/* Chooses which value of a param to try next. It knows nothing of duels. */
#ifndef CLI_SEARCH_H
#define CLI_SEARCH_H

#include "aimkit.h"

enum { SEARCH_MAX_TRIALS = 40 };

typedef struct trial {
    double value;
    double rate; /* NaN if no shot was scored. */
} trial;

/* Start it with the first two fields. To find the highest rate, make the goal 1. */
typedef struct search {
    aim_param param; /* With a min and a max. Of equal results, the nearest to its value wins. */
    double goal;
    trial trials[SEARCH_MAX_TRIALS]; /* In order of value. */
    size_t count;
} search;

/* Returns false when there is nothing more worth trying. A value keeps to the param's step, or
 * else has few enough digits to type. */
bool search_next(const search *s, double *value);
void search_record(search *s, trial result);

/* The trial that came nearest to the goal, or NULL if none has a rate. */
const trial *search_best(const search *s);

#endif
