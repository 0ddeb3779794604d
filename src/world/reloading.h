/* What a reload means for a behaviour's shooters. An army takes turns, so that no frame hitches. */
#ifndef AK_RELOADING_H
#define AK_RELOADING_H

#include "world/world.h"

/* Loads the script again. If that succeeds, attacks start afresh and each :reloaded() is due. */
aim_status ak_reload(aim_world *world, ak_script *script);

/* Call it before anything reads or changes a shooter's `self` or its params, so that none can tell
 * that :reloaded() was put off. */
static inline void ak_finish_reload(aim_world *world, ak_shooter *shooter) {
    if (!shooter->reload_due) return;
    shooter->reload_due = false;
    ak_script_reloaded(ak_find_script(world, shooter->behaviour), &shooter->self, shooter->key);
}

/* The same for every shooter, and for the next few. */
void ak_finish_all_reloads(aim_world *world);
void ak_finish_some_reloads(aim_world *world);

#endif
