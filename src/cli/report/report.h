/* What eval has to report, for the files that each give it one form. */
#ifndef CLI_REPORT_REPORT_H
#define CLI_REPORT_REPORT_H

#include "cli/inputs.h"
#include "cli/report/fight_results.h"

/* One behaviour's duels or replays. The arrays have an item for each trace or recording. */
typedef struct behaviour_results {
    const input *behaviour; /* With no path, it stands for the game's own. */
    const input *traces;
    const trace *movements; /* Of duels. */
    duel_result *results;
    size_t count;
    fight_results *fights; /* Of replays. */
    char *whole_path;      /* The behaviour's, which they point to. */
} behaviour_results;

void report_free(behaviour_results *results);

typedef struct report {
    const duel_setup *duel;              /* NULL for recordings. */
    const behaviour_results *behaviours; /* One or more, all on the same traces. */
    size_t count;

    /* For recordings. If a replay failed, there is a `failure` and there are no `behaviours`. */
    const behaviour_results *played;
    const char *failure;
} report;

typedef void report_writer(FILE *out, const report *all);

score report_score(const duel_result *results, size_t count);

/* Whether either fired or held a shot. The second may be NULL. */
bool report_has_shots(const score *played, const score *now);

/* One of the numbers of a duel that can be inferred. */
typedef struct duel_number {
    const char *flag, *key; /* On the command line, and in JSON. */
    double value;           /* 0 if it does not apply. */
    bool inferred;
} duel_number;

enum { DUEL_NUMBERS = 4 };
duel_number report_number(const duel_setup *duel, int which);

/* Prints what was inferred, if anything, as flags that would give the same duel. */
bool report_inferred(FILE *out, const duel_setup *duel);

#endif
