/* The text that a replay's scripts have: as recorded, or as on disk now. */
#ifndef PLAYTEST_REPLAY_SCRIPTS_H
#define PLAYTEST_REPLAY_SCRIPTS_H

#include "playtest/files.h"
#include "playtest/replay/fight.h"

typedef struct script_file {
    char *path;  /* As the game, or a `require`, names it. */
    char *found; /* Where it is on this machine, if the replay reads it from there. Or NULL. */
    Bytes now;   /* What was read there. */

    const char *recorded; /* What the game last read, or NULL if it found no such file. */
    size_t recorded_size;
    bool too_large, was_recorded;
} script_file;

typedef struct Scripts {
    const Fight *fight;
    bool from_disk;
    LIST(script_file) files; /* Each that was recorded or asked for. */
    Table paths;
} Scripts;

/* Where a path of the game's is on this machine: from the game's own folder, or else from the
 * recording's, or the working folder. A whole path for the caller to free, or NULL. */
char *scripts_find(const Fight *fight, const char *path);

bool scripts_path_is_whole(const char *path); /* On Linux or on Windows, where the game may run. */

/* Takes a FILE record. False if memory runs out. */
bool scripts_follow(Scripts *scripts, const ak_record *record);

/* Each path is read from disk once, so a replay sees one version. NULL if memory runs out. */
script_file *scripts_get(Scripts *scripts, const char *path);

/* As aim_world_def.read_file. */
ptrdiff_t scripts_read(Scripts *scripts, const char *path, char *buffer, size_t capacity);
void scripts_free(Scripts *scripts);

#endif
