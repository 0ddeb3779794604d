/* Records enough of the walls for another script's shots: whether the way from where shots start to
 * where their target now is stands open, for as long as such a shot could be in the air. */
#ifndef AK_SIGHT_H
#define AK_SIGHT_H

#include "world/world.h"

/* Call these only while recording. */
void ak_sight_after_shot(aim_world *world, aim_shooter shooter, const aim_weapon *weapon,
                         const aim_shot *shot);

/* Another attack might fire at any time, and at another target. */
void ak_sight_after_act(aim_world *world, aim_shooter handle, ak_shooter *shooter, aim_vec3 from);

/* Casts the lines that lead to this target. */
void ak_sight_after_observing(aim_world *world, aim_target target, aim_vec3 position);

/* When positions, handles or the clock no longer mean what they did. */
void ak_sight_forget(aim_world *world);

#endif
