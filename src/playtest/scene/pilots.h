/* The autopilots that can take the stick. */
#ifndef SCENE_PILOTS_H
#define SCENE_PILOTS_H

#include "playtest/scene/shots.h"

/* The stick as the player's autopilot would push it. It must have one. Updates its course. */
Vec pilot_stick(Player *player, const Shots *shots, const Moment *now);

#endif
