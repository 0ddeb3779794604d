/* Opens scenes. */
#ifndef ARENA_LOADING_H
#define ARENA_LOADING_H

#include "studio.h"

bool studio_open_scene(Studio *studio, const char *path);
void studio_restart(Studio *studio); /* From the start, with every edit kept. */

/* The steps of opening a scene, which a reload takes too. */
bool studio_read_scene(Studio *studio, Scene *scene); /* From scene_path; sets scene_error. */
bool studio_restart_game(Studio *studio, const Scene *scene); /* Keeps the selection and stick. */
void studio_forget_edits(Studio *studio); /* The scene is now as scene_source has it. */
void studio_find_fault(Studio *studio);

#endif
