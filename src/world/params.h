/* What the host sets by name: a shooter's params, and numbers for scripts. */
#ifndef AK_WORLD_PARAMS_H
#define AK_WORLD_PARAMS_H

#include "world/world.h"

/* An override lapses while its param is of another kind, or lacks that choice. A number is held
 * within the range instead. lua/values.lua has the same rule. */
bool ak_override_applies(const ak_override *override, const aim_any_param *param);

#endif
