/* A trace is recorded movement, kept as CSV with the columns t,x,y and perhaps z. */
#ifndef PLAYTEST_TRACE_H
#define PLAYTEST_TRACE_H

#include "playtest/containers.h"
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

/* How to read a file that a game exported in its own way. All zeroes is a plain trace. */
typedef struct trace_format {
    const char *columns; /* The names of the time, the ground axes and any height, with commas. */
    const char *by;      /* The name of a column, each of whose values has a trace of its own. */
    double per_second;   /* Units of the time column in a second, or 0 if that was not given. */
} trace_format;

typedef struct trace_part {
    trace movement;
    char value[48]; /* Its value in the `by` column, cut short if it is long; or "". */
} trace_part;

/* The traces in one file, in order of their first rows. There is at least one. */
typedef struct trace_file {
    LIST(trace_part);
    message_text time_doubt, axis_doubt; /* Warnings that the file may be misread, or "". */
} trace_file;

/* As trace_read. Free the file whether or not it was read. */
bool trace_file_read(const char *path, trace_format format, trace_file *out, message_text *why);
void trace_file_free(trace_file *file);

/* The time from the first row to the last. */
double trace_seconds(const trace *movement);

/* Leaves the trace empty, so a second call is harmless. */
void trace_free(trace *movement);

#endif
