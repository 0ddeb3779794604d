/* Fair hit rates for the scripts on the open field, while a ghost runs. */
#ifndef ARENA_STANDINGS_H
#define ARENA_STANDINGS_H

#include "studio.h"

#define STANDINGS_ABOUT "Each is scored alone on the ghost's whole run, from the same places."

bool standings_apply(const Studio *studio);
void standings_update(Studio *studio); /* After a change, or a new ghost. */

/* A turret's standing if those apply, or else its hits in the live game. */
Tally studio_tally(const Studio *studio, int index);

#endif
