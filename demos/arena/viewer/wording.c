/* How the viewer writes times, and text that came from a recording. */
#include "wording.h"

#include <math.h>
#include <string.h>

ClockText clock_text(double seconds, int decimals) {
    ClockText out;
    double parts = pow(10, decimals), rounded = floor(seconds * parts + 1e-6) / parts;
    double hours = floor(rounded / 3600), minutes = floor(fmod(rounded, 3600) / 60);
    int width = decimals > 0 ? 3 + decimals : 2;
    if (hours > 0)
        print_to(out.text, sizeof out.text, "%g:%02.0f:%0*.*f", hours, minutes, width, decimals,
                 fmod(rounded, 60));
    else
        print_to(out.text, sizeof out.text, "%.0f:%0*.*f", minutes, width, decimals,
                 fmod(rounded, 60));
    return out;
}

Message printable(const char *text) {
    Message out;
    print_to(out.text, sizeof out.text, "%s", text);
    for (unsigned char *c = (unsigned char *)out.text; *c; c++) {
        if (*c < ' ' || *c == 0x7F) *c = strchr("\n\r\t", *c) ? ' ' : '?';
        if (c[0] == 0xC2 && c[1] >= 0x80 && c[1] < 0xA0) c[0] = c[1] = '?'; /* U+0080 to U+009F. */
    }
    return out;
}

Message first_line(const char *text) {
    Message out = printable(text);
    size_t end = strcspn(text, "\n");
    if (end < sizeof out.text) out.text[end] = '\0';
    return out;
}
