/* The game at one step, as its turrets, shots and autopilots see it. */
#ifndef SCENE_MOMENT_H
#define SCENE_MOMENT_H

#include "playtest/scene/player.h"

typedef struct Moment {
    long step;
    double time;
    const Walls *walls;
    const Player *player;
    aim_world *world;
    aim_target target; /* The player, in that world. */
} Moment;

#endif
