/* A short cut through the intercept, for most shots of constant speed on the low arc. */
#ifndef AK_LEAP_H
#define AK_LEAP_H

#include "predict/motion.h"
#include "predict/weapon.h"

/* Returns false, and leaves *aim alone, unless it has found the earliest meeting and proved it so.
 */
bool ak_leap_to_intercept(const ak_gun *gun, const aim_motion *target, ak_aim *aim);

#endif
