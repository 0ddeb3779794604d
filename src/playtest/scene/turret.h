/* One turret in play: a shooter of the library's, and the rhythm of its trigger. */
#ifndef SCENE_TURRET_H
#define SCENE_TURRET_H

#include "playtest/scene/hit_rate.h"
#include "playtest/scene/scene.h"
#include "playtest/scene/shots.h"

typedef struct Turret {
    int id; /* Picks its colour and shape, and outlasts the removal of others. */
    aim_behaviour behaviour;
    aim_shooter shooter;
    long next_step; /* When it next fires. */
    int volleys;
    double fired_at;
    aim_shot preview;
    HitRate hit_rate;
} Turret;

/* It has no shooter until turret_restart. `index`, its place in the scene, delays its first shot.
 */
Turret turret_new(int id, int index, const TurretDef *def, const Moment *now);

/* Gives it a new `self`, engagement and hit rate. */
void turret_restart(Turret *turret, const TurretDef *def, aim_behaviour behaviour,
                    const Moment *now);

/* Hands the def's params and health to the library. False names a param that it refused. */
bool turret_apply(const Turret *turret, const TurretDef *def, aim_world *world, Message *why);

bool turret_sees(const TurretDef *def, const Moment *now);
void turret_preview(Turret *turret, const TurretDef *def, const Moment *now);

/* Aims one pellet of a volley, from 1. False if the behaviour holds its fire. */
bool turret_fire(Turret *turret, const TurretDef *def, int pellet, const Moment *now, Shot *shot);
void turret_end_volley(Turret *turret, const TurretDef *def, const Moment *now);

#endif
