/* A recording that is open for viewing, without its window: its replays, their sliders, the
 * playhead and what is picked. None of this needs SDL. The sections name the files that implement
 * them, and each of those files uses only the ones before it. */
#ifndef ARENA_REPLAY_SESSION_H
#define ARENA_REPLAY_SESSION_H

#include "playtest/replay/replay.h"
#include "playtest/score.h"
#include "tuning/shelf.h"
#include "ui/camera.h"

/* ---- How far each level reaches: levels.c ---- */

typedef struct level_extent {
    bounding_box box; /* Round everyone who was in the level, seen from above: z is height. */
    double radius;    /* Of the level's largest target. */
} level_extent;

/* What the map needs to know of the whole recording, kept up to date as the recording grows. */
typedef struct recording_levels {
    LIST(level_extent) extents;
    LIST(uint32_t) target_points, shooter_points; /* How much of each trail has been measured. */
    hash_table targets, bodies; /* By a target's handle and level: it, and the shooter on it. */
} recording_levels;

bool levels_update(recording_levels *levels,
                   const recorded_game *recording); /* False: no memory. */
void levels_free(recording_levels *levels);
level_extent levels_extent(const recording_levels *levels, uint32_t level);

/* The shooter whose own body a target is, and the other way round. NOWHERE if there is none. */
uint32_t levels_shooter_on(const recording_levels *levels, const recorded_game *recording,
                           uint32_t target);
uint32_t levels_body_of(const recording_levels *levels, const recorded_game *recording,
                        uint32_t shooter);

/* Whether heights in the level differ by enough to decide a shot. */
bool level_has_heights(level_extent extent);

/* ---- Each behaviour's sliders: replay_tuning.c ---- */

typedef struct tuned_script {
    int count;
    param_slider sliders[MAX_PARAMS]; /* Each owns a copy of its choices. */
    override_list tuned;
    bool is_current; /* The sliders have been read since the script last changed on disk. */

    char *named; /* The script's path as the game gave it. */
    char *file;  /* The script's absolute path on this machine, or NULL if it was not found. */
    file_bytes source;      /* What that file held when the sliders were read. */
    char preset[NAME_SIZE]; /* The preset that the sliders belong to. */
    bool reaches_preset;    /* This file defines `preset`, so Write changes that preset. */
} tuned_script;

typedef struct replay_tuning {
    /* A script for each of the roster's behaviours. It is NULL until a replay has loaded it. */
    LIST(tuned_script *)
    scripts;
    slider_shelf shelf;    /* The sliders of other presets, and of scripts that are not loaded. */
    hash_table overridden; /* Has a key for each param that the game sets for some shooter. */
    bool changed;          /* The tuned values have changed since this was last cleared. */
} replay_tuning;

bool tuning_grow(replay_tuning *tuning, uint32_t behaviours); /* False if memory runs out. */
void tuning_free(replay_tuning *tuning);
tuned_script *tuning_script(const replay_tuning *tuning, uint32_t behaviour); /* May be NULL. */

/* Reads the sliders of the scripts that this replay has loaded. Sliders that are current are read
 * again only if the replay is under `preset`. */
void tuning_read(replay_tuning *tuning, game_replay *replay, const char *preset);

/* Notes which params the game has set for this shooter, since those outrank a written value. */
void tuning_note_overrides(replay_tuning *tuning, const game_replay *replay, uint32_t shooter);

/* Copies a behaviour's sliders, with their tuned values and cautions. Returns how many. */
int tuning_sliders(const replay_tuning *tuning, uint32_t behaviour,
                   param_slider sliders[MAX_PARAMS]);
void tuning_set(replay_tuning *tuning, uint32_t behaviour, int slider, param_value value);
void tuning_reset(replay_tuning *tuning, uint32_t behaviour);

/* Moves a behaviour's tuned values to a shelf. Those on `tuning`'s own come back when the script is
 * next read under their preset. */
void tuning_shelve(replay_tuning *tuning, uint32_t behaviour, slider_shelf *shelf);

/* The tuned values that differ from the script's own. */
override_list tuning_changes(const replay_tuning *tuning, uint32_t behaviour);
write_offer tuning_write_offer(const replay_tuning *tuning, uint32_t behaviour);

