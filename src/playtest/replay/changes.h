/* What a replay does otherwise than the game did: another script, preset, param or number. */
#ifndef PLAYTEST_REPLAY_CHANGES_H
#define PLAYTEST_REPLAY_CHANGES_H

#include "playtest/replay/cast.h"
#include "playtest/settings.h"

/* All zero changes nothing. What it points to must outlast the replay. */
typedef struct replay_changes {
    const char *behaviour;   /* The whole path of a script to run in place of the game's... */
    const char *in_place_of; /* ...one with this bare name, or NULL for all. */
    const char *preset;      /* NULL is the game's. */

    /* These outweigh what the game set. Params go to the same shooters as `behaviour` would, and
     * are passed over by a script that lacks them. */
    const setting_list *settings;

    /* If not NULL, the params of each of the cast's first `own_count` behaviours, as well. */
    const setting_list *own;
    size_t own_count;
} replay_changes;

typedef struct Changes {
    replay_changes asked;
    aim_world *world;
    const Cast *cast;
    aim_behaviour stand_in;
    bool used[MAX_SETTINGS]; /* Some shooter's script had this one of `settings`. */
    Message error;           /* Of a setting that was refused. */
} Changes;

bool changes_apply_to(const Changes *changes, uint32_t behaviour);

/* Whether the other script is a version of this one, by its name. It is then loaded in its place,
 * and takes over its shooters' `self` as a reload would. */
bool changes_reload(const Changes *changes, uint32_t behaviour);

/* Whether this call of the game's would undo a change. */
bool changes_overrule(const Changes *changes, const ak_record *record);

/* Call it after the world has had each call. False if a setting is refused. */
bool changes_follow(Changes *changes, const ak_record *record);

#endif
