/* The results of eval and tune, and the forms in which they are written. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "cli/runner.h"

typedef struct report {
    const arguments *given;
    const command_line *call;
    const duel_setup *duel; /* NULL but for traces. */
    const run_set *played;  /* The recordings' shots as played. NULL but for recordings. */

    /* There is a set of runs for each behaviour; under --each-preset it has no preset, and is
     * followed by a set for each of its `presets`. If a replay failed there are none, and `failure`
     * says why; otherwise `failure` is NULL. */
    const run_set *sets;
    size_t count;
    const char *failure;
} report;

report report_of(const runner *job, const run_set *sets, size_t count);

/* ---- The forms of a report. Each is a file_writer whose `user` is the report. ---- */

file_writer report_table; /* table.c: for people to read. */
file_writer report_json;  /* json.c: one object, on one line. */
file_writer report_plot;  /* plot.c: an SVG page. */
file_writer report_shots; /* report.c: CSV, with a row for each shot that was fired. */

/* These recognise the files that report_shots and report_plot write. */
extern const output_kind shots_output, plot_output;

/* The value that tune settled on. */
typedef struct tuned_param {
    const char *name;
    double value;
    bool reached;        /* Whether the value meets the goal. */
    const run_set *runs; /* With that value. */
    size_t trials;
    bool written;
    const char *preset; /* Where the value is or would be written; "" for the default. */
} tuned_param;

void report_tuned_json(FILE *out, const report *all, const tuned_param *tuned);

/* ---- What the forms share ---- */

#define REPORT_NO_DODGING                                                                          \
    "note: the players move as they did, so a replay cannot show how they would have dodged\n"

/* The score of one of a scene's scripts. */
score report_script_score(const run_set *runs, uint32_t script);

/* "12.3 s", or "never" for an infinite time. */
short_text report_time(double seconds);

/* Says what a scene's damage and time to kill leave out. In table.c. */
void report_scene_notes(FILE *out, const run_set *runs);

/* The end of a sentence that says how far off a scene's damage may be, and what seeds to give. */
short_text report_seeds_advice(const run_set *runs);

/* One of the numbers of a duel that can be inferred from the traces. */
typedef struct duel_number {
    const char *flag, *key; /* The number's name on the command line, and in JSON. */
    double value;           /* 0 if the number does not apply to this duel. */
    bool inferred;
} duel_number;

enum { DUEL_NUMBERS = 4 };
duel_number report_number(const duel_setup *duel, int which);

/* Prints the inferred numbers as the flags that would give the same duel. Returns false, and prints
 * nothing, if no number was inferred or if the report is not of traces. */
bool report_inferred(FILE *out, const report *all);

/* The scores of one of a recording's behaviours or targets. */
typedef struct subtotal {
    uint32_t index; /* The behaviour's or the target's index in the recording's roster. */
    score played, replayed;
} subtotal;

typedef LIST(subtotal) subtotal_list;

/* Lists the behaviours or the targets of one recording that had any shot, as played or as replayed.
 * `replayed` is NULL if the replay failed. The caller frees the list's items. */
subtotal_list report_subtotals(const report *all, const run_set *replayed, size_t source,
                               shot_grouping grouping);

#endif
