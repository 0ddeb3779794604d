/* The autopilots that can take the stick. */
#ifndef SCENE_PILOTS_H
#define SCENE_PILOTS_H

#include "playtest/scene/turret.h"

/* The input that the body's autopilot would give, or `yours` if it has none. Updates its plans. */
Input pilot_input(Body *body, const Shots *shots, const Moment *now, Input yours);

#endif
