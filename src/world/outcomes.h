/* What follows when a shot ends. */
#ifndef AK_OUTCOMES_H
#define AK_OUTCOMES_H

#include "world/world.h"

/* Hears of shots that end, and tells their shooters. */
ak_listener ak_world_listener(aim_world *world);

#endif
