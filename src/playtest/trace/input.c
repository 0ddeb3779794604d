/* Words the trace reader's refusals. */
#include "playtest/trace/input.h"

#include <string.h>

enum { NAME_BYTES = 700 }; /* Leaves room for the cause after the longest of paths. */

bool trace_fail(const trace_input *input, size_t line, const char *format, ...) {
    Message cause;
    va_list arguments;
    va_start(arguments, format);
    vprint_to(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);

    char place[24] = "";
    if (line > 0) print_to(place, sizeof place, ":%zu", line);
    return fail(input->error, "%.*s%s: %s", NAME_BYTES, input->name, place, cause.text);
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
