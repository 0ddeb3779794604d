/* Shooters: their behaviour, their weapon and their score. */
#ifndef AK_SHOOTERS_H
#define AK_SHOOTERS_H

#include "world/world.h"

/* Ends a shooter's use of its behaviour. */
void ak_drop_behaviour(aim_world *world, ak_shooter *shooter);

#endif
