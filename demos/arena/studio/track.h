/* Recorded play: where the players were at each step, and what they did there. */
#ifndef ARENA_TRACK_H
#define ARENA_TRACK_H

#include "playtest/scene/game.h"

enum {
    HISTORY_SECONDS = 20,
    HISTORY_STEPS = HISTORY_SECONDS * STEPS_PER_SECOND,
    TRACK_SECONDS = 120, /* What can still be rerun between two frames of a slider's drag. */
    TRACK_STEPS = TRACK_SECONDS * STEPS_PER_SECOND,
    SHORTEST_TRACK = 2 * STEPS_PER_SECOND /* Time for a first shot to be fired and judged. */
};

/* One step of it. A partner who was not `placed` is left to its autopilot. */
typedef struct Deeds {
    Input by[MAX_PLAYERS];
} Deeds;

typedef struct Track {
    int count;
    Deeds at[TRACK_STEPS];
    int wave;     /* Of a fight: the one that it is played against. */
    double scale; /* What a trace's lengths were multiplied by, to fit the field. */
    bool cut;     /* The trace went on for longer. */
} Track;

typedef struct History {
    long count;
    int still; /* Steps for which the player has not moved. */
    Deeds ring[HISTORY_STEPS];
} History;

/* Adds the step just played. Doing nothing is cut to a second, so that reaching for the mouse does
 * not erase the play. Each wave of a fight starts it afresh. */
void history_add(History *history, const Game *game);
void history_copy(const History *history, Track *track);

static inline Vec track_place(const Track *track, int step) {
    return track->at[step].by[0].place;
}

double track_seconds(const Track *track);
void track_play(const Track *track, int step, Game *game); /* One step. */

/* Reads a trace. One that does not lie on the field is centred and scaled to fit. */
bool track_load(Track *track, const char *path, const Field *field, Message *why);

#endif
