/* Records the player's movement to a trace file. */
#ifndef ARENA_RECORDER_H
#define ARENA_RECORDER_H

#include <stdio.h>

#include "playtest/scene/field.h"
#include "playtest/scene/path_list.h"

typedef struct Recorder {
    FILE *file; /* NULL when it is not recording. */
    Path path;
    long rows;
} Recorder;

/* Opens the first of arena-1.csv, arena-2.csv... that the folder does not hold. */
bool recorder_start(Recorder *recorder, const char *folder, Message *why);
bool recorder_add(Recorder *recorder, Vec position, Message *why); /* A failure stops it. */
bool recorder_stop(Recorder *recorder, Message *why);

#endif
