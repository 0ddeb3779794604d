/* Moves the turrets that patrol, chase or keep their distance. */
#ifndef SCENE_WALK_H
#define SCENE_WALK_H

#include "playtest/scene/turret.h"

void turret_walk(Turret *turret, const TurretDef *def, const Moment *now); /* One step. */

#endif
