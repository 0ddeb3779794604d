/* Finds the stock behaviours and scenes. */
#ifndef ARENA_DATA_H
#define ARENA_DATA_H

#include "files.h"

typedef struct Data {
    Path behaviours, scenes;
} Data;

/* Looks under `override` if that is set, and otherwise relative to the program's own folder. */
bool data_find(Data *data, const char *override, const char *program_folder, Message *why);

/* A bare name is a stock file; anything else is a path. */
Path data_behaviour(const Data *data, const char *name);
Path data_scene(const Data *data, const char *name);

#endif
