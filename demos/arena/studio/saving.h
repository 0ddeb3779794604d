/* Saves the scene as it is laid out. */
#ifndef ARENA_SAVING_H
#define ARENA_SAVING_H

#include "studio.h"

typedef struct SavePlace {
    Path path;
    const char *spared; /* Why that is not the scene's own file, or NULL. */
} SavePlace;

/* The scene's own file if nothing in it would be lost, or else a new one. */
SavePlace studio_save_place(const Studio *studio);

/* Play goes on in the file that is written. Each says what it did, or why it could not. */
bool studio_save_scene(Studio *studio);
bool studio_save_copy(Studio *studio);

#endif
