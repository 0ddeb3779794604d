/* Scripts as they were when first read, so that "before" can be played after a reload. */
#ifndef ARENA_SNAPSHOT_H
#define ARENA_SNAPSHOT_H

#include "playtest/files.h"
#include "playtest/scene/game.h"

typedef struct Snapshot {
    PathList paths;
    Bytes files[MAX_LISTED];
} Snapshot;

/* The file as the snapshot first read it. The snapshot owns the bytes. */
Bytes snapshot_file(Snapshot *snapshot, const char *path);

/* A silent game that reads its scripts through the snapshot. NULL if memory runs out. */
Game *snapshot_game(Snapshot *snapshot, const Scene *scene);

/* Reads anew the scripts of this game, except any whose last reload failed. */
void snapshot_refresh(Snapshot *snapshot, const Game *live);
void snapshot_clear(Snapshot *snapshot);

#endif
