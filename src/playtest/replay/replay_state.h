/* What the files of a replay share, and its users do not need. replay.c plays the records, and
 * calls the other three files. */
#ifndef PLAYTEST_REPLAY_REPLAY_STATE_H
#define PLAYTEST_REPLAY_REPLAY_STATE_H

#include "playtest/replay/replay.h"

/* ---- replay_callbacks.c: stands in for the game's ray cast, paths and files ---- */

/* What the game's ray_cast or path callback returned to one question. */
typedef struct callback_answer {
    ak_record_kind kind;
    uint32_t question; /* A hash of the callback's arguments. */
    bool is_floor;     /* The ray was cast down, and met the floor. */
    double share;      /* How far along the ray it was stopped, from 0 to 1. */
    aim_vec3 at;       /* Where the ray was stopped, or the place on the path. */
} callback_answer;

/* In format 1, a line from a shooter to a target, along which the recorder kept casting a ray. */
typedef struct sight_line {
    aim_target target;   /* Null if the line is not in use. */
    aim_vec3 from, wall; /* `wall` is where the line is blocked, if it is. */
    bool blocked;
} sight_line;

typedef struct recorded_answers {
    LIST(callback_answer) given; /* Those given during the call that is being replayed. */
    uint32_t next;               /* The index of the answer that is likely to be wanted next. */
    hash_table by_question;      /* Indexes `given`. Built only if a question comes out of order. */
    double floor_share;          /* The share of the last ray that met the floor. */
    sight_line lines[AK_SIGHT_LINES];
    uint32_t line_count;
    hash_table on_rails; /* By target: 1 if the game last said that it is on a path, or 0. */
} recorded_answers;

/* Takes in what the game's callbacks gave, from every record. False if memory runs out. */
bool callbacks_read(game_replay *replay, const ak_record *record);
void callbacks_end_call(game_replay *replay); /* Forgets the answers given during the last call. */
void callbacks_free(game_replay *replay);

/* Sets the def's read_file, ray_cast and path. The def's `user` must be the replay. */
void callbacks_install(const game_replay *replay, aim_world_def *def);

/* ---- replay_changes.c: applies def.changes ---- */

/* Whether this call of the game's would undo a change, and so is to be skipped. */
bool changes_overrule(const game_replay *replay, const ak_record *call);

/* Takes back the params that hold only under the present preset, which the game is leaving. */
void changes_leave_preset(game_replay *replay);

/* Applies the changes to whatever a call has just made or reset. If this returns false,
 * replay->error says why. */
bool changes_apply_after(game_replay *replay, const ak_record *call);

/* Whether the replay runs the game's own scripts with the game's own values. */
bool changes_are_none(const game_replay *replay);

/* ---- replay_shots.c: fires the shots, logs them, and gives each an outcome ---- */

/* A shot, fired or held, that the game got from the call that is about to be replayed. */
typedef struct expected_shot {
    aim_shot aim;
    uint64_t serial; /* In the recording's log. */
} expected_shot;

typedef struct replay_shots {
    LIST(expected_shot) expected;
    uint32_t compared; /* How many of `expected` have been compared with a shot of the replay's. */
    hash_table twins;  /* By a played shot's id: the serial of the replay's same shot, or 0. */
    uint64_t earlier_shots; /* How many were logged before the last new level or restore. */
    hash_table afresh;      /* By the id of a shot that the replay's world referees: its serial. */
    hash_table ways;        /* By the id of a shot that steers, or a beam: its serial. */
    early_endings early;

    /* Each shooter's latest explanation. It is kept because a locked volley is explained when it is
     * aimed, which is some calls before it is fired. */
    LIST(shot_explanation *) explanations;
    hash_table explanation_ids; /* By shooter: an index in `explanations`. */
} replay_shots;

/* The world's shot_ended callback. Its `user` is the replay. */
void shots_hear_ending(void *user, const aim_ending *ending);

/* These three are false if memory runs out. */

/* Takes in the game's own shots and their outcomes, from every record. */
bool played_shots_read(game_replay *replay, const ak_record *record);

/* Makes a recorded call of aim_shooter_fire, aim_shooter_act or aim_world_fly, and logs its shots.
 */
bool shots_make_call(game_replay *replay, const ak_record *call);

/* In place of the game's call, launches the shots that it gave, to be refereed afresh. */
bool shots_copy_played(game_replay *replay, const ak_record *call);

void shots_free(game_replay *replay);

/* ---- All the private state ---- */

typedef struct replay_state {
    record_cursor cursor;
    recorded_answers answers;
    replay_shots shots;
    hash_table script_paths; /* By the hash of a path: an index in the replay's `scripts`. */
    hash_table handle_ids;   /* By the game's handle for a behaviour: an index in `handles`. */
    hash_table loaded;       /* By the replay's handle for a behaviour: an index in the roster. */
} replay_state;

#endif
