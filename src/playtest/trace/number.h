/* Reads one number of a trace. */
#ifndef PLAYTEST_TRACE_NUMBER_H
#define PLAYTEST_TRACE_NUMBER_H

#include "playtest/trace/input.h"

typedef struct trace_number {
    double value;
    char mark;      /* Its decimal mark: '.', ',' or 0. */
    bool ambiguous; /* The mark might be grouping thousands, as in 1,234. */
} trace_number;

/* Returns NULL, or what is wrong with the cell, as the end of a sentence. */
const char *trace_parse_number(trace_span cell, trace_number *number);

#endif
