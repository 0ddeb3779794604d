/* Makes the runs that eval and tune score: a duel on each trace, or a replay of each recording. */
#ifndef CLI_RUNNER_H
#define CLI_RUNNER_H

#include "cli/arguments.h"
#include "playtest/replay/replay.h"
#include "playtest/score.h"

/* One behaviour's runs. Each array has an item for each of the call's sources. */
typedef struct run_set {
    const named_file *behaviour; /* If its path is NULL, it stands for the game's own scripts. */
    size_t count;

    /* The shots to report. Under --in-place-of, they are only those of the replaced behaviour. */
    shot_log *logs;
    bool borrows_shots; /* The logs hold shallow copies of a recording's or a replay's shots. */

    game_replay **replays; /* NULL for duels, and for the shots as played. */
    char *absolute_path;   /* The behaviour's path, kept here because the replays point to it. */
} run_set;

/* The score of `count` of the runs together, starting from run number `first`. */
score run_set_score(const run_set *runs, size_t first, size_t count);
score run_set_total(const run_set *runs);
void run_set_free(run_set *runs);

typedef struct runner {
    const command_line *call;
    const arguments *given;
    warning_log warnings; /* After the last run, the caller passes this to warnings_finish. */

    duel_setup duel; /* For traces: the call's duel, with the numbers that it left out inferred. */

    /* The rest is for recordings. */
    run_set played;          /* The shots as the game fired them. */
    bool *referees_disagree; /* For each recording, as in replay_def. */
    setting_list settings;   /* The call's settings, and the value that tune is trying. */
    message_text failure;    /* Why a recording could not be replayed, or "". */
} runner;

/* Complains if the call's flags do not suit its sources. Call runner_close either way. */
cli_exit runner_open(runner *job, const command_line *call, const arguments *given);
void runner_close(runner *job);

/* Runs a behaviour on each source, and prints whatever goes wrong. A NULL `behaviour` replays the
 * game's own scripts. Unless it is NULL, `trial` overrides one param. Call run_set_free on *out
 * whatever the result. */
cli_exit runner_play(runner *job, const named_file *behaviour, const setting *trial, run_set *out);

/* Warns, and returns true, if a replay would judge the game's shots otherwise than the game did. */
bool warn_if_referees_disagree(const recorded_game *recording);

#endif
