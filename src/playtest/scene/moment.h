/* The game at one step, as its turrets, shots and autopilots see it. */
#ifndef SCENE_MOMENT_H
#define SCENE_MOMENT_H

#include "playtest/scene/scene.h"

struct Turret;

typedef struct Moment {
    long step;
    double time;
    const Scene *scene;
    const Body *bodies;           /* As many as the scene has. */
    const struct Turret *turrets; /* The same. */
    aim_world *world;
} Moment;

#endif
