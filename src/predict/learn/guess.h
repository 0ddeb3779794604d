/* A learner's answers: where to fire, and where the target may be. */
#ifndef AK_LEARN_GUESS_H
#define AK_LEARN_GUESS_H

#include "predict/learn/learner.h"
#include "predict/solve/gun.h"

typedef struct ak_guess_request {
    const ak_gun *gun;
    const ak_aim *lead; /* The full lead, which is the answer until there is something better. */
    double now;
    double radius;           /* The target's and the shot's together. */
    const ak_course *course; /* The lead's, or NULL. It gives the heights of a body that walks. */
} ak_guess_request;

/* Stores the still point that is best to fire through, or returns false to keep the lead.
 * Asking changes no later answer. */
bool ak_learner_guess(ak_learner *learner, aim_tracker *tracker, const ak_guess_request *request,
                      aim_vec3 *point);

typedef struct ak_whereabouts {
    aim_vec3 position;
    double weight; /* 1 for the likeliest. */
} ak_whereabouts;

/* Where the target may be, `seconds` after its newest sample. Returns how many it stored. */
int ak_learner_spread(ak_learner *learner, aim_tracker *tracker, double seconds,
                      ak_whereabouts *places, int capacity);

#endif
