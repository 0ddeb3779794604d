/* A replay: a recorded game played again in a fresh world, perhaps with other scripts or params.
 *
 * The targets move as they did, and the shooters stand where they stood. A shot that has the bits
 * and the weapon of a recorded shot gets the recorded outcome, and the replay's world referees any
 * other shot afresh. Its bits do not say how a shot will steer, split or sweep, so such a shot gets
 * the recorded outcome only in a replay that changes nothing. */
#ifndef PLAYTEST_REPLAY_REPLAY_H
#define PLAYTEST_REPLAY_REPLAY_H

#include "playtest/files.h"
#include "playtest/replay/recording.h"
#include "playtest/settings.h"

/* ---- What to replay ---- */

/* How the replay differs from the game. All zero changes nothing. Whatever the fields point to must
 * outlast the replay. */
typedef struct replay_changes {
    const char *behaviour;   /* The absolute path of a script to run in place of the game's. */
    const char *in_place_of; /* The script to replace, as for roster_selects; NULL for all. */
    const char *preset;      /* NULL keeps the game's preset. */

    /* These settings outrank what the game set. Params go to the shooters that `in_place_of`
     * selects, and are skipped for a script that lacks them. */
    const setting_list *settings;

    /* Further params for single behaviours, or NULL: own[i] is for the roster's behaviour i. */
    const setting_list *own;
    size_t own_count;

    /* Unless this is NULL or own_presets[i] is "", own[i] holds only under that preset. */
    const char *const *own_presets;
} replay_changes;

typedef struct replay_def {
    bool from_disk; /* Read each script as it is on disk now, if it is found, not as recorded. */
    replay_changes changes;

    /* What referee_check_disagrees says of the recording. One score must not mix two referees that
     * disagree, so at the first shot that differs from the recorded one, replay_run then starts
     * again with `referees_all`. It cannot switch midway, since its scripts have heard the recorded
     * outcomes. A replay in which no shot differs keeps those outcomes. */
    bool referees_disagree;

    /* Referee even the shots that have the recorded bits, so that all are judged alike. */
    bool referees_all;

    /* Aim nothing, but referee afresh the shots that the game fired. The log then has a copy of
     * each played shot, under the same serial. */
    bool copies_shots;

    /* Unless this is 0, each shot is logged with an explanation. One call of aim_shooter_act
     * explains only one pellet, which is this one, counting from 1. All the shots of that call
     * share that explanation. */
    int explained_pellet;

    /* Log the reason for each shot that aim_shooter_fire holds, even if explained_pellet is 0. The
     * reason comes only with an explanation, so this costs an explanation of every shot. */
    bool explains_holds;
} replay_def;

/* ---- The scripts that a replay reads ---- */

typedef struct script_file {
    char *path;     /* As the game, or a `require`, names the file. */
    char *found;    /* Where the replay read the file on this machine, or NULL if it did not. */
    file_bytes now; /* What was read from `found`. */

    const char *recorded; /* The text that the game last read, or NULL if it found no such file. */
    size_t recorded_size;
    bool too_large;    /* The game refused the file for its size. */
    bool was_recorded; /* The game asked for the file, whether or not it was there. */
} script_file;

/* How a script on disk compares with the last text that the game had. */
typedef enum script_state {
    SCRIPT_UNUSED, /* The game never read the script, or the replay did not look for it on disk. */
    SCRIPT_SAME,
    SCRIPT_CHANGED,
    SCRIPT_NOT_FOUND
} script_state;

/* ---- The replay ---- */

typedef struct game_replay {
    const recorded_game *recording;
    replay_def def;
    aim_world *world;
    game_roster roster; /* As far as the replay has got. Its indexes are the recording's. */

    shot_log log;
    bool identical; /* So far, the replay has fired and held exactly the recorded shots. */
    LIST(timeline_mark) marks;   /* The errors and warnings of the replay's own scripts. */
    LIST(script_file) scripts;   /* Each file that was recorded, or that the replay asked for. */
    LIST(aim_behaviour) handles; /* The replay's own handle for each load that the game made. */

    /* The handle of def.changes.behaviour, once that script has replaced one of another name. */
    aim_behaviour stand_in;

    /* For each of def.changes.settings, whether some shooter's script has had that param. */
    bool setting_used[MAX_SETTINGS];

    bool failed;      /* The replay cannot go on, and `error` says why. */
    bool bad_setting; /* The cause of the failure is a setting that was refused. */
    message_text error;

    struct replay_state *state; /* Private to the replay's files: see replay_state.h. */
} game_replay;

/* NULL if memory runs out. The recording must outlast the replay. */
game_replay *replay_open(const recorded_game *recording, const replay_def *def);
void replay_close(game_replay *replay);

/* Plays up to `most` of the game's calls, and returns whether it played that many. If not, it has
 * reached the end of the recording so far, or has `failed`. A script's error does not make the
 * replay fail; it is added to `marks`. The replay may start again, as replay_def says, and then has
 * a new world and an empty log. */
bool replay_run(game_replay *replay, size_t most);

/* The replay's handle for one of the roster's behaviours, or a null handle if it has none. */
aim_behaviour replay_behaviour(const game_replay *replay, uint32_t behaviour);

/* Whether def.changes.in_place_of selects this one of the roster's behaviours. */
bool replay_changes_apply_to(const game_replay *replay, uint32_t behaviour);

/* Whether def.changes.behaviour is a new version of this behaviour, going by its file name. If so,
 * it is loaded in the behaviour's place, and takes over its shooters' `self` as a reload would. */
bool replay_has_new_version(const game_replay *replay, uint32_t behaviour);

/* The replay's record of a script, which is added if the path is new. Each path is read from disk
 * only once, so that a replay sees one version. NULL if memory runs out. */
script_file *replay_script(game_replay *replay, const char *path);

/* Whether the replay has read this script from disk, and not from the recording. */
bool replay_read_from_disk(const game_replay *replay, const char *path);
script_state script_state_of(const game_replay *replay, const script_file *file);

/* Finds a game's script on this machine: where it was when the game ran, or else from the
 * recording's folder or our working folder. The caller frees the absolute path, which is NULL if
 * the script is not found. */
char *recording_find_script(const recorded_game *recording, const char *path);

/* Whether a game's path is absolute on Linux or on Windows, since the game may have run on either
 * platform. */
bool recorded_path_is_absolute(const char *path);

/* ---- Checking that a replay would referee as the game did ---- */

/* Referees the shots that the game really fired, as a replay would, and compares the outcomes. */
typedef struct referee_check referee_check;

/* NULL if memory runs out. The recording must outlast the check. */
referee_check *referee_check_open(const recorded_game *recording);
void referee_check_close(referee_check *check);

/* Whether the two hit rates differ by more than three points, and by more than chance. If so, a
 * replayed shot cannot be compared with a played one, and `warning` says so. This aims no shot,
 * and reads only what the recording has gained since the last call. */
bool referee_check_disagrees(referee_check *check, message_text *warning);

#endif
