/* The one rule for whether a shot hit, by what gap, and when it has passed. */
#ifndef AK_VERDICT_H
#define AK_VERDICT_H

#include "predict/solve/pass.h"

/* What the rule needs to know of a shot. */
typedef struct ak_judged_shot {
    double arrival; /* Seconds from its launch to its aim point. */
    double radius;  /* Its own and the body's together. */
    ak_flight flight;
} ak_judged_shot;

/* Adds one step of the body to a verdict. The step's radius, height and `up` are not read. */
void ak_judge(const ak_judged_shot *shot, const aim_body_step *step, aim_vec3 stem,
              aim_verdict *verdict);

#endif
