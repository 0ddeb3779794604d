/* Deliberate misses: shot:miss(), which passes the target by a gap if it does as predicted, and
 * shot:spare(), which misses whatever it does. */
#ifndef AK_MISS_H
#define AK_MISS_H

#include "aim/context.h"

/* The side of the target on which a miss passes. */
typedef enum ak_side {
    AK_AHEAD,
    AK_BEHIND,
    AK_LEFT,
    AK_RIGHT,
    AK_OVER,
    AK_FACING, /* The side toward which the target is looking. */

    /* Players stop and turn back more than they speed up, so they run into fewer misses ahead. */
    AK_SAFER_SIDE = AK_AHEAD
} ak_side;

/* The same shot, with its barrel turned about a unit axis. */
ak_aim ak_aim_turned(const ak_gun *gun, const ak_aim *aim, aim_vec3 axis, double radians);

/* The same shot, with its aim point swung to the left by this angle as the shooter sees it, however
 * far above or below the shooter that point is. */
ak_aim ak_aim_swung(const ak_gun *gun, const ak_aim *aim, double radians);

/* Turns `aim`, which must be a full lead on `course`, until the shot passes the target by `gap`
 * radii, and so does its blast. Returns false if the target is too close for that gap, or if no aim
 * keeps the blast off it. */
bool ak_miss(const ak_shot_context *ctx, const ak_course *course, double gap, ak_side side,
             ak_aim *aim);

/* Finds the aim nearest to the target that the target cannot run into, even at its top speed, and
 * whose blast it cannot get to. Returns false if no turn of up to `limit` radians is safe. */
bool ak_spare(const ak_shot_context *ctx, double limit, ak_aim *aim);

#endif
