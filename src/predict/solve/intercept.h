/* Aims a gun at a moving target. */
#ifndef AK_INTERCEPT_H
#define AK_INTERCEPT_H

#include "predict/solve/gun.h"
#include "predict/solve/weapon.h"

/* Looks for a meeting with a flight time between `from` and `to`. Sets *aim only for AK_ROOT. */
ak_found ak_intercept_within(const ak_gun *gun, const aim_motion *target, double from, double to,
                             ak_aim *aim);

/* The best effort when there is no meeting, with the reason as its status. */
ak_aim ak_intercept_failed(const ak_gun *gun, const aim_motion *target, ak_found found);

/* Results go through a pointer on the paths that every shot takes: copies of them cost a tenth. */
void ak_intercept(const ak_gun *gun, const aim_motion *target, ak_aim *aim);
ak_aim ak_aim_at(const ak_gun *gun, aim_vec3 point);

/* aim_intercept, with a tally of its work. */
aim_shot ak_solve(const aim_problem *problem, ak_effort *effort);

#endif
