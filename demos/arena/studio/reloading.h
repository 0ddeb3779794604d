/* Reloads the scripts and the scene when their files change. */
#ifndef ARENA_RELOADING_H
#define ARENA_RELOADING_H

#include "studio.h"

void studio_poll(Studio *studio);

#endif
