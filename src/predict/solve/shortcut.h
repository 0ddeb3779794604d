/* A short cut through the intercept, for most shots of constant speed on the low arc. */
#ifndef AK_SHORTCUT_H
#define AK_SHORTCUT_H

#include "predict/solve/gun.h"

/* Returns false, and leaves *aim alone, unless it has found a meeting and proved it first. */
bool ak_intercept_shortcut(const ak_gun *gun, const aim_motion *target, ak_aim *aim);

#endif
