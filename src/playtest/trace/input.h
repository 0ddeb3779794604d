/* The text that the trace reader is working through, and its refusals. */
#ifndef PLAYTEST_TRACE_INPUT_H
#define PLAYTEST_TRACE_INPUT_H

#include "playtest/message.h"

typedef struct trace_span {
    const char *at, *end;
} trace_span;

typedef struct trace_input {
    const char *name;
    Message *error;
    trace_span rest; /* What is still to be read. */
    size_t line;     /* Of rest.at, from 1. */
} trace_input;

/* Fills in the error, with no line number if `line` is 0, and returns false. */
bool trace_fail(const trace_input *input, size_t line, const char *format, ...) LIKE_PRINTF(3);

/* The start of a cell, made safe to show on a terminal. */
typedef struct trace_excerpt {
    char text[48];
} trace_excerpt;
trace_excerpt trace_excerpt_of(trace_span cell);

#endif
