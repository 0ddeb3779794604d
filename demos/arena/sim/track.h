/* Recorded movement: a position for each step. */
#ifndef ARENA_TRACK_H
#define ARENA_TRACK_H

#include <stdio.h>

#include "field.h"
#include "files.h"

enum {
    HISTORY_SECONDS = 20,
    HISTORY_STEPS = HISTORY_SECONDS * STEPS_PER_SECOND,
    TRACK_SECONDS = 120, /* What can still be replayed between two frames of a slider's drag. */
    TRACK_STEPS = TRACK_SECONDS * STEPS_PER_SECOND,
    SHORTEST_TRACK = 2 * STEPS_PER_SECOND /* Time for a first shot to be fired and judged. */
};

typedef struct Track {
    int count;
    Vec at[TRACK_STEPS];
    double scale; /* What a trace's lengths were multiplied by, to fit the field. */
    bool cut;     /* The trace went on for longer. */
} Track;

typedef struct History {
    long count;
    int still; /* Steps for which the player has not moved. */
    Vec ring[HISTORY_STEPS];
} History;

typedef struct Recorder {
    FILE *file; /* NULL when it is not recording. */
    Path path;
    long rows;
} Recorder;

/* Standing still is cut to a second, so that reaching for the mouse does not erase the play. */
void history_add(History *history, Vec position);
void history_copy(const History *history, Track *track);

double track_seconds(const Track *track);

/* Reads a trace. One that does not lie on the field is centred and scaled to fit. */
bool track_load(Track *track, const char *path, Message *why);

/* Opens the first of arena-1.csv, arena-2.csv... that the folder does not hold. */
bool recorder_start(Recorder *recorder, const char *folder, Message *why);
bool recorder_add(Recorder *recorder, Vec position, Message *why); /* A failure stops it. */
bool recorder_stop(Recorder *recorder, Message *why);

#endif
