/* A recorded fight as it was played: who was where, every shot and what came of it. No script is
 * run for this, so it reads the same in every release. */
#ifndef PLAYTEST_REPLAY_FIGHT_H
#define PLAYTEST_REPLAY_FIGHT_H

#include "playtest/replay/fight_shot.h"
#include "playtest/replay/recording.h"
#include "playtest/replay/trail.h"
#include "playtest/replay/walls.h"

typedef enum mark_kind {
    MARK_ERROR,
    MARK_RELOAD,
    MARK_WARNING,
    MARK_LEVEL,
    MARK_RESTORE,
    MARK_PRESET
} mark_kind;

typedef struct fight_mark {
    double time;
    mark_kind kind;
    const char *text; /* The log's message, the preset's name, or "". */
    const char *file; /* "" if it is about no script. */
    int line;
    uint32_t behaviour;
} fight_mark;

/* Times are the cast's, and places have the world's shifts undone. Lists are in order of time. */
typedef struct Fight {
    Recording recording;
    aim_world_def world;         /* With no callbacks. */
    bool has_ray_cast, has_path; /* Which of those the game had. */
    const char *folder;          /* The game's working folder, or "". */
    const char *version;         /* Of the aimkit that recorded it. */

    Cast cast; /* At the end so far, so cast.time is the fight's length. */
    LIST(Trail) target_trails, shooter_trails; /* By the cast's indexes. */
    fight_shots shots;
    LIST(fight_mark) marks;
    KnownWalls walls;
    bool gives_gaps; /* The game has reported a miss with a gap. */

    recording_cursor cursor;
    Table shot_ids;
    uint32_t settled; /* The shots of finished calls. */
    bool began;       /* Its snapshot has been read. */
} Fight;

/* NULL, and why, if it cannot be read. A file that is cut short opens up to its last whole call. */
Fight *fight_open(const char *path, Message *why);
void fight_close(Fight *fight);

/* Reads what the game has written since. Indexes keep their meaning, but lists may move. */
growth fight_grow(Fight *fight, Message *why);

/* How many times the world had been cleared by then: see wall_spot.level. */
uint32_t fight_level_at(const Fight *fight, double time);

#endif
