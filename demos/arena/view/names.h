/* How scenes, turrets and hit rates are written. */
#ifndef ARENA_NAMES_H
#define ARENA_NAMES_H

#include "playtest/scene/hit_rate.h"
#include "playtest/scene/scene.h"

Path scene_name(const char *path);
Path turret_name(const TurretDef *def); /* Its script, and each param that it overrides. */
Path rate_text(Tally tally);

#endif
