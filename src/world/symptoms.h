/* Warns of a host's mistakes that no one call shows. None of this changes a shot, or is saved. */
#ifndef AK_SYMPTOMS_H
#define AK_SYMPTOMS_H

#include "world/world.h"

/* Call it as the clock moves on to `seconds`. */
void ak_watch_for_symptoms(aim_world *world, double seconds);

/* Call it when an attack has been listed, to warn of a tag that just misses a weapon's. */
void ak_watch_tags(aim_world *world, const ak_shooter *shooter);

/* Logs a warning, unless it has been logged already. */
void ak_warn_of(aim_world *world, const char *text);

#endif
