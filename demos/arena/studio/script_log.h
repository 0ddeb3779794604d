/* Takes the live game's messages, for the terminal and the screen. */
#ifndef ARENA_SCRIPT_LOG_H
#define ARENA_SCRIPT_LOG_H

#include "preview_prints.h"
#include "warnings.h"

typedef struct ScriptLog {
    FILE *out, *err; /* Either may be NULL. */
    Warnings warnings;
    PreviewPrints previews;
    PathList reloaded; /* The behaviours that have been, since this was last emptied. */
} ScriptLog;

/* For a new game, whose messages these hooks bring here. Forgets the last game's. */
GameHooks script_log_start(ScriptLog *log);

#endif
