/* The autopilots that can take the stick. */
#ifndef SCENE_PILOTS_H
#define SCENE_PILOTS_H

#include "playtest/scene/shots.h"

/* The stick as the body's autopilot would push it, or `yours` if it has none. Updates its course.
 */
Vec pilot_stick(Body *body, const Shots *shots, const Moment *now, Vec yours);

#endif
