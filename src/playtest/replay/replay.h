/* Plays a recorded fight again in a fresh world. The targets move as they did and the shooters
 * stand where they stood. A shot with the recorded bits has the recorded outcome; any other is
 * refereed. */
#ifndef PLAYTEST_REPLAY_REPLAY_H
#define PLAYTEST_REPLAY_REPLAY_H

#include "playtest/replay/changes.h"
#include "playtest/replay/scripts.h"
#include "playtest/replay/volleys.h"

typedef struct replay_def {
    /* Read each script as it is on disk now, where it can be found, and not as it was recorded. */
    bool from_disk;
    replay_changes changes;
    bool referees_all; /* Even a shot with the recorded bits, so that all are judged alike. */

    /* Keep why each shot went there, and its shooter's `self`. The shots that one aim_shooter_act
     * gives share the reasons of one of them: this one, from 1. 0 keeps none. */
    int explained_pellet;

    /* Keep why aim_shooter_fire held a shot even so. Only an explanation of each shot tells. */
    bool explains_holds;
} replay_def;

typedef struct Replay {
    const Fight *fight;
    replay_def def;
    aim_world *world;
    Cast cast; /* As far as it has got. Its indexes are the fight's. */

    fight_shots shots;
    LIST(fight_mark) marks; /* The errors and warnings of its scripts. */
    bool identical;         /* So far it has the fight's shots and holds, each with its bits. */
    Scripts scripts;
    Changes changes;
    Reasons reasons;

    bool failed;
    Message error;

    Answers answers;
    Flights flights;
    Volleys volleys;
    recording_cursor cursor;
    LIST(aim_behaviour) handles; /* Its own, for each that the game loaded... */
    Table handle_ids;            /* ...by the game's. */
    Table loaded;                /* The cast's behaviours, by its own handles. */
} Replay;

/* NULL if memory runs out. The fight must outlast it. */
Replay *replay_open(const Fight *fight, const replay_def *def);
void replay_close(Replay *replay);

/* Plays up to `most` calls, and returns whether it played so many. Otherwise it has reached the end
 * of what the fight has read so far, or has `failed`. A script's fault is a mark, not a failure. */
bool replay_run(Replay *replay, size_t most);

/* The world's handle for one of the cast's behaviours, to list its params. Null if it has none. */
aim_behaviour replay_behaviour(const Replay *replay, uint32_t behaviour);

#endif
