/* Makes the runs that eval and tune score: a duel on each trace, a scene for each seed, or a replay
 * of each recording. */
#ifndef CLI_RUNNER_H
#define CLI_RUNNER_H

#include "cli/arguments.h"
#include "cli/scene_runs.h"
#include "playtest/replay/replay.h"
#include "playtest/score.h"

/* What to run on each source. */
typedef struct run_request {
    const named_file *behaviour; /* NULL for the scene's or the game's own scripts. */
    const char *preset;          /* NULL for the scene's or the game's own, and "" for none. */
    const setting *trial;        /* Overrides one of the behaviour's params, unless it is NULL. */
    uint64_t seeds;              /* How many runs of a scene to make. */
    const char *stage;           /* What to show as progress, before the number of the run. */
} run_request;

/* One behaviour's runs. Each array has an item for each source, or for each of a scene's seeds. */
typedef struct run_set {
    const named_file *behaviour; /* If its path is NULL, it stands for the source's own scripts. */
    const char *preset;          /* As it was requested. */
    size_t count;

    /* The shots to report. Under --in-place-of, they are only those of the replaced behaviour. */
    shot_log *logs;
    bool borrows_shots; /* The logs hold shallow copies of a scene's or a replay's shots. */
    double seconds;     /* The time over which the shots' damage was dealt. */

    LIST(short_text) presets;  /* Those of the scripts that fired the shots. */
    short_text preset_in_play; /* The world's preset as the last run ended. */

    scene_runs *scene;     /* NULL for other sources. */
    game_replay **replays; /* NULL for other sources, and for the shots as played. */
    char *absolute_path;   /* The behaviour's path, kept here because the replays point to it. */
} run_set;

/* The score of `count` of the runs together, starting from run number `first`. */
score run_set_score(const run_set *runs, size_t first, size_t count);
score run_set_total(const run_set *runs);
bool run_set_has_preset(const run_set *runs, const char *name);
void run_set_free(run_set *runs);

typedef struct runner {
    const command_line *call;
    const arguments *given;
    warning_log warnings; /* After the last run, the caller passes this to warnings_finish. */

    duel_setup duel; /* For traces: the call's duel, with the numbers that it left out inferred. */

    /* For a scene: the request for each of the call's behaviours, or for the scene's own. */
    scene_request *scenes;
    uint64_t seeds; /* As the call gave them, or the default. */

    /* The rest is for recordings. */
    run_set played;          /* The shots as the game fired them. */
    bool *referees_disagree; /* For each recording, as in replay_def. */
    setting_list settings;   /* The call's settings, and the value that tune is trying. */
    message_text failure;    /* Why a recording could not be replayed, or "". */
} runner;

/* Complains if the call's flags or names do not suit its sources. Call runner_close either way. */
cli_exit runner_open(runner *job, const command_line *call, const arguments *given);
void runner_close(runner *job);

/* Makes the runs, and prints whatever goes wrong. Call run_set_free on *out whatever the result. */
cli_exit runner_play(runner *job, run_request request, run_set *out);

/* How long one trace or recording lasts. */
double source_seconds(const arguments *given, size_t source);

/* Warns, and returns true, if a replay would judge the game's shots otherwise than the game did. */
bool warn_if_referees_disagree(const recorded_game *recording);

#endif
