/* Opens a file that is dropped on the window. */
#ifndef ARENA_DROPPING_H
#define ARENA_DROPPING_H

#include "studio.h"

bool studio_open_file(Studio *studio, const char *path); /* A behaviour, a scene or a trace. */

#endif
