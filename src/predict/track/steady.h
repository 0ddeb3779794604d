/* Steadies the motion over the ground of a body that also jumps and falls. */
#ifndef AK_STEADY_H
#define AK_STEADY_H

#include "predict/solve/motion.h"
#include "predict/track/fit.h"

/* Takes a motion fitted to this history, about `up`. Steady motion comes out the same. */
void ak_steady_motion(const ak_history *history, aim_motion *motion);

#endif
