/* Searches a param's range for the value that gives a rate, of hits or of damage. The
 * caller scores each value. */
#ifndef CLI_PARAM_SEARCH_H
#define CLI_PARAM_SEARCH_H

#include "aimkit.h"

enum { SEARCH_MAX_TRIALS = 40, SEARCH_MAX_REFINED = 8 };

/* A value that was tried, and the rate that it gave. */
typedef struct trial {
    double value;
    double rate; /* NaN if no shot was scored. */
} trial;

/* Set the first three fields to begin a search, and leave the rest zero. */
typedef struct param_search {
    aim_param param; /* Needs a min and a max. A tie goes to the trial nearest its default value. */
    double goal;     /* The rate to reach. An infinite goal finds the highest rate. */
    double close_enough;             /* The search stops at a rate that is this near the goal. */
    trial trials[SEARCH_MAX_TRIALS]; /* In order of value. */
    size_t count;
} param_search;

/* Gives the next value to try, or returns false when no more are worth trying. The value keeps to
 * the param's step or, if there is no step, has few enough digits to type. */
bool search_next(const param_search *search, double *value);

/* As search_next, for a second search whose trials are surer but cost more. In place of a sweep it
 * goes by the `rough` search, which must have a best trial, and it makes only a few trials. */
bool search_refine(const param_search *search, const param_search *rough, double *value);

void search_record(param_search *search, trial result);

/* The trial that came nearest to the goal, or NULL if no trial has a rate. */
const trial *search_best(const param_search *search);

#endif
