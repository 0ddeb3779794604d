/* What a reload means for a behaviour's shooters. An army takes turns, so that no frame hitches. */
#ifndef AK_RELOADING_H
#define AK_RELOADING_H

#include "world/world.h"

/* Loads the script again. If that succeeds, attacks start afresh and each :reloaded() is due. */
aim_status ak_reload(aim_world *world, ak_script *script);

#endif
