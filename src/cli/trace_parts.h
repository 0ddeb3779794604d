/* What the files of the trace reader share. */
#ifndef CLI_TRACE_PARTS_H
#define CLI_TRACE_PARTS_H

#include "cli/trace.h"

typedef struct trace_span {
    const char *at, *end;
} trace_span;

/* The file being read. */
typedef struct trace_input {
    const char *name;
    trace_error *error;
    trace_span rest; /* What is still to be read. */
    size_t line;     /* Of rest.at, from 1. */
} trace_input;

/* trace_error.c. Fills in the error, with no line number if `line` is 0. */
__attribute__((format(printf, 3, 4))) void trace_fail(const trace_input *input, size_t line,
                                                      const char *format, ...);

/* The start of a cell, made safe to show on a terminal. */
typedef struct trace_excerpt {
    char text[48];
} trace_excerpt;
trace_excerpt trace_excerpt_of(trace_span cell);

/* trace_encoding.c. Turns input->rest into 8-bit text with no byte-order mark. If that takes a
 * copy, it is left in *copy for the caller to free, even after a failure. */
bool trace_decode(trace_input *input, char **copy);

/* trace_cells.c */
typedef enum trace_cell_end { TRACE_MORE, TRACE_LAST, TRACE_BAD_QUOTE } trace_cell_end;

/* Takes one cell, less its quotes and padding. A separator of ' ' is any run of spaces. */
trace_cell_end trace_take_cell(trace_input *input, char separator, trace_span *cell);
trace_span trace_take_line(trace_input *input);
trace_span trace_trim(trace_span text);

/* Drops `prefix`, which is in lower case, if the text starts with it in any case. */
bool trace_skip(trace_span *text, const char *prefix);

/* trace_header.c */
enum { TRACE_T, TRACE_X, TRACE_Y, TRACE_Z, TRACE_FIELDS };
#define TRACE_FIELD_NAMES "txyz"

typedef struct trace_header {
    char separator;
    size_t cells;
    size_t column[TRACE_FIELDS]; /* From 1; 0 if there is none. */
} trace_header;

/* Leaves the input at the line after the header. */
bool trace_take_header(trace_input *input, trace_header *header);

/* trace_number.c */
typedef struct trace_number {
    double value;
    char mark;      /* Its decimal mark: '.', ',' or 0. */
    bool ambiguous; /* The mark might be grouping thousands, as in 1,234. */
} trace_number;

/* Returns NULL, or what is wrong with the cell, as the end of a sentence. */
const char *trace_parse_number(trace_span cell, trace_number *number);

/* trace_rows.c. `out` has room for a row from every line. */
bool trace_take_rows(trace_input *input, const trace_header *header, trace *out);

#endif
