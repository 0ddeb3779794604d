/* Gathers a frame's prints, and passes on one frame in many. */
#include "preview_prints.h"

#include <string.h>

#include "playtest/message.h"

#define INTERVAL 1. /* Seconds: time to read a line before it moves. */
#define MARK "preview: "

void preview_prints_begin(PreviewPrints *prints) {
    prints->open = true;
    prints->frame = (PrintedLines){0};
}

void preview_prints_add(PreviewPrints *prints, const char *text) {
    PrintedLines *frame = &prints->frame;
    char line[sizeof frame->text];
    int longest = (int)(sizeof line - sizeof(MARK "\n"));
    print_to(line, sizeof line, MARK "%.*s\n", longest, text);
    if (strstr(frame->text, line)) return; /* Turrets on one script often say the same. */

    size_t used = strlen(frame->text), length = strlen(line);
    bool fits = used + length < sizeof frame->text;
    if (fits) memcpy(frame->text + used, line, length + 1);
    if (!fits || strlen(text) > (size_t)longest) frame->cut = true;
}

void preview_prints_end(PreviewPrints *prints, double clock, FILE *out) {
    prints->open = false;
    if (prints->frame.text[0]) prints->waiting = prints->frame;
    if (clock < prints->next_at || strcmp(prints->waiting.text, prints->shown.text) == 0) return;
    prints->shown = prints->waiting;
    prints->next_at = clock + INTERVAL;
    if (out)
        fprintf(out, "%s%s", prints->shown.text,
                prints->shown.cut ? MARK "(more is left out)\n" : "");
}
