/* Scores a scene against a track, at once and off screen. */
#ifndef ARENA_RERUN_H
#define ARENA_RERUN_H

#include "snapshot.h"
#include "track.h"

typedef struct Rerun {
    int count;
    int ids[MAX_TURRETS];
    Tally tallies[MAX_TURRETS];
    bool faulty; /* A script failed, so some shots were plain leads. */
} Rerun;

/* Plays the live game's scene in a fresh world. With a NULL track it only reads the scripts. */
Rerun rerun_scene(const Scene *scene, const Track *track, Snapshot *snapshot); /* With no ids. */
Rerun rerun(const Game *live, const Track *track, Snapshot *snapshot);

/* For the turret with this id, or for all if it is negative. */
Tally score_of(const Rerun *result, int id);

#endif
