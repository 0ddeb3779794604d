/* Whose turn it is, among turrets that take turns. */
#ifndef ARENA_TURNS_H
#define ARENA_TURNS_H

#include "studio.h"

/* The index of the turret that last fired with no `miss`, among those whose own files have `claim`
 * in their code. -1 if none has lately, or if it has nobody to take turns with. */
int studio_turn(Studio *studio);

bool misses_on_purpose(const Shot *shot);

#endif
