/* Picks the file and line out of an error, and reads the source there. */
#include "fault.h"

#include <stdlib.h>
#include <string.h>

/* The colon that starts ":12:" in this text, or NULL. */
static const char *find_line_number(const char *text) {
    for (const char *colon = strchr(text, ':'); colon; colon = strchr(colon + 1, ':')) {
        size_t digits = strspn(colon + 1, "0123456789");
        if (digits > 0 && digits < 9 && colon[digits + 1] == ':') return colon;
    }
    return NULL;
}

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

Fault fault_from(const char *error, const char *path) {
    Fault fault = {0};
    Path headline = path_of("%.*s", (int)strcspn(error, "\n"), error);
    const char *colon = find_line_number(headline.text);
    if (!colon) {
        bool names_file = strncmp(headline.text, path, strlen(path)) == 0 && path_exists(path);
        fail(&fault.what, "%s", headline.text + (names_file ? path_name(path) - path : 0));
        return fault;
    }

    Path named = path_of("%.*s", (int)(colon - headline.text), headline.text);
    const char *name = path_name(named.text);
    fail(&fault.what, "%s%s", name, colon);
    fault.line = (int)strtol(colon + 1, NULL, 10);
    /* Lua cuts the front off a long path. */
    Path beside = path_of("%s/%s", path_folder(path).text, name);
    read_lines(&fault, path_exists(named.text) ? named.text : beside.text);
    return fault;
}
