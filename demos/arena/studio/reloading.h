/* Reloads the scripts and the scene when their files change. */
#ifndef ARENA_RELOADING_H
#define ARENA_RELOADING_H

#include "studio.h"

void studio_poll(Studio *studio);

/* Restarts the scene from its file, keeping the sliders, and the stick if you had it. With unsaved
 * edits, it asks instead. */
void studio_reload_scene(Studio *studio);

#endif
