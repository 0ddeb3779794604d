/* Writes a user's text into another format so that it stays text. */
#include "cli/escape.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { REPLACEMENT = 0xFFFD };

typedef struct character {
    unsigned code;
    const char *bytes;
    size_t size;
} character;

static const character replacement = {REPLACEMENT, "\xEF\xBF\xBD", 3};

/* Takes the next character off the text. Where the text is not well-formed UTF-8, it takes a single
 * byte and gives U+FFFD. */
static character take(const char **text) {
    /* The lowest code that needs each number of bytes. A longer form of a lower code is invalid. */
    static const unsigned least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)*text;
    character c = {bytes[0], (*text)++, 1};
    if (c.code < 0x80) return c;
    if (c.code < 0xC0 || c.code > 0xF4) return replacement;
    c.size = c.code < 0xE0 ? 2 : c.code < 0xF0 ? 3 : 4;
    c.code &= 0x7FU >> c.size;
    for (size_t i = 1; i < c.size; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return replacement;
        c.code = c.code << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = c.code >= 0xD800 && c.code <= 0xDFFF;
    if (c.code < least_code[c.size] || c.code > 0x10FFFF || surrogate) return replacement;
    *text += c.size - 1;
    return c;
}

static void put(FILE *out, character c) {
    fwrite(c.bytes, 1, c.size, out);
}

/* Replaces control codes, which a terminal would obey, and U+FFFE and U+FFFF, which XML forbids. */
static character printable(character c) {
    bool control = c.code < ' ' || (c.code >= 0x7F && c.code < 0xA0);
    return control || c.code == 0xFFFE || c.code == 0xFFFF ? replacement : c;
}

void escape_xml(FILE *out, const char *text) {
    while (*text) {
        character c = printable(take(&text));
        if (c.code == '<' || c.code == '>' || c.code == '&') {
            fprintf(out, "&#%u;", c.code);
        } else {
            put(out, c);
        }
    }
}

/* A spreadsheet takes a cell that starts with = + - or @ as a formula, even in quotes. */
void escape_csv(FILE *out, const char *text) {
    bool quoted = strpbrk(text, ",;\"") != NULL;
    char first = text[strspn(text, " ")];
    if (quoted) fputc('"', out);
    if (first && strchr("=+-@", first)) fputc('\'', out);
    while (*text) {
        character c = printable(take(&text));
        if (c.code == '"') fputc('"', out);
        put(out, c);
    }
    if (quoted) fputc('"', out);
}

void escape_terminal(FILE *out, const char *text) {
    while (*text) put(out, printable(take(&text)));
}

void escape_lines(FILE *out, const char *text) {
    while (*text) {
        character c = take(&text);
        put(out, c.code == '\n' || c.code == '\t' ? c : printable(c));
    }
    fputc('\n', out);
}

char *escape_invalid_utf8(const char *text) {
    char *copy = calloc(strlen(text) + 1, replacement.size), *end = copy;
    while (copy && *text) {
        character c = take(&text);
        memcpy(end, c.bytes, c.size);
        end += c.size;
    }
    return copy;
}

size_t escape_length(const char *text) {
    size_t length = 0;
    for (; *text; length++) take(&text);
    return length;
}
