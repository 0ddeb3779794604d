/* Reads the source around an error. */
#include "fault.h"

#include <string.h>

#include "playtest/bom.h"

static void copy_line(char *to, const char *from) {
    size_t length = 0;
    for (; *from && *from != '\r' && *from != '\n' && length + 2 < FAULT_COLUMNS; from++) {
        if (*from == '\t') to[length++] = ' ';
        to[length++] = (char)(*from == '\t' ? ' ' : *from);
    }
    to[length] = '\0';
}

static void read_lines(Fault *fault, const char *path) {
    Bytes source = file_read(path);
    const char *text = source.data ? source.data + bytes_bom(source) : NULL;
    fault->first_line = fault->line > 1 ? fault->line - 1 : 1;
    for (int line = 1; text && fault->line_count < FAULT_LINES; line++) {
        if (line >= fault->first_line) copy_line(fault->lines[fault->line_count++], text);
        text = strchr(text, '\n');
        if (text) text++;
    }
    bytes_free(&source);
}

Message headline(const char *file, int line, const char *what) {
    Message message;
    int length = (int)strcspn(what, "\n");
    /* A file that is missing keeps its folder, which may be the mistake. */
    const char *name = file && path_exists(file) ? path_name(file) : file;
    if (!name)
        fail(&message, "%.*s", length, what);
    else if (line > 0)
        fail(&message, "%s:%d: %.*s", name, line, length, what);
    else
        fail(&message, "%s: %.*s", name, length, what);
    return message;
}

Fault fault_at(const char *file, int line, const char *what) {
    if (!what || !*what) return (Fault){0};
    Fault fault = {.what = headline(file, line, what), .line = line};
    if (file && line > 0) read_lines(&fault, file);
    return fault;
}
