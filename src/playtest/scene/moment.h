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

/* The place of the body that is this target, or yours if none is. */
static inline int moment_body(const Moment *now, aim_target target) {
    for (int i = 0; target.id && i < now->scene->body_count; i++)
        if (now->bodies[i].target.id == target.id) return i;
    return YOU;
}

#endif
