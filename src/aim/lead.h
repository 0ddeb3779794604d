/* Aims along the target's course: by formula, or by what it has tended to do. */
#ifndef AK_LEAD_H
#define AK_LEAD_H

#include "aim/situation.h"

/* The target as it was last seen, carried forward to now or to a wall. */
aim_motion ak_target_motion(const ak_situation *situation);

static inline double ak_target_distance(const ak_situation *s) {
    return ak_distance(ak_target_motion(s).position, s->from);
}

/* The target as it is now, with no lag and no shift. */
void ak_true_course(const ak_situation *situation, ak_course *course);

/* The target as a shooter sees it, `lag` seconds late and through this much smoothing. A half-life
 * of AIM_AUTOMATIC is the host's. */
void ak_seen_course(const ak_situation *situation, double lag, double half_life, ak_course *course);

/* Where it will be, with its speed across `up` and its turn rate scaled. */
aim_vec3 ak_target_predict(const ak_situation *situation, double seconds, double linear,
                           double angular);

/* Fits the next `seconds` of a course to the host's floors and walls. Returns whether it changed.
 */
bool ak_foresee(const ak_situation *situation, ak_course *course, double seconds);

/* Both fit the course to the floors and walls that matter. */
void ak_lead(const ak_situation *situation, ak_course *course, double fraction, ak_aim *aim);
void ak_guess(const ak_situation *situation, ak_course *course, ak_aim *aim);

#endif
