/* All that one shot can know: the target, the shooter and the moment. */
#ifndef AK_SITUATION_H
#define AK_SITUATION_H

#include "aim/dials.h"
#include "aim/numbers.h"
#include "predict/learn/learner.h"
#include "predict/solve/course.h"
#include "predict/solve/pass.h"

/* A volley that has won shot:claim(). */
typedef struct ak_claim {
    double time;
    uint64_t volley; /* Its key; 0 for none. */
} ak_claim;

/* What all who shoot at a target share. */
typedef struct ak_target {
    double radius, max_speed;
    double height;       /* Of an upright capsule, or 0. */
    ak_learner *learner; /* NULL until a script asks. */
    ak_claim claim;
    ak_numbers numbers;
    aim_tracker tracker;
    ak_dials dials;
} ak_target;

typedef struct ak_situation {
    const aim_weapon *weapon; /* The host's. */
    ak_gun gun;               /* With that weapon, or with `adjusted`. */
    aim_weapon adjusted;      /* As the plan's verbs have changed it. */
    aim_vec3 from, velocity;
    ak_target *target;
    const ak_level *level;
    const ak_dial *dial;
    const ak_numbers *game_numbers, *shooter_numbers;
    const aim_allocator *allocator;
    double now, engaged_for;
    uint64_t index, total;
    uint64_t shooter_key, volley_key, key; /* For random draws; `key` is the pellet's. */
    int pellet, pellets;
    bool visible, preview, side_on;
} ak_situation;

/* What a shot must come within to hit. */
static inline double ak_hit_radius(const ak_situation *s) {
    return s->target->radius + s->gun.weapon->radius;
}

static inline aim_vec3 ak_target_stem(const ak_situation *s) {
    return ak_stem_of(s->target->radius, s->target->height, s->gun.up);
}

static inline double ak_unseen(const ak_situation *s) {
    return s->now - ak_tracker_newest(&s->target->tracker)->time;
}

static inline bool ak_may_claim(const ak_situation *s, double seconds) {
    static const double slack = 1e-9; /* seconds: so that a wait of whole ticks ends on its tick */
    const ak_claim *last = &s->target->claim;
    return last->volley == 0 || last->volley == s->volley_key ||
           (s->now > last->time && s->now - last->time >= seconds - slack) || seconds == 0;
}

#endif
