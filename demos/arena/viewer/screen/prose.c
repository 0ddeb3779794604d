/* Wraps text without ever cutting it short. */
#include "prose.h"

#include <string.h>

#include "viewer/wording.h"

#define LINE_HEIGHT 17.
enum { LONGEST_LINE = 300 }; /* Bytes. text_draw takes somewhat more. */

static int whole_characters(const char *text, int size) {
    int end = size;
    while (end > 0 && (text[end] & 0xC0) == 0x80) end--;
    return end > 0 ? end : size;
}

/* How many bytes go on one line: at least one, and up to a space or a slash if there is one. */
static int line_size(Ui *ui, Style style, double width, const char *text) {
    int all = (int)strlen(text), fits = 1, too_many = (all < LONGEST_LINE ? all : LONGEST_LINE) + 1;
    while (fits + 1 < too_many) {
        int middle = (fits + too_many) / 2;
        Path line = path_of("%.*s", whole_characters(text, middle), text);
        *(text_width(ui->text, style, line.text) <= width ? &fits : &too_many) = middle;
    }
    for (int end = fits; fits < all && end > fits / 2; end--)
        if (strchr(" /\\", text[end - 1])) return end;
    return whole_characters(text, fits);
}

double prose_draw(Ui *ui, Rect box, Style style, Colour colour, const char *text) {
    Message plain = printable(text);
    double top = box.y;
    for (const char *rest = plain.text; *rest;) {
        int size = line_size(ui, style, box.w, rest);
        Rect row = cut_top(&box, LINE_HEIGHT);
        if (colour.alpha > 0) ui_label(ui, row, style, LEFT, colour, "%.*s", size, rest);
        rest += size;
    }
    return box.y - top;
}

void prose_add(Ui *ui, Rect *room, Style style, Colour colour, const char *format, ...) {
    Message text;
    va_list values;
    va_start(values, format);
    vprint_to(text.text, sizeof text.text, format, values);
    va_end(values);
    cut_top(room, prose_draw(ui, *room, style, colour, text.text) + 3);
}