/* ---- The recorded game in three versions: versions.c ---- */

/* As it was played, replayed with the scripts now on disk, and replayed with the sliders too. */
typedef enum game_version { AS_PLAYED, ON_DISK, WITH_SLIDERS, VERSION_COUNT } game_version;

/* A replay that is played a slice at a time, between frames. */
typedef struct sliced_replay {
    game_replay *replay; /* NULL if there is none. */
    bool done;           /* The replay has played all of the recording so far, or has failed. */
} sliced_replay;

typedef struct game_versions {
    const recorded_game *recording;
    replay_tuning *tuning;
    const char *preset; /* To try in place of the game's, or NULL. */

    referee_check *check; /* NULL if memory ran out. */
    bool disagrees;       /* A replay's referee would judge the played shots differently. */
    message_text disagreement;

    /* The shots as played come from the recording. Their replay is only for their explanations. The
     * replay with the sliders exists only while some slider is moved. */
    sliced_replay replays[VERSION_COUNT];
    setting_list *settings;         /* Each behaviour's tuned values, for WITH_SLIDERS. */
    const char **setting_presets;   /* The preset that each list of settings belongs to. */
    shelved_values *setting_values; /* Holds the strings that those two point to. */
    unsigned restarts;              /* Goes up whenever ON_DISK or WITH_SLIDERS starts again. */

    /* A replay explains one pellet of each volley, so any pellet but the first needs a replay of
     * its own. That runs only as far as it is needed. */
    sliced_replay pellet_replay;
    game_version pellet_version;

    sliced_replay *awaited; /* This replay goes first, until it has got past `awaited_time`. */
    double awaited_time;
} game_versions;

void versions_open(game_versions *versions, const recorded_game *recording, replay_tuning *tuning,
                   const char *preset);
void versions_close(game_versions *versions);
void versions_wake(game_versions *versions); /* Call this when the recording has grown. */

/* If any script has changed on disk, starts again with the new one and returns true. It also starts
 * again if the recording has grown to change whether the referees disagree. */
bool versions_watch_disk(game_versions *versions);
bool versions_work(
    game_versions *versions); /* Plays one slice. False if there was nothing to do. */

/* The version that the window calls "now": with the sliders if any is moved, or else on disk. */
game_version versions_now(const game_versions *versions);
const shot_log *versions_log(const game_versions *versions, game_version version);

/* The time that both ON_DISK and WITH_SLIDERS have got to, or AIM_HUGE once both are done. */
double versions_reached(const game_versions *versions);

const char *preset_of_game(const recorded_game *recording); /* The last that it chose, or "". */

/* The index of the first shot at or after `time`, or the log's count if there is none. */
uint32_t first_shot_from(const shot_log *log, double time);

/* For a shot as played, the same shooter's shot in the same place of the same call as it is now;
 * and the other way round. NULL if there is none. */
const run_shot *versions_counterpart(const game_versions *versions, game_version version,
                                     const run_shot *shot);

typedef enum reasons_state {
    REASONS_PENDING, /* The replay has not got as far as the shot yet. */
    REASONS_KNOWN,
    REASONS_DIFFER,   /* The recorded scripts do not give this shot again to the bit. */
    REASONS_NO_STAGES /* Only `self` may be known: the call kept another shot's stages, or none. */
} reasons_state;

/* Why a shot went where it did. Its texts last until the next versions_work. */
typedef struct shot_reasons {
    reasons_state state;
    aim_explanation why;
    aim_status status;
    const char *self; /* NULL if it is not known. */
} shot_reasons;

/* While the answer is REASONS_PENDING, versions_work hurries the replay that will give it. */
shot_reasons versions_explain(game_versions *versions, game_version version, const run_shot *shot);

/* ---- Viewing: playback.c ---- */

typedef struct replay_playhead {
    double time;
    int speed_power; /* The speed is 2 to this power. */
    bool paused;
    bool live;          /* The playhead keeps to the end of a growing recording. */
    bool moved_by_hand; /* While this is set, a growing recording does not make it go live. */
} replay_playhead;

typedef struct picked_shot {
    game_version version;
    uint64_t serial; /* 0 if no shot is picked. */
} picked_shot;

/* A score for each of the roster's behaviours, and one for each of its targets. */
typedef struct roster_scores {
    score *behaviours, *targets;
} roster_scores;

