/* A recorded game as it was played: who was where, every shot, and what came of each. No script is
 * run to read this, so a recording reads the same in every release. */
#ifndef PLAYTEST_REPLAY_RECORDING_H
#define PLAYTEST_REPLAY_RECORDING_H

#include "playtest/replay/level.h"
#include "playtest/replay/recording_file.h"

/* ---- Trails ---- */

/* A target's body from one time on, as in aim_target_def and aim_target_orient. */
typedef struct trail_shape {
    double time, radius, height;
    aim_vec3 box, forward;
} trail_shape;

/* Where one target or shooter was through the recording. Points that lie on the way between their
 * neighbours are left out. */
typedef struct position_trail {
    LIST(trail_point) points; /* In order of time. */
    LIST(trail_shape) shapes; /* A target's, in order of time. It has at least one. */
    double gone;              /* When the target or shooter left the game, or AIM_HUGE. */
    bool teleports;           /* The next point to be added is a teleport. */
} position_trail;

/* The index of the last point at or before `time`, or 0 if there is no such point. */
uint32_t trail_index_at(const position_trail *trail, double time);

/* Interpolates the place at `time`. False if the target or shooter was not in the game then, though
 * *at is still set, to the nearest end of the trail, if the trail has any points. */
bool trail_at(const position_trail *trail, double time, aim_vec3 *at);

trail_shape trail_shape_at(const position_trail *trail, double time); /* Only for a target. */

/* ---- Marks: the moments to show on a timeline ---- */

typedef enum mark_kind {
    MARK_ERROR,
    MARK_RELOAD,
    MARK_WARNING,
    MARK_LEVEL,
    MARK_RESTORE,
    MARK_PRESET
} mark_kind;

typedef struct timeline_mark {
    double time;
    mark_kind kind;
    const char *text; /* The logged message, or the preset's name, or "". */
    const char *file; /* The script that a message is about, or "". */
    int line;
    uint32_t behaviour; /* An index in the roster. */
} timeline_mark;

/* ---- The recorded game ---- */

/* Times are the roster's, and places have the world's shifts undone. Lists are in order of time. */
typedef struct recorded_game {
    recording_file file;
    aim_world_def world;         /* The game's def, without its callbacks. */
    bool has_ray_cast, has_path; /* Whether the game's def had these callbacks. */
    const char *folder;          /* The way to the game's working folder, or "". */
    const char *version;         /* The release of aimkit that made the recording. */

    game_roster roster; /* As of the last record so far, so roster.time is the game's length. */
    LIST(position_trail) target_trails, shooter_trails; /* By the roster's indexes. */
    shot_log log;                                       /* The shots as they were played. */
    LIST(timeline_mark) marks;
    known_walls walls;
    survey_list surveys;
    bool gives_gaps; /* The game has reported a gap with some shot's outcome. */

    /* The state of reading, which goes on when the file grows. */
    record_cursor cursor;
    hash_table shot_ids;    /* Gives a shot's index in the log, by its id in the game. */
    uint32_t settled_shots; /* How many of the log's shots came from calls that have been read. */
    uint64_t earlier_shots; /* How many were logged before the last new level or restore. */
    bool began;             /* The snapshot that the recording opens with has been read. */
} recorded_game;

/* NULL if the file cannot be read. A file that is cut short opens up to its last whole call. */
recorded_game *recording_open(const char *path, message_text *why);
void recording_close(recorded_game *recording);

/* Reads what the game has written since the last look. Indexes keep their meaning, but the lists
 * may move in memory. */
file_growth recording_grow(recorded_game *recording, message_text *why);

/* The level that was in play at `time`, as in wall_spot.level. */
uint32_t recording_level_at(const recorded_game *recording, double time);

/* The survey of the level as of `time`, or NULL if the recording has none. */
const level_survey *recording_survey_at(const recorded_game *recording, double time);

/* Ends a shot with the outcome in an ENDED or an OUTCOME record, which the roster has just read. */
void shot_end_as_recorded(run_shot *shot, const game_roster *roster, const ak_record *record);

/* Sets the closest pass of each scored shot, in the recording's own log or in a replay's. A pass
 * needs the target's trail from after the shot has ended, so call this once the log is complete. A
 * shot at a target that was never observed gets a pass of 0. */
void recording_measure_passes(const recorded_game *recording, shot_log *log);

#endif
