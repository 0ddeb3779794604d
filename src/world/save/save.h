/* Writes a saved game, in the latest format. */
#ifndef AK_SAVE_H
#define AK_SAVE_H

#include "world/world.h"

/* A saved game for a recording to start from. It leaves out the selves of a behaviour that cannot
 * be saved, with a warning if `warns`, so it fails only for want of memory. */
aim_status ak_write_snapshot(aim_world *world, ak_serializer *io, bool warns);

#endif
