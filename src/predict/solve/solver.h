/* Aims a gun at a moving target. intercept.c always gives an aim. It looks for a meeting of shot
 * and target with shortcut.c and then with meeting.c, and turns to fallback.c if there is none. */
#ifndef AK_SOLVER_H
#define AK_SOLVER_H

#include "predict/solve/ballistics.h"
#include "predict/solve/weapon.h"

/* ---- intercept.c ---- */

/* Stores the aim that meets the target, or else the fallback aim with a status that says why. The
 * result goes through a pointer because copying it would add a tenth to every shot's intercept. */
void ak_intercept(const ak_gun *gun, const aim_motion *target, ak_aim *aim);
void ak_course_intercept(const ak_gun *gun, const ak_course *course, ak_aim *aim);

/* The aim at a point that does not move. */
ak_aim ak_aim_at(const ak_gun *gun, aim_vec3 point);

/* aim_intercept, which also counts its work in `effort`. */
aim_shot ak_solve(const aim_problem *problem, ak_task_counts *effort);

/* ---- meeting.c ---- */

/* Looks for a meeting with a flight time between `from` and `to`. The gun's arc says whether the
 * earliest or the latest is wanted. Sets *aim only if it returns AK_ROOT. */
ak_found ak_intercept_within(const ak_gun *gun, const aim_motion *target, double from, double to,
                             ak_aim *aim);

/* The equation of roots.h for this gun and this target. */
void ak_equation_of_gun(ak_equation *e, const ak_gun *gun, const aim_motion *target);

/* Stores the aim that fires along a root's R. Returns false if an offset barrel cannot point there.
 */
bool ak_aim_along_root(ak_aim *aim, const ak_gun *gun, const ak_root *root);

/* The seconds that a lob with a set apex takes to get up to it. */
static inline double ak_time_to_apex(const aim_weapon *w) {
    return sqrt(2 * w->apex / ak_length(w->gravity));
}

/* ---- shortcut.c ---- */

/* A faster search for the usual shot: constant speed, the low arc, no drag and a centred barrel.
 * Returns false, and leaves *aim alone, unless it has found a meeting and proved it the earliest.
 */
bool ak_intercept_shortcut(const ak_gun *gun, const aim_motion *target, ak_aim *aim);

/* ---- fallback.c ---- */

/* The aim to use when there is no meeting, with the reason as its status. `found` is what the
 * search for a meeting returned. */
ak_aim ak_fallback_aim(const ak_gun *gun, const aim_motion *target, ak_found found);

/* ---- turret.c ---- */

bool ak_joint_sane(const aim_joint *joint);

/* Turns a joint by at most `step` radians toward the angle `wanted`. Returns the radians left. */
double ak_joint_turn(aim_joint *joint, double wanted, double step);

#endif
