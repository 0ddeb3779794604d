/* Eval's results as a table to read, with notes on what the numbers leave out. */
#include "cli/escape.h"
#include "cli/report.h"

typedef struct table {
    FILE *out;
    size_t behaviour_width, trace_width;
} table;

static const char all_traces[] = "all traces";

static size_t widen(size_t width, const char *text) {
    size_t length = escape_length(text);
    return length > width ? length : width;
}

static void print_names(const table *t, const char *behaviour, const char *trace_name) {
    escape_terminal(t->out, behaviour);
    fprintf(t->out, "%*s", (int)(t->behaviour_width - escape_length(behaviour)) + 2, "");
    escape_terminal(t->out, trace_name);
    fprintf(t->out, "%*s", (int)(t->trace_width - escape_length(trace_name)), "");
}

static void print_row(const table *t, const bout *bouts, size_t count) {
    score s = score_of(bouts, count);
    print_names(t, bouts->behaviour->label, count > 1 ? all_traces : bouts->trace->label);
    fprintf(t->out, " %7zu %6zu", s.shots, s.hits);
    if (s.shots == 0) {
        fprintf(t->out, " %9s %14s %12s\n", "-", "-", "-");
        return;
    }
    char interval[32];
    (void)snprintf(interval, sizeof interval, "%.1f - %.1f%%", 100 * s.low, 100 * s.high);
    fprintf(t->out, " %8.1f%% %14s %6.1f radii\n", 100 * s.hit_rate, interval, s.median_pass);
}

/* The first note is set off from the table. */
static FILE *start_note(FILE *out, const bout *b, bool *first) {
    fputs(*first ? "\nnote: " : "note: ", out);
    *first = false;
    escape_terminal(out, b->behaviour->label);
    return out;
}

static void print_notes(FILE *out, const bout *bouts, size_t count, bool *first) {
    score s = score_of(bouts, count);
    for (int status = AIM_OK + 1; status < STATUS_COUNT; status++) {
        if (s.statuses[status] == 0) continue;
        fprintf(start_note(out, bouts, first), ", %zu of %zu shots fired: %s%s\n",
                s.statuses[status], s.fired, aim_status_text((aim_status)status),
                status == AIM_NOT_GUARANTEED
                    ? " (spare needs --max-speed, and a safe aim within its limit)"
                    : "");
    }
    if (s.held > 0)
        fprintf(start_note(out, bouts, first), " held %zu of %zu shots, which are not scored\n",
                s.held, s.held + s.fired);
    if (s.fired + s.held == 0)
        fputs(" never fired: the trace is shorter than --interval\n",
              start_note(out, bouts, first));
    if (s.fired > 0 && s.shots == 0)
        fputs(" has no score: a jump or the trace's end fell in the life of every shot\n",
              start_note(out, bouts, first));
}

void report_table(FILE *out, const report *results) {
    table t = {out, widen(0, "behaviour"), widen(0, results->traces > 1 ? all_traces : "trace")};
    const bout *end = results->bouts + results->behaviours * results->traces;
    for (const bout *b = results->bouts; b < end; b++) {
        t.behaviour_width = widen(t.behaviour_width, b->behaviour->label);
        t.trace_width = widen(t.trace_width, b->trace->label);
    }
    print_names(&t, "behaviour", "trace");
    fprintf(out, " %7s %6s %9s %14s %12s\n", "shots", "hits", "hit rate", "95% interval",
            "median pass");
    for (const bout *b = results->bouts; b < end; b += results->traces) {
        if (b > results->bouts && results->traces > 1) fputc('\n', out);
        for (size_t i = 0; i < results->traces; i++) print_row(&t, b + i, 1);
        if (results->traces > 1) print_row(&t, b, results->traces);
    }
    bool first = true;
    for (const bout *b = results->bouts; b < end; b += results->traces)
        print_notes(out, b, results->traces, &first);
}
