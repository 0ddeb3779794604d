/* Sets up and runs the command's replays, and says what goes wrong. */
#ifndef CLI_REPLAYS_H
#define CLI_REPLAYS_H

#include "cli/inputs.h"
#include "cli/log.h"
#include "cli/report/report.h"

typedef struct replays {
    const options *call;
    const inputs *in;
    const char *only;         /* The bare name that --in-place-of stands for, or NULL. */
    behaviour_results played; /* The game's own shots. */
    setting_list settings;    /* The call's, and the value that is being tried. */
    bool disagrees; /* A replay's referee would judge those otherwise than the game did. */
    call_log log;
    Message failure; /* Why a recording could not be replayed, or "". */
} replays;

/* Complains of an --in-place-of that no recording has. Either way, call replays_finish. */
cli_exit replays_settle(replays *job, const options *call, const inputs *in);

/* Replays each recording with a behaviour, or with the game's own if that is NULL, and with `trial`
 * (or NULL) overriding one param. Prints what goes wrong. Either way, call report_free. */
cli_exit replays_play(replays *job, const input *behaviour, const setting *trial,
                      behaviour_results *out);
void replays_finish(replays *job);

/* Whether a replay's referee would judge the game's shots otherwise than it did, with a warning. */
bool replays_warn_of_referee(const Fight *fight);

/* Plays to the end. One score must not mix two referees that disagree, so at the first shot that
 * differs it then starts again, and referees them all. */
Replay *replays_run_whole(const Fight *fight, replay_def def, bool referees_disagree);

#endif
