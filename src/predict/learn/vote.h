/* The aim that hits the most futures. */
#ifndef AK_LEARN_VOTE_H
#define AK_LEARN_VOTE_H

#include "predict/learn/futures.h"

/* How a shot at the forecast would come in. Points are measured from the present position. */
typedef struct ak_approach {
    aim_vec3 breech, centre;
    aim_vec3 incoming; /* Its direction at the centre. */
    double delay;      /* Seconds from the futures' instant to its arrival there. */
    double slowness;   /* Further seconds for each unit of further range. */
    double slack;      /* Seconds for which a future can be taken to run straight. */
} ak_approach;

/* `blur` is the share of the futures' scatter by which each is smoothed. */
aim_vec3 ak_learner_vote(const ak_approach *approach, const ak_futures *futures, double radius,
                         double blur);

#endif
