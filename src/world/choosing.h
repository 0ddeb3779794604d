/* Whom a shooter attacks. */
#ifndef AK_CHOOSING_H
#define AK_CHOOSING_H

#include "world/world.h"

/* Whether the target is within this shooter's range. It must have been observed. */
bool ak_is_in_range(aim_world *world, const ak_shooter *shooter, aim_target target,
                    const aim_pose *pose);

/* Destroyed, unobserved for longer than it coasts, or out of range. */
static inline bool ak_is_lost(aim_world *world, const ak_shooter *shooter, aim_target target,
                              const aim_pose *pose) {
    const ak_target_entry *entry = ak_pool_find(&world->fight.targets, target.id);
    if (!entry || !ak_is_tracked(entry, world->fight.now)) return true;
    return shooter->range < AIM_HUGE && !ak_is_in_range(world, shooter, target, pose);
}

/* Sets shooter->target, to null if there is none. Returns AIM_SCRIPT_ERROR if it had to choose
 * without the script. */
aim_status ak_choose_target(aim_world *world, ak_shooter *shooter, const aim_pose *pose);

/* A key for a decision that belongs to no volley. */
uint64_t ak_next_decision_key(ak_shooter *shooter);

#endif
