/* Finds a trace's header below any title, and from it the separator and the columns. */
#include "playtest/trace/header.h"

#include "playtest/trace/cells.h"
#include "playtest/trace/number.h"
#include "playtest/trace/trace.h"

enum { MAX_TITLE_LINES = 1000, MOST_RUN_ON = 8192 /* bytes of a header below its first line */ };

static const char separators[] = ",;\t| ";

static const struct {
    const char *name;
    int field;
} column_names[] = {
    {"time", TRACE_T}, {"t", TRACE_T}, {"x", TRACE_X}, {"y", TRACE_Y}, {"z", TRACE_Z},
};

static const char *const seconds_units[] = {"s", "sec", "secs", "seconds"};

/* One reading of a line as the header. */
typedef struct candidate {
    trace_header header;
    size_t line, next_line;
    const char *next;     /* Where the text goes on after it. */
    int found;            /* How many of t, x and y it names. */
    char repeated;        /* A column that it names twice, or 0. */
    trace_span time_unit; /* What stands in brackets after the time's name. */
} candidate;

/* The field that a cell such as "X" or "time (s)" names, or -1. */
static int field_named(trace_span cell, trace_span *unit) {
    for (size_t i = 0; i < sizeof column_names / sizeof *column_names; i++) {
        trace_span rest = cell;
        if (!trace_skip(&rest, column_names[i].name)) continue;
        *unit = rest = trace_trim(rest);
        if (rest.at == rest.end) return column_names[i].field;
        bool opens = *rest.at == '(' || *rest.at == '[';
        if (!opens || (rest.end[-1] != ')' && rest.end[-1] != ']')) continue;
        *unit = trace_trim((trace_span){rest.at + 1, rest.end - 1});
        return column_names[i].field;
    }
    return -1;
}

static candidate read_candidate(trace_span text, size_t line, char separator) {
    candidate c = {.header.separator = separator, .line = line};
    trace_input input = {.rest = text, .line = line};
    for (trace_cell_end end = TRACE_MORE; end == TRACE_MORE;) {
        trace_span cell, unit;
        end = trace_take_cell(&input, separator, &cell);
        if (end == TRACE_BAD_QUOTE) break;
        c.header.cells++;
        int field = field_named(cell, &unit);
        if (field < 0) continue;
        if (c.header.column[field] != 0) {
            c.repeated = TRACE_FIELD_NAMES[field];
            continue;
        }
        c.header.column[field] = c.header.cells;
        if (field != TRACE_Z) c.found++;
        if (field == TRACE_T) c.time_unit = unit;
    }
    c.next = input.rest.at;
    c.next_line = input.line;
    return c;
}

static bool is_complete(const candidate *c) {
    return c->found == 3;
}

static bool is_seconds(trace_span unit) {
    for (size_t i = 0; i < sizeof seconds_units / sizeof *seconds_units; i++) {
        trace_span rest = unit;
        if (trace_skip(&rest, seconds_units[i]) && rest.at == rest.end) return true;
    }
    return unit.at == unit.end;
}

/* Refuses a comment that gives a version of the format which this reader does not know. */
static bool check_version(const trace_input *input, size_t line, trace_span comment) {
    if (!trace_skip(&comment, "aimkit trace ")) return true;
    comment = trace_trim(comment);
    trace_span digits = {comment.at, comment.at};
    while (digits.end < comment.end && *digits.end >= '0' && *digits.end <= '9') digits.end++;
    trace_number version;
    if (digits.at == digits.end) return true;
    if (!trace_parse_number(digits, &version) && version.value <= TRACE_VERSION) return true;
    return trace_fail(input, line,
                      "this is a version %s trace, and aimkit %s reads version %d; upgrade",
                      trace_excerpt_of(digits).text, AIM_VERSION, TRACE_VERSION);
}

static bool check_candidate(const trace_input *input, const candidate *c) {
    if (c->found == 0)
        return trace_fail(input, 1,
                          "no header; a trace needs a line such as t,x,y above its numbers");
    for (int field = TRACE_T; field <= TRACE_Y; field++)
        if (c->header.column[field] == 0)
            return trace_fail(input, c->line,
                              "the header has no column %c; it needs t (or time), x and y",
                              TRACE_FIELD_NAMES[field]);
    if (c->repeated)
        return trace_fail(input, c->line, "the header has two columns for %c; rename one",
                          c->repeated);
    return is_seconds(c->time_unit) ||
           trace_fail(input, c->line, "the time is in \"%s\", but must be in seconds",
                      trace_excerpt_of(c->time_unit).text);
}

/* A line that has all three names outranks one that does not. Of two that have, a real line
 * outranks a comment, which is where NumPy puts its header, and a true separator outranks the
 * space, which a title such as "x and y by time" would match. */
static int rank_of(const candidate *c, bool commented) {
    if (!is_complete(c)) return c->found;
    return c->found + (commented ? 0 : 1) + (c->header.separator == ' ' ? 0 : 2);
}

bool trace_take_header(trace_input *input, trace_header *header) {
    enum { TOP_RANK = 3 + 1 + 2 }; /* The most that rank_of gives. */
    candidate best = {0};
    int best_rank = 0;
    trace_input scan = *input;
    while (scan.rest.at < scan.rest.end && scan.line <= MAX_TITLE_LINES && best_rank < TOP_RANK) {
        size_t line = scan.line;
        trace_span text = trace_take_line(&scan);
        bool commented = trace_skip(&text, "#") || trace_skip(&text, "\"# ");
        if (commented && !check_version(input, line, trace_trim(text))) return false;
        /* A quoted cell may hold line breaks, and so take the header past this line. */
        size_t below = (size_t)(scan.rest.end - text.end);
        if (!commented) text.end += below < MOST_RUN_ON ? below : MOST_RUN_ON;
        for (const char *separator = separators; *separator; separator++) {
            candidate c = read_candidate(text, line, *separator);
            if (c.next_line > scan.line && !is_complete(&c)) continue;
            if (rank_of(&c, commented) <= best_rank) continue;
            best = c;
            best_rank = rank_of(&c, commented);
            *input = scan;
            if (c.next_line <= scan.line) continue;
            input->rest.at = c.next;
            input->line = c.next_line;
        }
    }
    *header = best.header;
    return check_candidate(input, &best);
}
