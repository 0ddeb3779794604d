/* Calls to what the host knows of its level, with their answers made safe. */
#ifndef AK_LEVEL_H
#define AK_LEVEL_H

#include "world/world.h"

/* The host's callbacks, for one target. It must stay where it is while `level` is in use. */
typedef struct ak_bound_level {
    ak_level level;
    aim_world *world;
    aim_target target;
    const ak_gun *gun; /* Whose tally counts the calls. NULL if no aim depends on them. */
} ak_bound_level;

void ak_bind_level(ak_bound_level *bound, aim_world *world, aim_target target, const ak_gun *gun);

#endif
