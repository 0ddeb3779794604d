/* Brings a trace's bytes to 8-bit text, from UTF-8, UTF-16 or a legacy code page. */
#include "playtest/trace/encoding.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "playtest/system.h"
#include "playtest/trace/cells.h"

static const struct {
    const char *signature, *what;
} foreign_formats[] = {
    {"PK\x03\x04", "a spreadsheet or a zip archive; export it as CSV"},
    {"\xD0\xCF\x11\xE0", "an Excel workbook; export it as CSV"},
    {"\x1F\x8B", "compressed with gzip; unpack it first"},
};

static bool starts_with(trace_span text, const char *prefix) {
    size_t size = strlen(prefix);
    return (size_t)(text.end - text.at) >= size && memcmp(text.at, prefix, size) == 0;
}

/* The encoding's name if it is UTF-16, or NULL. With no byte-order mark, the zero half of an
 * ASCII first character gives it away. */
static const char *utf16_name(trace_span text) {
    if (text.end - text.at < 2) return NULL;
    if (starts_with(text, "\xFF\xFE") || (text.at[0] != 0 && text.at[1] == 0)) return "UTF-16LE";
    if (starts_with(text, "\xFE\xFF") || (text.at[0] == 0 && text.at[1] != 0)) return "UTF-16BE";
    return NULL;
}

static bool decode_utf16(trace_input *input, const char *encoding, char **copy) {
    size_t size = (size_t)(input->rest.end - input->rest.at);
    if (size % 2 != 0) {
        trace_fail(input, 0, "starts as UTF-16 but ends in half a character; is it cut short?");
        return false;
    }
    *copy = malloc(size / 2 * 3); /* No unit takes more than three bytes of UTF-8. */
    bool big_endian = strcmp(encoding, "UTF-16BE") == 0;
    ptrdiff_t decoded = *copy ? utf8_from_utf16(input->rest.at, size, big_endian, *copy) : -1;
    if (decoded < 0) {
        trace_fail(input, 0, "cannot decode %s: %s", encoding, strerror(errno));
        return false;
    }
    input->rest = (trace_span){*copy, *copy + decoded};
    return true;
}

bool trace_decode(trace_input *input, char **copy) {
    for (size_t i = 0; i < sizeof foreign_formats / sizeof *foreign_formats; i++) {
        if (!starts_with(input->rest, foreign_formats[i].signature)) continue;
        trace_fail(input, 0, "this is %s", foreign_formats[i].what);
        return false;
    }
    const char *utf16 = utf16_name(input->rest);
    if (utf16 && !decode_utf16(input, utf16, copy)) return false;

    trace_span *text = &input->rest;
    while (trace_skip(text, "\xEF\xBB\xBF")) continue;
    if (text->at < text->end && text->end[-1] == '\x1A') text->end--; /* DOS's end of file. */
    if (memchr(text->at, 0, (size_t)(text->end - text->at))) {
        trace_fail(input, 0, "holds zero bytes, so it is not UTF-8 or UTF-16 text");
        return false;
    }
    return true;
}
