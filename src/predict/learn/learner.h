/* Learns where one target tends to go, from its own movement. */
#ifndef AK_LEARN_LEARNER_H
#define AK_LEARN_LEARNER_H

#include "predict/learn/knowledge.h"
#include "predict/track/tracker.h"

/* One allocation of at most 1 MB, or NULL. */
ak_learner *ak_learner_create(const aim_allocator *allocator, double radius);
void ak_learner_destroy(ak_learner *learner, const aim_allocator *allocator);

/* Call after each observation that the tracker accepts. */
void ak_learner_observe(ak_learner *learner, aim_tracker *tracker);

/* All that it keeps is measured from its origin. */
static inline void ak_learner_shift(ak_learner *learner, aim_vec3 offset) {
    learner->origin = ak_add(learner->origin, offset);
}

/* From the learner's units and frame to the host's. */
aim_vec3 ak_learner_to_host(const ak_learner *learner, aim_vec3 up, aim_vec3 offset);

/* Describes the newest observation. */
ak_description ak_learner_present(const ak_learner *learner, aim_tracker *tracker);

#endif
