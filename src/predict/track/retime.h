/* Keeps the samples of a fixed-step game at the times of its steps. */
#ifndef AK_RETIME_H
#define AK_RETIME_H

#include "predict/track/state.h"

/* While there is no beat, looks for one in the move to the newest sample and those before. */
void ak_retime_watch(aim_tracker *tracker, aim_vec3 moved, double seconds);

/* While there is one, stores an observation at the game's last step. Returns false, with nothing
 * stored, if the beat is lost. */
bool ak_retime_advance(aim_tracker *tracker, ak_sample seen, aim_vec3 moved, double seconds);

/* A host may show each step of a frame with the frame's time. The frame's move is their sum. */
void ak_retime_correct(aim_tracker *tracker, aim_vec3 moved);

#endif
