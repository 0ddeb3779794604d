/* Keeps the latest notice for the window, copies each notice to the terminal, and makes text safe
 * to show. */
#include "ui/notices.h"

#include <math.h>
#include <string.h>

/* ---- Notices ---- */

static void post(ui_notices *notices, bool is_complaint, const char *format, va_list arguments) {
    message_text said;
    vprint_to(said.text, sizeof said.text, format, arguments);
    notices->latest = printable(said.text);
    notices->is_complaint = is_complaint;
    notices->given_at = notices->clock;
    FILE *stream = is_complaint ? notices->err : notices->out;
    if (stream) fprintf(stream, "%s%s\n", is_complaint ? "arena: " : "", notices->latest.text);
}

void notify(ui_notices *notices, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    post(notices, false, format, arguments);
    va_end(arguments);
}

bool complain(ui_notices *notices, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    post(notices, true, format, arguments);
    va_end(arguments);
    return false;
}

bool is_due(const ui_notices *notices, double *last, double interval) {
    if (notices->clock - *last < interval) return false;
    *last = notices->clock;
    return true;
}

/* ---- Wording ---- */

message_text printable(const char *text) {
    message_text out;
    print_to(out.text, sizeof out.text, "%s", text);
    for (unsigned char *c = (unsigned char *)out.text; *c; c++) {
        if (*c < ' ' || *c == 0x7F) *c = strchr("\n\r\t", *c) ? ' ' : '?';
        /* U+0080 to U+009F are control characters too, and take two bytes in UTF-8. */
        if (c[0] == 0xC2 && c[1] >= 0x80 && c[1] < 0xA0) c[0] = c[1] = '?';
    }
    return out;
}

message_text first_line(const char *text) {
    message_text out = printable(text);
    size_t end = strcspn(text, "\n");
    if (end < sizeof out.text) out.text[end] = '\0';
    return out;
}

short_text clock_text(double seconds, int decimals) {
    double parts = pow(10, decimals), rounded = floor(seconds * parts + 1e-6) / parts;
    double hours = floor(rounded / 3600), minutes = floor(fmod(rounded, 3600) / 60);
    int width = decimals > 0 ? 3 + decimals : 2;
    if (hours > 0)
        return formatted("%g:%02.0f:%0*.*f", hours, minutes, width, decimals, fmod(rounded, 60));
    return formatted("%.0f:%0*.*f", minutes, width, decimals, fmod(rounded, 60));
}

void append_item(short_text *list, const char *separator, const char *item) {
    *list = formatted("%s%s%s", list->text, list->text[0] ? separator : "", item);
}
