/* Brings a trace's bytes to 8-bit text. Only UTF-16 that has a byte-order mark is converted: the
 * reader needs little but ASCII, which UTF-8 and the Windows code pages share. */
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

static bool decode_utf16(trace_input *input, bool big_endian, char **copy) {
    size_t size = (size_t)(input->rest.end - input->rest.at);
    if (size % 2 != 0)
        return trace_fail(input, 0,
                          "starts as UTF-16 but ends in half a character; is it cut short?");
    *copy = malloc(size / 2 * 3); /* No unit takes more than three bytes of UTF-8. */
    ptrdiff_t decoded = *copy ? utf8_from_utf16(input->rest.at, size, big_endian, *copy) : -1;
    if (decoded < 0)
        return trace_fail(input, 0, "cannot decode its UTF-16: %s; save it as UTF-8",
                          strerror(errno));
    input->rest = (trace_span){*copy, *copy + decoded};
    return true;
}

bool trace_decode(trace_input *input, char **copy) {
    trace_span *text = &input->rest;
    for (size_t i = 0; i < sizeof foreign_formats / sizeof *foreign_formats; i++)
        if (starts_with(*text, foreign_formats[i].signature))
            return trace_fail(input, 0, "this is %s", foreign_formats[i].what);
    bool big_endian = starts_with(*text, "\xFE\xFF");
    if ((big_endian || starts_with(*text, "\xFF\xFE")) && !decode_utf16(input, big_endian, copy))
        return false;

    while (trace_skip(text, "\xEF\xBB\xBF")) continue;
    if (text->at < text->end && text->end[-1] == '\x1A') text->end--; /* DOS's end of file. */
    return !memchr(text->at, 0, (size_t)(text->end - text->at)) ||
           trace_fail(input, 0,
                      "holds zero bytes, as does UTF-16 with no byte-order mark, or a binary file; "
                      "save it as UTF-8");
}
