/* Reads the rows below a trace's header. */
#include "playtest/trace/rows.h"

#include "playtest/trace/cells.h"
#include "playtest/trace/number.h"

typedef struct row_text {
    size_t line;
    size_t filled; /* The last column that has text in it, or 0 for a blank row. */
    trace_span cell[TRACE_FIELDS];
} row_text;

/* What the numbers so far say of the file's decimal mark. */
typedef struct decimal_mark {
    char mark;
    bool certain;
    size_t first_line;
    trace_span first;
} decimal_mark;

/* A spreadsheet's #N/A, #REF! or #NAME? stands for a number, and must not pass for a comment. */
static bool is_spreadsheet_error(trace_span text) {
    static const char *const errors[] = {"#n/a",  "#div/0!", "#value!", "#ref!",
                                         "#num!", "#name?",  "#null!"};
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
        if (trace_skip(&text, errors[i])) return true;
    return false;
}

static bool take_row_text(trace_input *input, const trace_header *header, row_text *row) {
    *row = (row_text){.line = input->line};
    trace_cell_end end = TRACE_MORE;
    for (size_t column = 1; end == TRACE_MORE; column++) {
        trace_span cell;
        end = trace_take_cell(input, header->separator, &cell);
        if (end == TRACE_BAD_QUOTE)
            return trace_fail(input, row->line,
                              "cell %zu opens a quote that does not close at its end", column);
        if (cell.at < cell.end) row->filled = column;
        for (int field = 0; field < TRACE_FIELDS; field++)
            if (header->column[field] == column) row->cell[field] = cell;
    }
    if (row->filled <= header->cells) return true;
    return trace_fail(input, row->line, "this row has %zu cells and the header has %zu%s",
                      row->filled, header->cells,
                      header->separator == ',' ? "; decimal commas need quotes or semicolons" : "");
}

/* A first cell such as "#1" is a label if each of the trace's columns then has a number. "# "
 * always starts a comment, so that a row can still be commented out. */
static bool is_labelled_row(trace_input input, trace_span after_hash, const trace_header *header) {
    if (trace_skip(&after_hash, " ") || trace_skip(&after_hash, "#")) return false;
    Message unheard;
    input.error = &unheard;
    row_text row;
    if (!take_row_text(&input, header, &row)) return false;
    for (int field = 0; field < TRACE_FIELDS; field++) {
        trace_number number;
        if (header->column[field] == 0) continue;
        if (row.cell[field].at == row.cell[field].end ||
            trace_parse_number(row.cell[field], &number))
            return false;
    }
    return true;
}

static bool take_comment(trace_input *input, const trace_header *header) {
    trace_span rest = input->rest;
    while (trace_skip(&rest, " ")) continue;
    if (is_spreadsheet_error(rest) || !trace_skip(&rest, "#")) return false;
    if (is_labelled_row(*input, rest, header)) return false;
    trace_take_line(input);
    return true;
}

static bool read_field(const trace_input *input, const row_text *row, int field,
                       decimal_mark *decimal, double *value) {
    trace_span cell = row->cell[field];
    char name = TRACE_FIELD_NAMES[field];
    if (cell.at == cell.end) return trace_fail(input, row->line, "this row has no %c", name);
    trace_number number;
    const char *fault = trace_parse_number(cell, &number);
    if (fault)
        return trace_fail(input, row->line, "%c \"%s\" %s", name, trace_excerpt_of(cell).text,
                          fault);
    *value = number.value;
    if (!number.mark) return true;
    if (!decimal->mark) *decimal = (decimal_mark){number.mark, false, row->line, cell};
    if (!number.ambiguous) decimal->certain = true;
    if (number.mark == decimal->mark) return true;
    return trace_fail(input, row->line,
                      "%c is \"%s\" but line %zu has \"%s\"; use one decimal mark throughout", name,
                      trace_excerpt_of(cell).text, decimal->first_line,
                      trace_excerpt_of(decimal->first).text);
}

/* A second position for the same time replaces the first, as in aim_target_observe. */
static bool append(const trace_input *input, size_t line, trace_row row, trace *out) {
    if (out->count > 0) {
        double last = out->rows[out->count - 1].time;
        if (row.time < last)
            return trace_fail(input, line,
                              "time runs backwards, from %.15g to %.15g; sort the rows by t", last,
                              row.time);
        if (row.time == last) out->count--;
    }
    out->rows[out->count++] = row;
    return true;
}

static bool check_whole(const trace_input *input, const decimal_mark *decimal, const trace *out) {
    if (decimal->mark == ',' && !decimal->certain)
        return trace_fail(
            input, decimal->first_line,
            "the comma in \"%s\" could mark decimals or thousands; use decimal points",
            trace_excerpt_of(decimal->first).text);
    if (out->count >= 2) return true;
    return trace_fail(input, 0, "a trace needs rows at two different times, and this has %zu",
                      out->count);
}

bool trace_take_rows(trace_input *input, const trace_header *header, trace *out) {
    decimal_mark decimal = {0};
    while (input->rest.at < input->rest.end) {
        if (take_comment(input, header)) continue;
        row_text row;
        if (!take_row_text(input, header, &row)) return false;
        if (row.filled == 0) continue;

        double value[TRACE_FIELDS] = {0};
        for (int field = 0; field < TRACE_FIELDS; field++) {
            if (header->column[field] == 0) continue;
            if (!read_field(input, &row, field, &decimal, &value[field])) return false;
        }
        trace_row parsed = {value[TRACE_T], {value[TRACE_X], value[TRACE_Y], value[TRACE_Z]}};
        if (!append(input, row.line, parsed, out)) return false;
    }
    return check_whole(input, &decimal, out);
}
