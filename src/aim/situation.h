/* All that one shot can know: the target, the shooter and the moment. */
#ifndef AK_SITUATION_H
#define AK_SITUATION_H

#include "aim/claims.h"
#include "aim/dials.h"
#include "aim/numbers.h"
#include "predict/learn/learner.h"
#include "predict/solve/course.h"
#include "predict/solve/pass.h"
#include "predict/track/pace.h"

/* What all who shoot at a target share. */
typedef struct ak_target {
    double radius, max_speed;
    double height;       /* Of an upright capsule, or 0. */
    ak_learner *learner; /* NULL until a script asks. */
    int team;
    uint64_t serial;         /* Its place in the order of creation. */
    aim_vec3 facing;         /* A unit vector, or zero. */
    double incoming;         /* The damage of... */
    uint32_t incoming_shots; /* ...these shots, which are aimed to hit. */
    ak_claims claims;
    ak_numbers numbers, shared;
    aim_tracker tracker;
    ak_pace pace; /* Against max_speed. */
    ak_dials dials;
} ak_target;

/* Asks the world whether an aim would hit one of the shooter's team. */
typedef struct ak_allies {
    void *user;
    bool (*in_line)(void *user, const ak_aim *aim);
} ak_allies;

typedef struct ak_situation {
    const aim_weapon *weapon; /* The host's. */
    ak_gun gun;               /* With that weapon, or with `adjusted`. */
    aim_weapon adjusted;      /* As the plan's verbs have changed it. */
    aim_vec3 from, velocity;
    ak_target *target;
    uint64_t target_id;
    const ak_level *level;
    ak_allies allies;
    ak_numbers *shared;
    const ak_dial *dial;
    const ak_numbers *game_numbers, *shooter_numbers;
    const aim_allocator *allocator;
    double now, engaged_for, hidden_for;
    uint64_t index, total;
    uint64_t shooter_key, volley_key, key; /* For random draws; `key` is the pellet's. */
    const char *tag;                       /* A kept name, or NULL. */
    int pellet, pellets, round;
    bool visible, current, preview, side_on;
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

/* A target that teleports all the time is no slower for it. */
static inline bool ak_exceeds_max_speed(const ak_target *target) {
    return target->max_speed > 0 &&
           (target->pace.exceeded || target->tracker.teleports >= AK_MANY_TELEPORTS);
}

/* From when the shooter last saw the target. */
static inline double ak_hidden_for(const ak_situation *s, double seen_at) {
    return s->visible ? 0 : ak_min(s->now - seen_at, AIM_HUGE);
}

static inline void ak_add_incoming(ak_target *target, double damage) {
    target->incoming += damage;
    target->incoming_shots += damage > 0;
}

/* With the last shot goes any rounding in the sum. */
static inline void ak_remove_incoming(ak_target *target, double damage) {
    if (damage == 0 || target->incoming_shots == 0) return;
    target->incoming = --target->incoming_shots == 0 ? 0 : ak_max(target->incoming - damage, 0);
}

#endif
