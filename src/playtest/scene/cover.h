/* Finds a place to hide from the turrets. */
#ifndef SCENE_COVER_H
#define SCENE_COVER_H

#include "playtest/scene/turret.h"

/* Of the places behind the walls nearby, the nearest that the fewest turrets see. False if there is
 * no room behind any. */
bool find_cover(const Walker *walker, const Moment *now, Vec *cover);

#endif
