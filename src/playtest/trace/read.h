/* Reads a trace from a file or from memory. */
#ifndef PLAYTEST_TRACE_READ_H
#define PLAYTEST_TRACE_READ_H

#include "playtest/message.h"
#include "playtest/trace/trace.h"

typedef Message trace_error; /* "file:line: cause", or "file: cause". */

/* Each returns false, with an empty trace and the error filled in, for a file that it refuses.
 * Neither depends on the locale. `name` stands for the path in messages. */
bool trace_read(const char *path, trace *out, trace_error *error);
bool trace_parse(const char *name, const void *bytes, size_t size, trace *out, trace_error *error);

#endif
