/* The spots at which a game's rays met its walls. */
#ifndef PLAYTEST_REPLAY_WALLS_H
#define PLAYTEST_REPLAY_WALLS_H

#include "playtest/replay/table.h"

typedef struct wall_spot {
    aim_vec3 at;
    uint32_t level;
} wall_spot;

typedef struct KnownWalls {
    LIST(wall_spot) spots; /* At most one in each cell of a grid. */
    Table cells;
    double cell; /* Its side. Set it before the first spot. */
} KnownWalls;

bool walls_add(KnownWalls *walls, uint32_t level, aim_vec3 at);

/* As aim_world_def.ray_cast. */
double walls_cast(const KnownWalls *walls, uint32_t level, aim_vec3 from, aim_vec3 to);
void walls_free(KnownWalls *walls);

#endif
