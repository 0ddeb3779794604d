/* Learns a body's gravity, floors, treads and hops from its samples. */
#ifndef AK_HABITS_H
#define AK_HABITS_H

#include "predict/track/footing.h"

/* Takes one more level step, which is all that most samples are. Returns false for any other. */
static inline bool ak_body_walks_on(ak_body *body, const ak_sample *at, aim_vec3 up) {
    if (!body->level || at->time >= body->next_mark ||
        ak_dot(ak_sub(at->position, body->stood.position), up) != 0) {
        return false;
    }
    body->stood = *at;
    return true;
}

/* Learns from the newest sample. */
void ak_habits_observe(ak_body *body, const ak_sighting *sighting);

#endif
