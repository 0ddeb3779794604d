/* Opens scenes, behaviours and traces. */
#ifndef ARENA_LOADING_H
#define ARENA_LOADING_H

#include "studio.h"

bool studio_open_scene(Studio *studio, const char *path);
bool studio_open_file(Studio *studio, const char *path); /* A behaviour, a scene or a trace. */

/* The steps of opening a scene, which a reload takes too. */
bool studio_read_scene(Studio *studio, Scene *scene); /* From scene_path; sets scene_error. */
bool studio_start_game(Studio *studio, const Scene *scene);
void studio_list_files(Studio *studio);
void studio_find_fault(Studio *studio);

#endif