typedef struct replay_session {
    ui_notices notices;
    ui_leaving leaving;
    const char *preset; /* From the command line, or NULL. */

    recorded_game *recording;
    unsigned opened; /* How many recordings have been opened, so the window can tell a new one. */
    recording_levels levels;
    replay_tuning tuning;
    game_versions versions;

    /* `played` covers the whole recording. `so_far` covers each version up to `scored_until`, so
     * that they can be compared while the replays are under way. */
    roster_scores played, so_far[VERSION_COUNT];
    uint32_t scored_behaviours, scored_targets; /* The lengths of those arrays. */
    double scored_until;                        /* A time, or AIM_HUGE once the replays are done. */
    unsigned scorings;                          /* Goes up each time that the scores are counted. */
    bool scores_are_stale;

    double scored_at, polled_at, watched_at, grew_at; /* On the notices' clock. */
    bool lost; /* The path no longer leads to this recording, and a new one is awaited there. */
    message_text damage; /* Why the recording could not be read any further, or "". */
    path_facts tried;    /* The file at that path that last failed to open. */

    replay_playhead head;
    uint32_t behaviour; /* The behaviour whose sliders are in the panel, or NOWHERE. */
    picked_shot pick;
    unsigned pick_restarts; /* versions.restarts when the shot was picked. */
    file_path shown_file;   /* The script whose whole path was on screen in the last frame. */
} replay_session;

/* The session starts all zero, but for its notices' streams and its preset. If this fails, any
 * recording that was open stays open. */
bool playback_open(replay_session *session, const char *path, message_text *why);
void playback_close(replay_session *session);

/* Lets real time pass: plays on, and looks at the recording and at the scripts on disk. */
void playback_advance(replay_session *session, double seconds);

/* Replays one slice, and returns false if there was nothing to replay. Follow a run of these with
 * playback_score. */
bool playback_work(replay_session *session);
void playback_score(replay_session *session);
score playback_total(const replay_session *session); /* Of all the shots as played. */

static inline double playback_length(const replay_session *session) {
    return session->recording->roster.time;
}

bool playback_is_growing(const replay_session *session); /* Whether the game is still recording. */
void playback_seek(replay_session *session, double time);
void playback_pause(replay_session *session);
void playback_toggle(replay_session *session); /* Plays or pauses. At the end, starts again. */
void playback_go_live(replay_session *session);
void playback_change_speed(replay_session *session, int doublings);

/* When the shot was decided or its life ran out, and where it is at `time`. Before its launch and
 * after that end, it rests where it was then. It goes no farther than what stopped it. A beam is
 * where it ends. */
double flight_end(const run_shot *shot);
aim_vec3 flight_place(const recorded_game *recording, const run_shot *shot, double time);

/* Whether the shot's flight would have ended before it got to its target. */
bool flight_fell_short(const recorded_game *recording, const run_shot *shot);

/* The name that the game gave to the shooter's body, or else `kind` and the shooter's number. */
short_text playback_shooter_name(const replay_session *session, uint32_t shooter, const char *kind);

const run_shot *playback_picked(const replay_session *session); /* NULL if no shot is picked. */
void playback_pick(replay_session *session, picked_shot pick);  /* Pauses, and shows its sliders. */

/* Shows this behaviour's sliders, or the whole recording for NOWHERE, and drops the picked shot. */
void playback_choose(replay_session *session, uint32_t behaviour);

/* Both pick a shot as played, and seek to its end. The second takes the shot after (1) or before
 * (-1) the picked one, or the playhead. */
void playback_go_to_shot(replay_session *session, uint64_t serial);
void playback_pick_next(replay_session *session, int direction);

bool playback_write(replay_session *session); /* The chosen behaviour's sliders, to its script. */

/* These two first ask about each script whose sliders have been moved and not written, by choosing
 * its behaviour. Last, with no behaviour chosen, they ask about the shelf. */
void playback_quit(replay_session *session);
void playback_change_recording(replay_session *session, const char *path);
void playback_answer(replay_session *session, ui_answer answer);

/* For when nobody can be asked. Changes no script, and saves the sliders to a new file. */
void playback_quit_at_once(replay_session *session);

#endif
