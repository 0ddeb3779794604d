/* Records the player's movement to a trace file, and the whole fight to an .aimrec beside it. */
#ifndef ARENA_RECORDER_H
#define ARENA_RECORDER_H

#include <stdio.h>

#include "playtest/scene/field.h"
#include "playtest/scene/path_list.h"

typedef struct Recorder {
    FILE *file; /* NULL when it is not recording. */
    Path path, fight_path;
    long rows;
} Recorder;

/* Takes the first of arena-1, arena-2... for which the folder holds neither file. */
bool recorder_start(Recorder *recorder, const char *folder, aim_world *world, Message *why);

/* Goes on in a new world. The library keeps the last world's part under another name. */
bool recorder_follow(const Recorder *recorder, aim_world *world, Message *why);

/* A failure stops it. */
bool recorder_add(Recorder *recorder, Vec position, aim_world *world, Message *why);
bool recorder_stop(Recorder *recorder, aim_world *world, Message *why);

#endif
