/* All that a learner keeps about its target. */
#ifndef AK_LEARN_KNOWLEDGE_H
#define AK_LEARN_KNOWLEDGE_H

#include "predict/learn/archive.h"
#include "predict/learn/forecast.h"
#include "predict/learn/map.h"

typedef struct ak_learner ak_learner;

/* Factors on the settings, learned for each target. The first are the traits' weights. */
enum { AK_FACTOR_MIRROR = AK_TRAITS, AK_FACTOR_SHARPNESS, AK_FACTOR_PLACE, AK_FACTORS };

struct ak_learner {
    double unit;     /* The host's length of one of ours; 0 until it is known. */
    aim_vec3 origin; /* In the host's space. */
    bool flies;
    bool walks; /* It has been seen to fall. A flier's traits then hold its stance. */
    double pace_squared;
    uint32_t ticks;         /* Wraps. It only spreads the chores. */
    double due;             /* Seconds from `settled` to the next tick. */
    ak_gait settled;        /* As of the last observation that can no longer be corrected. */
    ak_gait newest;         /* As of the one after. */
    float height;           /* Of `newest`. */
    ak_description pending; /* Describes `newest`, if a tick falls due by then. */
    ak_bounds bounds;
    ak_map map;
    double factors[AK_FACTORS];
    ak_regression regressions[AK_HORIZONS];
    ak_archive archive;
};

static inline double ak_learner_pace(const ak_learner *learner) {
    return ak_max(sqrt(learner->pace_squared), AK_SLOWEST_PACE);
}

#endif
