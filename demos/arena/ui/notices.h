/* What the arena tells the designer, and what it must ask before work is lost. Needs no SDL. */
#ifndef ARENA_NOTICES_H
#define ARENA_NOTICES_H

#include <stdio.h>

#include "playtest/files.h"

/* ---- Notices ---- */

/* The latest notice. The window shows it for a few seconds, and the terminal keeps them all. */
typedef struct ui_notices {
    FILE *out, *err; /* The terminal's streams. Either may be NULL. */
    double clock;    /* Real seconds, which the owner adds to. They run on during a pause. */
    message_text latest;
    bool is_complaint;
    double given_at;
} ui_notices;

void notify(ui_notices *notices, const char *format, ...) LIKE_PRINTF(2);

/* Gives notice of something that went wrong. Returns false, so that a caller can fail in a line. */
bool complain(ui_notices *notices, const char *format, ...) LIKE_PRINTF(2);

/* Whether `interval` seconds have passed since the time in *last. If so, sets *last to now. */
bool is_due(const ui_notices *notices, double *last, double interval);

/* ---- Leaving with unsaved work ---- */

typedef enum leaving_reason {
    STAYING,
    LEAVING_TO_QUIT,
    LEAVING_TO_OPEN,  /* Another scene, or another recording. */
    LEAVING_TO_RELOAD /* The scene's file has changed on disk. */
} leaving_reason;

typedef enum ui_answer { ANSWER_SAVE, ANSWER_DISCARD, ANSWER_STAY } ui_answer;

typedef struct ui_leaving {
    leaving_reason reason; /* For any reason but STAYING, the window asks whether to save first. */
    file_path next;        /* The file to open, for LEAVING_TO_OPEN. */
    bool has_quit;
} ui_leaving;

/* ---- Wording ---- */

/* Puts a space for each line break or tab, and a question mark for any other control character.
 * Text from a script or a recording can then neither hide part of itself nor drive a terminal. */
message_text printable(const char *text);

message_text first_line(const char *text);           /* The result is printable too. */
short_text clock_text(double seconds, int decimals); /* "2:05.3", or "1:02:05.3". */

/* Adds an item to a list in words, with `separator` before it unless the list is empty. */
void append_item(short_text *list, const char *separator, const char *item);

#endif
