/* A shot's plan. Verbs fill it in, in any order; it is resolved in one fixed order. */
#ifndef AK_PLAN_H
#define AK_PLAN_H

#include "aim/miss.h"
#include "aim/situation.h"

/* In the order that they are resolved. */
typedef enum ak_verb {
    AK_SCALE_SPEED,
    AK_MUZZLE,
    AK_SMOOTH,
    AK_LAG,
    AK_OFFSET,
    AK_SCATTER,
    AK_ARC,
    AK_LEAD,
    AK_GUESS,
    AK_AT,
    AK_HEADING,
    AK_MISS,
    AK_ROTATE,
    AK_SPREAD,
    AK_WOBBLE,
    AK_ACCURACY,
    AK_SPARE,
    AK_HOLD,
    AK_VERB_COUNT
} ak_verb;

typedef enum ak_arc_choice { AK_ARC_LOW, AK_ARC_HIGH, AK_ARC_CLEAR } ak_arc_choice;

/* A field has a value only once its verb is set, so `plan.verbs = 0` starts a new plan. */
typedef struct ak_plan {
    unsigned verbs;
    double amounts[AK_VERB_COUNT]; /* Each verb's first number; angles are in degrees. */
    aim_vec3 offset, point;
    double turn, wobbled, muzzle_up;
    ak_arc_choice arc;
    ak_side side, dial_side; /* Of `miss`, and of `accuracy`. */
} ak_plan;

typedef struct ak_decision {
    ak_aim aim;
    aim_status caveat; /* What a verb could not do as asked, whatever the solver found. */
    ak_ruling ruling;  /* If ruling.ticket.counted. */
} ak_decision;

static inline bool ak_plan_has(const ak_plan *plan, ak_verb verb) {
    return plan->verbs & (1U << verb);
}

/* The last call wins. Of lead, guess, at, heading and miss, one replaces another. */
static inline void ak_plan_set(ak_plan *plan, ak_verb verb, double amount) {
    const unsigned choices =
        1U << AK_LEAD | 1U << AK_GUESS | 1U << AK_AT | 1U << AK_HEADING | 1U << AK_MISS;
    if (choices & (1U << verb)) plan->verbs &= ~choices;
    plan->verbs |= 1U << verb;
    plan->amounts[verb] = amount;
}

static inline void ak_plan_lead(ak_plan *plan, double fraction, double turn) {
    ak_plan_set(plan, AK_LEAD, fraction);
    plan->turn = turn;
}

/* These add up. */
void ak_plan_add(ak_plan *plan, ak_verb verb, double amount);
void ak_plan_offset(ak_plan *plan, aim_vec3 offset);
void ak_plan_muzzle(ak_plan *plan, double left, double up);
void ak_plan_wobble(ak_plan *plan, const ak_situation *situation, double degrees, double hertz);

/* Leaves the situation's gun as the plan has it. Otherwise it changes nothing but caches, and may
 * start the target's learner. `explanation` may be NULL. */
void ak_plan_resolve(const ak_plan *plan, ak_situation *situation, ak_decision *decision,
                     aim_explanation *explanation);

/* Whether a resolved plan counts toward its target's `incoming`. */
bool ak_plan_means_to_hit(const ak_plan *plan, const ak_situation *situation,
                          const ak_decision *decision);

/* Whether a wall lies on the shot's way to its point. */
bool ak_aim_blocked(const ak_situation *situation, const ak_aim *aim);

/* The script's nth shot:random(). */
double ak_script_draw(uint64_t key, uint64_t n);

#endif
