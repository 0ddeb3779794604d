/* Scores a scene against a track, at once and off screen. */
#ifndef ARENA_REPLAY_H
#define ARENA_REPLAY_H

#include "sim.h"
#include "track.h"

/* Scripts as they were when first read, so that "before" can be played after a save. */
typedef struct Snapshot {
    PathList paths;
    Bytes files[MAX_LISTED];
} Snapshot;

typedef struct Score {
    int count;
    int ids[MAX_TURRETS];
    Tally tallies[MAX_TURRETS];
    bool faulty; /* A script failed, so some shots were plain leads. */
} Score;

/* The file as the snapshot first read it. The snapshot owns the bytes. */
Bytes snapshot_file(Snapshot *snapshot, const char *path);

/* Reads anew the scripts of this sim, except any whose last save was refused. */
void snapshot_refresh(Snapshot *snapshot, const Sim *live);
void snapshot_clear(Snapshot *snapshot);

/* Plays the live sim's scene in a fresh world. With a NULL track it only reads the scripts. */
Score replay(const Sim *live, const Track *track, Snapshot *snapshot);

/* For the turret with this id, or for all if it is negative. */
Tally score_of(const Score *score, int id);

#endif
