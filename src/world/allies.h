/* Whether a shot would hit one of its shooter's own team. */
#ifndef AK_ALLIES_H
#define AK_ALLIES_H

#include "world/world.h"

/* Only those that it would reach before its aim point count. */
bool ak_ally_in_line(aim_world *world, const ak_shooter *shooter, const ak_situation *situation,
                     const ak_aim *aim);

#endif
