/* Whose turn it is, among turrets that take turns. */
#ifndef ARENA_TURNS_H
#define ARENA_TURNS_H

#include "studio.h"

/* The index of the turret that last aimed to hit, among those whose scripts call `claim`. -1 if
 * none has lately, or if it has nobody to take turns with. */
int studio_turn(Studio *studio);

bool misses_on_purpose(const Shot *shot);

#endif
