/* A trace: recorded movement, kept as CSV with the columns t,x,y and perhaps z. */
#ifndef PLAYTEST_TRACE_TRACE_H
#define PLAYTEST_TRACE_TRACE_H

#include "aimkit.h"

/* A program that records a trace starts it with this line, then the header. */
#define TRACE_VERSION_LINE "# aimkit trace 1"

enum {
    TRACE_VERSION = 1,
    TRACE_MAX_MEGABYTES = 256,
    TRACE_MAX_LINES = 5000000 /* A day of play at 60 Hz, nearly. */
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

double trace_seconds(const trace *movement); /* From its first row to its last. */

/* Leaves it empty, so a second call is harmless. */
void trace_free(trace *movement);

#endif
