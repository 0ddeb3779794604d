/* Reads the rows below a trace's header. */
#ifndef PLAYTEST_TRACE_ROWS_H
#define PLAYTEST_TRACE_ROWS_H

#include "playtest/trace/header.h"
#include "playtest/trace/trace.h"

/* `out` has room for a row from every line. */
bool trace_take_rows(trace_input *input, const trace_header *header, trace *out);

#endif
