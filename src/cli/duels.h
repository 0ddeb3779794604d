/* Sets up and plays the duels of eval and tune, and says what goes wrong. */
#ifndef CLI_DUELS_H
#define CLI_DUELS_H

#include "cli/inputs.h"
#include "cli/log.h"
#include "cli/report/report.h"

typedef struct duels {
    const options *call;
    const inputs *in;
    duel_setup setup;
    call_log log;
} duels;

/* Complains of an unsound weapon, of nothing to infer from, or of a duel that is too long. After
 * the last duel, call log_finish. */
cli_exit duels_settle(duels *job, const options *call, const inputs *in);

/* Plays a behaviour against each trace, with `trial` (or NULL) overriding one param. Stops at the
 * first error, and prints it. Either way, call report_free. */
cli_exit duels_play(duels *job, const input *behaviour, const setting *trial,
                    behaviour_results *out);

#endif
