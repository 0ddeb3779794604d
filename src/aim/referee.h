/* The referee: the one rule for whether a shot has touched its target, and whether it has passed.
 */
#ifndef AK_REFEREE_H
#define AK_REFEREE_H

#include "predict/solve/trajectory.h"

/* What the rule needs to know of a shot. */
typedef struct ak_judged_shot {
    double arrival;       /* Seconds from the launch to the aim point. */
    double radius, blast; /* The weapon's. */
    ak_trajectory trajectory;
    bool lingers; /* The shot has not passed until its lifetime is over. */
} ak_judged_shot;

/* Adds one step of the body to a verdict: whether the shot has hit, by what gap it has missed, and
 * whether it has passed. The step's own radius, height, box and directions are not read. */
void ak_judge_step(const ak_judged_shot *shot, const ak_shape *shape, const aim_body_step *step,
                   aim_verdict *verdict);

#endif
