/* Reads a trace: recorded movement, as CSV with the columns t,x,y and perhaps z. */
#ifndef CLI_TRACE_H
#define CLI_TRACE_H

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

typedef struct trace_error {
    char text[1024]; /* "file:line: cause", or "file: cause". */
} trace_error;

/* Each returns false, with an empty trace and the error filled in, for a file that it refuses.
 * Neither depends on the locale. `name` stands for the path in messages. */
bool trace_read(const char *path, trace *out, trace_error *error);
bool trace_parse(const char *name, const void *bytes, size_t size, trace *out, trace_error *error);

/* Leaves it empty, so a second call is harmless. */
void trace_free(trace *recording);

#endif
