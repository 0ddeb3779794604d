/* Brings a trace's bytes to 8-bit text, from UTF-8, UTF-16 or a legacy code page. */
#include <stdlib.h>
#include <string.h>

#include "cli/trace_parts.h"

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

/* Which byte of each UTF-16 unit is the high one, or -1 for other text. With no byte-order mark,
 * the zero half of an ASCII first character gives it away. */
static int utf16_high_byte(trace_span text) {
    if (text.end - text.at < 2) return -1;
    if (starts_with(text, "\xFF\xFE") || (text.at[0] != 0 && text.at[1] == 0)) return 1;
    if (starts_with(text, "\xFE\xFF") || (text.at[0] == 0 && text.at[1] != 0)) return 0;
    return -1;
}

/* Surrogates are written singly: they can only be in text that the reader passes over. */
static char *put_utf8(char *out, unsigned unit) {
    if (unit < 0x80) {
        *out++ = (char)unit;
        return out;
    }
    if (unit < 0x800) {
        *out++ = (char)(0xC0 | unit >> 6);
    } else {
        *out++ = (char)(0xE0 | unit >> 12);
        *out++ = (char)(0x80 | (unit >> 6 & 0x3F));
    }
    *out++ = (char)(0x80 | (unit & 0x3F));
    return out;
}

static bool decode_utf16(trace_input *input, int high, char **copy) {
    const unsigned char *bytes = (const unsigned char *)input->rest.at;
    size_t size = (size_t)(input->rest.end - input->rest.at);
    if (size % 2 != 0) {
        trace_fail(input, 0, "starts as UTF-16 but ends in half a character; is it cut short?");
        return false;
    }
    char *out = *copy = calloc(size / 2 + 1, 3);
    if (!out) {
        trace_fail(input, 0, "out of memory");
        return false;
    }
    for (const unsigned char *unit = bytes; unit < bytes + size; unit += 2)
        out = put_utf8(out, (unsigned)unit[high] << 8 | unit[1 - high]);
    input->rest = (trace_span){*copy, out};
    return true;
}

bool trace_decode(trace_input *input, char **copy) {
    for (size_t i = 0; i < sizeof foreign_formats / sizeof *foreign_formats; i++) {
        if (!starts_with(input->rest, foreign_formats[i].signature)) continue;
        trace_fail(input, 0, "this is %s", foreign_formats[i].what);
        return false;
    }
    int high = utf16_high_byte(input->rest);
    if (high >= 0 && !decode_utf16(input, high, copy)) return false;

    trace_span *text = &input->rest;
    while (trace_skip(text, "\xEF\xBB\xBF")) continue;
    if (text->at < text->end && text->end[-1] == '\x1A') text->end--; /* DOS's end of file. */
    if (memchr(text->at, 0, (size_t)(text->end - text->at))) {
        trace_fail(input, 0, "holds zero bytes, so it is not UTF-8 or UTF-16 text");
        return false;
    }
    return true;
}
