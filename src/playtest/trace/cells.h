/* Splits a trace's text into lines and cells. */
#ifndef PLAYTEST_TRACE_CELLS_H
#define PLAYTEST_TRACE_CELLS_H

#include "playtest/trace/input.h"

typedef enum trace_cell_end { TRACE_MORE, TRACE_LAST, TRACE_BAD_QUOTE } trace_cell_end;

/* Takes one cell, less its quotes and padding. A separator of ' ' is any run of spaces. */
trace_cell_end trace_take_cell(trace_input *input, char separator, trace_span *cell);
trace_span trace_take_line(trace_input *input);
trace_span trace_trim(trace_span text);

/* Drops `prefix`, which is in lower case, if the text starts with it in any case. */
bool trace_skip(trace_span *text, const char *prefix);

#endif
