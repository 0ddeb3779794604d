/* Words the trace reader's refusals. */
#include "playtest/trace/input.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { NAME_BYTES = 700 }; /* Leaves room for the cause after the longest of paths. */

void trace_fail(const trace_input *input, size_t line, const char *format, ...) {
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    char place[24] = "";
    if (line > 0) (void)snprintf(place, sizeof place, ":%zu", line);
    (void)snprintf(input->error->text, sizeof input->error->text, "%.*s%s: %s", NAME_BYTES,
                   input->name, place, cause);
}

trace_excerpt trace_excerpt_of(trace_span cell) {
    trace_excerpt excerpt = {{0}};
    size_t size = 0;
    for (; cell.at < cell.end && size < sizeof excerpt.text - sizeof "..."; cell.at++) {
        bool printable = *cell.at >= ' ' && *cell.at <= '~';
        excerpt.text[size++] = (char)(printable ? *cell.at : '?');
    }
    if (cell.at < cell.end) memcpy(excerpt.text + size, "...", sizeof "...");
    return excerpt;
}
