/* Eval's results as a table to read, with notes on what the numbers leave out. */
#include "cli/report/table.h"

#include "cli/report/escape.h"

typedef struct table {
    FILE *out;
    size_t behaviour_width, trace_width;
} table;

static const char all_traces[] = "all traces";

size_t table_widen(size_t width, const char *text) {
    size_t length = escape_length(text);
    return length > width ? length : width;
}

void table_print_name(FILE *out, const char *name, size_t width) {
    escape_terminal(out, name);
    fprintf(out, "%*s", (int)(width - escape_length(name)), "");
}

void table_print_header(FILE *out, bool in_full) {
    fprintf(out, " %7s %6s %9s", "shots", "hits", "hit rate");
    if (in_full) fprintf(out, " %14s %12s", "95% interval", "median pass");
}

void table_print_score(FILE *out, const score *s, bool in_full) {
    fprintf(out, " %7zu %6zu", s->shots, s->hits);
    if (s->shots == 0) {
        fprintf(out, " %9s", "-");
        if (in_full) fprintf(out, " %14s %12s", "-", "-");
        return;
    }
    char interval[32];
    (void)snprintf(interval, sizeof interval, "%.1f - %.1f%%", 100 * s->low, 100 * s->high);
    fprintf(out, " %8.1f%%", 100 * s->hit_rate);
    if (in_full) fprintf(out, " %14s %6.1f radii", interval, s->median_pass);
}

static void print_names(const table *t, const char *behaviour, const char *trace_name) {
    table_print_name(t->out, behaviour, t->behaviour_width + 2);
    table_print_name(t->out, trace_name, t->trace_width);
}

static void print_row(const table *t, const input *behaviour, const char *trace_name, score s) {
    print_names(t, behaviour->label, trace_name);
    table_print_score(t->out, &s, true);
    fputc('\n', t->out);
}

static FILE *start_note(FILE *out, const behaviour_results *b, bool *first) {
    fputs(*first ? "\nnote: " : "note: ", out);
    *first = false;
    escape_terminal(out, b->behaviour->label);
    return out;
}

void table_print_notes(FILE *out, const behaviour_results *b, bool *first) {
    score s = report_score(b->results, b->count);
    for (int status = AIM_OK + 1; status < STATUS_COUNT; status++) {
        if (s.statuses[status] == 0) continue;
        fprintf(start_note(out, b, first), ", %zu of %zu shots fired: %s%s\n", s.statuses[status],
                s.fired, aim_status_text((aim_status)status),
                status == AIM_NOT_GUARANTEED && !b->fights
                    ? " (spare needs a --max-speed that the target keeps "
                      "to, and a safe aim within its limit)"
                    : "");
    }
    if (s.held > 0)
        fprintf(start_note(out, b, first), " held %zu of %zu shots, which are not scored\n", s.held,
                s.held + s.fired);
    if (b->fights) return;
    if (s.fired + s.held == 0)
        fputs(" never fired: the trace is shorter than --interval, or its attack had no volley in "
              "it\n",
              start_note(out, b, first));
    if (s.fired > 0 && s.shots == 0)
        fputs(" has no score: a jump or the trace's end fell in the life of every shot\n",
              start_note(out, b, first));
}

void report_table(FILE *out, const report *all) {
    const behaviour_results *end = all->behaviours + all->count;
    size_t traces = all->behaviours->count;
    table t = {out, table_widen(0, "behaviour"), table_widen(0, traces > 1 ? all_traces : "trace")};
    for (const behaviour_results *b = all->behaviours; b < end; b++)
        t.behaviour_width = table_widen(t.behaviour_width, b->behaviour->label);
    for (size_t i = 0; i < traces; i++)
        t.trace_width = table_widen(t.trace_width, all->behaviours->traces[i].label);
    print_names(&t, "behaviour", "trace");
    table_print_header(out, true);
    fputc('\n', out);
    for (const behaviour_results *b = all->behaviours; b < end; b++) {
        if (b > all->behaviours && traces > 1) fputc('\n', out);
        for (size_t i = 0; i < traces; i++)
            print_row(&t, b->behaviour, b->traces[i].label, report_score(&b->results[i], 1));
        if (traces > 1) print_row(&t, b->behaviour, all_traces, report_score(b->results, traces));
    }
    bool first = true;
    for (const behaviour_results *b = all->behaviours; b < end; b++)
        table_print_notes(out, b, &first);
}
