/* How scenes, turrets and hit rates are written. */
#ifndef ARENA_NAMES_H
#define ARENA_NAMES_H

#include "playtest/scene/hit_rate.h"
#include "playtest/scene/scene.h"

Path scene_name(const char *path);
Path turret_params(const TurretDef *def, const char *equals, const char *comma); /* Its own. */
Path turret_name(const TurretDef *def); /* Its script and those params, for the terminal. */
Path rate_text(Tally tally);

#endif
