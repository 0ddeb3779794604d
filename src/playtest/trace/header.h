/* Finds a trace's header, and from it the separator and the columns. */
#ifndef PLAYTEST_TRACE_HEADER_H
#define PLAYTEST_TRACE_HEADER_H

#include "playtest/trace/input.h"

enum { TRACE_T, TRACE_X, TRACE_Y, TRACE_Z, TRACE_FIELDS };
#define TRACE_FIELD_NAMES "txyz"

typedef struct trace_header {
    char separator;
    size_t cells;
    size_t column[TRACE_FIELDS]; /* From 1; 0 if there is none. */
} trace_header;

/* Leaves the input at the line after the header. */
bool trace_take_header(trace_input *input, trace_header *header);

#endif
