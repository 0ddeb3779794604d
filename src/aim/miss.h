/* A deliberate miss, by a gap if the target does as predicted. */
#ifndef AK_MISS_H
#define AK_MISS_H

#include "aim/situation.h"

/* Players stop and turn back more than they speed up, so ahead is the less often run into. */
typedef enum ak_side {
    AK_AHEAD,
    AK_BEHIND,
    AK_LEFT,
    AK_RIGHT,
    AK_OVER,
    AK_FACING,
    AK_SAFER_SIDE = AK_AHEAD
} ak_side;

/* The same shot, with its barrel turned about a unit axis. */
ak_aim ak_aim_turned(const ak_gun *gun, const ak_aim *aim, aim_vec3 axis, double radians);

/* The axis that turns `aim` ahead of a target moving at `velocity`. If that has no part across the
 * line of fire, it turns it to the left, or in a side-on game over the top. `clearance` is roughly
 * how far the turn has to move the shot. */
aim_vec3 ak_axis_ahead(const ak_situation *situation, const ak_aim *aim, aim_vec3 velocity,
                       double clearance);

/* Turns a full lead until its closest approach to the course is `clearance`. Returns false if the
 * target is too close for that. */
bool ak_miss(const ak_situation *situation, const ak_course *course, double clearance, ak_side side,
             ak_aim *aim);

#endif
