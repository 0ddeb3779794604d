/* The source of the scene as it is laid out. */
#ifndef ARENA_LAYOUT_SOURCE_H
#define ARENA_LAYOUT_SOURCE_H

#include "studio.h"

#define LAYOUT_HEADING "-- Laid out in the arena, which saves here until you add comments or code."

/* For a file in `folder`. It has no data if it cannot be made. */
Bytes layout_source(const Studio *studio, const char *folder, Message *why);

#endif
