/* The ghost: a player who loops recent play, or a trace. */
#ifndef ARENA_GHOST_H
#define ARENA_GHOST_H

#include "studio.h"

void studio_toggle_ghost(Studio *studio);
bool studio_load_ghost(Studio *studio, const char *path);

#endif
