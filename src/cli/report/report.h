/* What eval has to report, for the files that each give it one form. */
#ifndef CLI_REPORT_REPORT_H
#define CLI_REPORT_REPORT_H

#include "cli/inputs.h"
#include "playtest/duel/score.h"

/* One behaviour's duels. The three arrays have an item for each trace. */
typedef struct behaviour_results {
    const input *behaviour;
    const input *traces;
    const trace *recordings;
    duel_result *results;
    size_t count;
} behaviour_results;

typedef struct report {
    const duel_setup *duel;
    const behaviour_results *behaviours; /* One or more, all on the same traces. */
    size_t count;
} report;

typedef void report_writer(FILE *out, const report *all);

score report_score(const duel_result *results, size_t count);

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
