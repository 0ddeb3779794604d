/* Recorded movement: a position for each step. */
#ifndef ARENA_TRACK_H
#define ARENA_TRACK_H

#include "playtest/scene/field.h"
#include "playtest/scene/path_list.h"

enum {
    HISTORY_SECONDS = 20,
    HISTORY_STEPS = HISTORY_SECONDS * STEPS_PER_SECOND,
    TRACK_SECONDS = 120, /* What can still be rerun between two frames of a slider's drag. */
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

/* Standing still is cut to a second, so that reaching for the mouse does not erase the play. */
void history_add(History *history, Vec position);
void history_copy(const History *history, Track *track);

double track_seconds(const Track *track);

/* Reads a trace. One that does not lie on the field is centred and scaled to fit. */
bool track_load(Track *track, const char *path, Message *why);

#endif
