/* A shot's plan. A script's verbs fill in the plan, in any order, and ak_plan_resolve turns it into
 * an aim by applying them in one fixed order. */
#ifndef AK_PLAN_H
#define AK_PLAN_H

#include "aim/flight.h"
#include "aim/miss.h"

/* The verbs, in the order that they are resolved. */
typedef enum ak_verb {
    AK_SCALE_SPEED,
    AK_ARRIVE,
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
    AK_GROUND,
    AK_SHORTEN,
    AK_ROTATE,
    AK_FAN,
    AK_RING,
    AK_SPREAD,
    AK_WOBBLE,
    AK_ACCURACY,
    AK_SPARE,
    AK_HOME,
    AK_CURVE,
    AK_SPLIT,
    AK_HOLD,
    AK_VERB_COUNT
} ak_verb;

/* AK_ARC_CLEAR is the low arc, or the high arc if a wall blocks the low. */
typedef enum ak_arc_choice { AK_ARC_LOW, AK_ARC_HIGH, AK_ARC_CLEAR } ak_arc_choice;

/* A field has a value only once its verb is set, so `plan.verbs = 0` starts a new plan. */
typedef struct ak_plan {
    unsigned verbs;                /* A bit for each verb that the script has called. */
    double amounts[AK_VERB_COUNT]; /* Each verb's first number; angles are in degrees. */
    aim_vec3 offset;
    aim_vec3 point;   /* Of shot:at(). */
    double turn;      /* The share of the target's turn rate that shot:lead() allows for. */
    double wobbled;   /* Degrees by which shot:wobble() turns this shot. */
    double muzzle_up; /* The second number of shot:muzzle(). */
    ak_arc_choice arc;
    ak_side side; /* Of shot:miss(). */
    ak_side accuracy_side;
    bool is_cone;     /* Of shot:spread(). */
    double home_lead; /* The second number of shot:home(). */
    int split_pellets;
    const char *split_tag;
} ak_plan;

/* What a plan resolves to. */
typedef struct ak_decision {
    ak_aim aim;
    aim_status caveat; /* What a verb could not do as asked. The solver's status is in `aim`. */
    aim_vec3
        barrel; /* The direction of the aim, but for its fan, its ring and a turret's spread. */
    bool has_no_way; /* shot:shorten() found no lead that would do, so the shot is held. */
    ak_accuracy_choice accuracy; /* Has a value only if accuracy.odds.counted is true. */

    /* The `point` of each stage, as in an aim_explanation: the target, and then each verb. */
    int stage_count;
    aim_vec3 stages[AK_VERB_COUNT + 1];
} ak_decision;

/* ---- Filling in a plan ---------------------------------------------------------------------- */

static inline bool ak_plan_has(const ak_plan *plan, ak_verb verb) {
    return plan->verbs & (1U << verb);
}

/* Replaces an earlier call of the verb. Lead, guess, at, heading and miss replace each other. */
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

/* These add to any earlier call of the same verb. */
void ak_plan_add(ak_plan *plan, ak_verb verb, double amount);
void ak_plan_offset(ak_plan *plan, aim_vec3 offset);
void ak_plan_muzzle(ak_plan *plan, double left, double up);
void ak_plan_wobble(ak_plan *plan, const ak_shot_context *ctx, double degrees, double hertz);

/* ---- Resolving a plan ----------------------------------------------------------------------- */

/* Decides the aim. It leaves the context's gun as the plan's verbs have set it up, may start the
 * target's learner, and otherwise changes only caches. `explanation` may be NULL. */
void ak_plan_resolve(const ak_plan *plan, ak_shot_context *ctx, ak_decision *decision,
                     aim_explanation *explanation);

static inline bool ak_plan_holds(const ak_plan *plan, const ak_decision *decision) {
    return ak_plan_has(plan, AK_HOLD) || decision->has_no_way;
}

/* Whether a resolved plan is aimed to hit, and so counts toward its target's `incoming`. */
bool ak_plan_means_to_hit(const ak_plan *plan, const ak_shot_context *ctx,
                          const ak_decision *decision);

/* What the shot of a resolved plan does in the air. */
ak_guidance ak_plan_guidance(const ak_plan *plan, const ak_shot_context *ctx,
                             const ak_decision *decision);

/* A verb's name in a script. */
const char *ak_verb_name(ak_verb verb);

/* The heading from the shooter to a point, in degrees, as shot:heading() takes it. */
double ak_bearing_to(const ak_shot_context *ctx, aim_vec3 point);

/* ---- Random draws --------------------------------------------------------------------------- */

/* Each use of chance draws from a stream of its own, so that a new use changes no other's results.
 * Seeded games depend on these numbers: give a new stream a new number, and change none. */
typedef enum ak_stream {
    AK_STREAM_SCATTER = 2,
    AK_STREAM_SPREAD = 8,
    AK_STREAM_WOBBLE = 9,
    AK_STREAM_ACCURACY = 10,
    AK_STREAM_SCRIPT = 1000,  /* shot:random() and math.random(). */
    AK_STREAM_SPLIT = 1002,   /* The keys of the volleys that shots split into. */
    AK_STREAM_DECISION = 1001 /* The keys of calls of :choose() and :attack(). */
} ak_stream;

/* The nth random number, in [0, 1), of the script's call that has this key. */
double ak_script_draw(uint64_t key, uint64_t n);

#endif
