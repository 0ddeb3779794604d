/* What followed like moments, replayed from the present. */
#ifndef AK_LEARN_FUTURES_H
#define AK_LEARN_FUTURES_H

#include "predict/learn/knowledge.h"

typedef struct ak_future {
    ak_state state; /* Its position is measured from the present one. */
    double weight;
    uint32_t slot;
    bool mirrored;
    double falloff; /* How fast the log of the weight falls with distance. */
    double excess;  /* Its distance, over the nearest's. */
} ak_future;

enum { AK_NEARBY = 16 };                        /* Moments from the same place that a guess uses. */
enum { AK_FUTURES = AK_BLOCK + AK_NEARBY + 1 }; /* The last is for the forecast itself. */

typedef struct ak_futures {
    uint32_t alike, count; /* The first `alike` weigh 1 together; the rest were found by place. */
    double lead_held;      /* The weight of those in which the lead was right. */
    ak_future items[AK_FUTURES];
} ak_futures;

ak_metric ak_learner_metric(const ak_learner *learner);

/* Leaves out moments that fewer than `ticks_needed` follow. Returns false if too few remain. */
bool ak_learner_futures(const ak_learner *learner, const ak_description *description,
                        double seconds, uint32_t ticks_needed, ak_futures *futures);

#endif
