/* Hit rates for each behaviour and each target, in each take. */
#ifndef VIEWER_RATES_H
#define VIEWER_RATES_H

#include "playtest/scene/hit_rate.h"
#include "takes.h"

typedef struct Rate {
    Tally played;            /* Over the whole fight. */
    Tally takes[TAKE_COUNT]; /* Up to Rates.reached, so that they can be compared. */
    int held;                /* As played. */
} Rate;

typedef struct Rates {
    Rate all, *behaviours, *targets;
    uint32_t behaviour_count, target_count;
    double reached; /* As takes_reached. */
} Rates;

void rates_count(Rates *rates, const Takes *takes); /* Of nobody, if memory runs out. */
void rates_free(Rates *rates);

#endif
