/* Learns which share of the full lead has come nearest to where the target went. */
#include "predict/learner.h"

#include "math/memory.h"

#define LEARNER_HORIZON 0.5 /* seconds: a usual flight */

struct ak_learner {
    bool waiting;
    double since, agreed, expected;
    aim_vec3 start, lead;
};

ak_learner *ak_learner_create(const aim_allocator *allocator, double radius) {
    (void)radius;
    return ak_allocate_zeroed(allocator, sizeof(ak_learner));
}

void ak_learner_destroy(ak_learner *learner, const aim_allocator *allocator) {
    if (learner) ak_free(allocator, learner, sizeof *learner);
}

void ak_learner_observe(ak_learner *learner, aim_tracker *tracker) {
    const ak_sample *now = ak_tracker_newest(tracker);
    if (tracker->run < 3) {
        learner->waiting = false;
        return;
    }
    if (learner->waiting) {
        if (now->time - learner->since < LEARNER_HORIZON) return;
        learner->agreed += ak_dot(ak_sub(now->position, learner->start), learner->lead);
        learner->expected += ak_dot(learner->lead, learner->lead);
    }
    learner->waiting = true;
    learner->since = now->time;
    learner->start = now->position;
    learner->lead =
        ak_sub(ak_motion_at(ak_tracker_latest(tracker), LEARNER_HORIZON).position, now->position);
}

static double learned_share(const ak_learner *learner) {
    return learner->expected > 0 ? ak_clamp(learner->agreed / learner->expected, 0, 1) : 1;
}

bool ak_learner_guess(ak_learner *learner, aim_tracker *tracker, const ak_guess_request *request,
                      aim_vec3 *point) {
    double share = learned_share(learner);
    *point = ak_lerp(ak_tracker_newest(tracker)->position, request->lead->point, share);
    return share < 1;
}

int ak_learner_spread(ak_learner *learner, aim_tracker *tracker, double seconds,
                      ak_whereabouts *places, int capacity) {
    if (capacity < 1) return 0;
    aim_vec3 lead = ak_motion_at(ak_tracker_latest(tracker), seconds).position;
    places[0].position =
        ak_lerp(ak_tracker_newest(tracker)->position, lead, learned_share(learner));
    places[0].weight = 1;
    return 1;
}

void ak_learner_code(ak_learner *learner, ak_codec *codec) {
    ak_code_bool(codec, &learner->waiting);
    ak_code_double(codec, &learner->since);
    ak_code_double(codec, &learner->agreed);
    ak_code_double(codec, &learner->expected);
    ak_code_vec(codec, &learner->start);
    ak_code_vec(codec, &learner->lead);
}
