/* Takes a trace from a file or from memory through the reader's steps, within its limits. */
#include "playtest/trace/read.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "playtest/paths.h"
#include "playtest/system.h"
#include "playtest/trace/cells.h"
#include "playtest/trace/encoding.h"
#include "playtest/trace/rows.h"

static const size_t max_bytes = (size_t)TRACE_MAX_MEGABYTES << 20;

static bool check_size(const trace_input *input, size_t size) {
    if (size <= max_bytes) return true;
    return trace_fail(input, 0, "larger than the limit of %d MB; split it", TRACE_MAX_MEGABYTES);
}

/* Counting first refuses a long file before any number is parsed, and sizes the rows once. */
static bool allocate_rows(const trace_input *input, trace *out) {
    size_t lines = 0;
    for (trace_input scan = *input; scan.rest.at < scan.rest.end; trace_take_line(&scan)) {
        if (++lines <= TRACE_MAX_LINES) continue;
        return trace_fail(input, 0, "longer than the limit of %d lines; split it", TRACE_MAX_LINES);
    }
    if (lines == 0) return trace_fail(input, 0, "the file is empty");
    out->rows = calloc(lines, sizeof *out->rows);
    return out->rows || trace_fail(input, 0, "out of memory");
}

bool trace_parse(const char *name, const void *bytes, size_t size, trace *out, trace_error *error) {
    const char *text = size > 0 ? bytes : "";
    trace_input input = {name, error, {text, text + size}, 1};
    trace_header header;
    char *copy = NULL;
    *out = (trace){0};
    bool ok = check_size(&input, size) && trace_decode(&input, &copy) &&
              allocate_rows(&input, out) && trace_take_header(&input, &header) &&
              trace_take_rows(&input, &header, out);
    free(copy);
    if (!ok) trace_free(out);
    return ok;
}

/* Stops once it is over the limit. Leaves *bytes for the caller to free, even after a failure. */
static bool read_all(const trace_input *input, FILE *file, char **bytes, size_t *size) {
    for (size_t capacity = 1 << 16; *size <= max_bytes; capacity *= 2) {
        if (capacity > max_bytes) capacity = max_bytes + 1;
        char *grown = realloc(*bytes, capacity);
        if (!grown) return trace_fail(input, 0, "out of memory");
        *bytes = grown;
        *size += fread(grown + *size, 1, capacity - *size, file);
        if (ferror(file)) return trace_fail(input, 0, "cannot read it: %s", strerror(errno));
        if (*size < capacity) break;
    }
    return true;
}

bool trace_read(const char *path, trace *out, trace_error *error) {
    trace_input input = {.name = path, .error = error};
    *out = (trace){0};
    FILE *file = file_open(path);
    if (!file) return trace_fail(&input, 0, "cannot open it: %s", strerror(errno));
    char *bytes = NULL;
    size_t size = 0;
    bool ok = read_all(&input, file, &bytes, &size) && trace_parse(path, bytes, size, out, error);
    free(bytes);
    (void)fclose(file);
    if (!ok && path_ends(path, ".lua.txt"))
        return trace_fail(&input, 0, "to use it as a script, take the .txt off its name");
    return ok;
}
