/* Learns where one target tends to go, from that target's own movement. docs/internals/tracker.md
 * describes the method, and model.h has the parts. */
#ifndef AK_LEARNER_H
#define AK_LEARNER_H

#include "predict/solve/ballistics.h"
#include "predict/track/tracker.h"

typedef struct ak_learner ak_learner;

/* ---- Learning (learner.c) ---- */

/* Makes one allocation of under 1 MB. Returns NULL if memory runs out. `radius` is the target's,
 * and may be 0. */
ak_learner *ak_learner_create(const aim_allocator *allocator, double radius);
void ak_learner_destroy(ak_learner *learner, const aim_allocator *allocator);

/* Call this after each observation that the tracker accepts. */
void ak_learner_observe(ak_learner *learner, aim_tracker *tracker);

/* Adds an offset to every position that the learner holds. */
void ak_learner_shift(ak_learner *learner, aim_vec3 offset);
void ak_learner_serialize(ak_learner *learner, ak_serializer *io);

/* ---- Answering (guess.c). Asking changes no later answer. ---- */

typedef struct ak_guess_request {
    const ak_gun *gun;
    const ak_aim
        *lead; /* The full lead. Its flight time is where the search for the meeting starts. */
    double now;
    double radius;           /* The target's radius plus the shot's. */
    const ak_course *course; /* The lead's course, which gives a walker's heights. May be NULL. */
    aim_vec3 frame;          /* The velocity that the shooter and the target share, as on a ship. */
    double ground_blast;     /* The weapon's blast if the shot will go to the floor, or else 0. */
} ak_guess_request;

/* Stores the point that is best to fire through. The point is still in the request's frame, and is
 * given as where it is now. Returns false if the lead should be kept, because the lead has been
 * right or because too little is known. */
bool ak_learner_guess(ak_learner *learner, aim_tracker *tracker, const ak_guess_request *request,
                      aim_vec3 *point);

typedef struct ak_likely_place {
    aim_vec3 position;
    double weight; /* 1 for the likeliest place, and less for the others. */
} ak_likely_place;

/* Stores where the target may be `seconds` after its newest sample, likeliest first. Returns the
 * count of places stored. */
int ak_learner_likely_places(ak_learner *learner, aim_tracker *tracker, double seconds,
                             ak_likely_place *places, int capacity);

#endif
