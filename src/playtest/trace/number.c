/* Reads one number of a trace, with a decimal point or a decimal comma. */
#include "playtest/trace/number.h"

#include <stdio.h>
#include <stdlib.h>

#include "aimkit.h"
#include "playtest/trace/cells.h"

enum {
    MAX_CHARACTERS = 400, /* More than printf's %f gives for any double. */
    MAX_EXPONENT = 99999  /* Far past overflow, and far short of an int's. */
};

static bool at_digit(trace_span text) {
    return text.at < text.end && *text.at >= '0' && *text.at <= '9';
}

static bool at_mark(trace_span text) {
    return text.at < text.end && (*text.at == '.' || *text.at == ',');
}

/* Returns true for a minus, which word processors set as U+2212. */
static bool take_sign(trace_span *text) {
    if (trace_skip(text, "+")) return false;
    return trace_skip(text, "-") || trace_skip(text, "\xE2\x88\x92");
}

static int take_digits(trace_span *text, char *out) {
    int count = 0;
    while (at_digit(*text)) out[count++] = *text->at++;
    return count;
}

/* Takes the rest of a whole part such as 1,234.5 or 1 234, and returns how many digits that was.
 * A lone "1,234" or "1.234" is left alone, to be read as decimals. */
static int take_thousands(trace_span *text, char *out) {
    static const char *const separators[] = {",", ".", " ", "'", "\xC2\xA0", "\xE2\x80\xAF"};
    for (size_t i = 0; i < sizeof separators / sizeof *separators; i++) {
        trace_span taken = *text, next = *text;
        int count = 0;
        while (trace_skip(&next, separators[i]) && take_digits(&next, out + count) == 3) {
            count += 3;
            taken = next;
        }
        if (count == 0) continue;
        if (at_mark(*text) && !at_mark(taken)) return 0;
        if (at_mark(taken) && *taken.at == *text->at) return 0;
        *text = taken;
        return count;
    }
    return 0;
}

static bool take_exponent(trace_span *text, int *exponent) {
    if (!trace_skip(text, "e")) return true;
    bool negative = take_sign(text);
    if (!at_digit(*text)) return false;
    for (; at_digit(*text); text->at++)
        if (*exponent < MAX_EXPONENT) *exponent = *exponent * 10 + (*text->at - '0');
    if (negative) *exponent = -*exponent;
    return true;
}

/* strtod gets "12345e-2" for "123.45": with no decimal mark, the locale cannot matter. */
const char *trace_parse_number(trace_span cell, trace_number *number) {
    if (cell.end - cell.at > MAX_CHARACTERS) return "is too long for a number";
    char digits[MAX_CHARACTERS + 16];
    *number = (trace_number){0};

    bool negative = take_sign(&cell);
    int whole = take_digits(&cell, digits);
    if (whole >= 1 && whole <= 3) whole += take_thousands(&cell, digits + whole);
    if (at_mark(cell)) number->mark = *cell.at++;
    int fraction = take_digits(&cell, digits + whole);
    if (whole + fraction == 0) return "is not a number";
    if (at_mark(cell)) return "has more than one decimal mark";
    number->ambiguous =
        cell.at == cell.end && fraction == 3 && whole >= 1 && whole <= 3 && digits[0] != '0';

    int exponent = 0;
    if (!take_exponent(&cell, &exponent) || cell.at < cell.end) return "is not a number";
    (void)snprintf(digits + whole + fraction, 16, "e%d", exponent - fraction);
    double size = strtod(digits, NULL);
    number->value = negative ? -size : size;
    return size <= AIM_HUGE ? NULL : "is beyond 1e50";
}
