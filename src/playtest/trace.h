/* A trace is recorded movement, kept as CSV with the columns t,x,y and perhaps z. */
#ifndef PLAYTEST_TRACE_H
#define PLAYTEST_TRACE_H

#include "aimkit.h"
#include "playtest/text.h"

/* A program that records a trace starts it with this line, then the header. */
#define TRACE_VERSION_LINE "# aimkit trace 1"

enum {
    TRACE_VERSION = 1,
    TRACE_MAX_MEGABYTES = 256,
    TRACE_MAX_LINES = 5000000 /* This is nearly a day of play at 60 Hz. */
};

typedef struct trace_row {
    double time;
    aim_vec3 position;
} trace_row;

/* There are two rows or more, times strictly increase, and no number is beyond AIM_HUGE. */
typedef struct trace {
    trace_row *rows;
    size_t count;
} trace;

/* These two read a trace from a file and from memory, and do not depend on the locale. When they
 * refuse the text, the trace is left empty and the message is "file:line: cause" or "file: cause".
 * `name` stands for the file in that message. */
bool trace_read(const char *path, trace *out, message_text *why);
bool trace_parse(const char *name, const void *bytes, size_t size, trace *out, message_text *why);

/* The time from the first row to the last. */
double trace_seconds(const trace *movement);

/* Leaves the trace empty, so a second call is harmless. */
void trace_free(trace *movement);

#endif
