/* Words and logs one behaviour's errors, warnings and prints. */
#ifndef AK_RELOAD_DIAGNOSTICS_H
#define AK_RELOAD_DIAGNOSTICS_H

#include <lauxlib.h>
#include <lua.h>

#include "aim/numbers.h"
#include "script/host.h"
#include "script/lua_version.h"

typedef struct ak_diagnostics {
    ak_host *host;
    aim_behaviour behaviour;
    const char *path;
    int fallback_line; /* For an error that has no line of its own. */

    char hint[4 * AK_NAME_SIZE]; /* Set when `self` is asked for a name that is nearly a param's. */
    char missing[AK_NAME_SIZE];  /* The last name that gave nil, and advice if that is fatal. */
    const char *missing_advice;

    ak_logged errors, warnings;
    bool has_error;    /* To show the host, until the next good reload. */
    ak_message *error; /* NULL until the first, or if there was no memory for it. */
} ak_diagnostics;

typedef struct ak_place {
    const char *path;
    int line;
} ak_place;

/* The designer's innermost frame. */
ak_place ak_place_here(const ak_diagnostics *diagnostics, lua_State *L);
lua_Integer ak_place_key(ak_place place);

/* These set the fault: at a given line, at the innermost frame, or from the error on the stack. */
void ak_describe_at(ak_diagnostics *diagnostics, const char *path, int line, const char *what);
void ak_describe_here(ak_diagnostics *diagnostics, lua_State *L, const char *what);
void ak_describe_error(ak_diagnostics *diagnostics, lua_State *L);

/* Adds to the end of the fault's first line. */
void ak_extend_fault(ak_diagnostics *diagnostics, const char *note);
void ak_log_fault(ak_diagnostics *diagnostics);

/* Makes the fault the error that the host is shown. */
void ak_keep_fault(ak_diagnostics *diagnostics);
aim_message ak_kept_error(const ak_diagnostics *diagnostics);

/* Notes that a name gave nil, with advice to add to an error that names it. */
void ak_note_missing(ak_diagnostics *diagnostics, const char *name, const char *advice);

/* Raises an error about a place that is not on the stack. */
int ak_raise_at(ak_diagnostics *diagnostics, lua_State *L, const char *path, int line,
                const char *what);

/* If `message` starts with Lua's short form of the path and a line, reads past them. */
bool ak_skip_place(const char **message, const char *path, int *line);

/* Logs a warning once for each version and place, or for each `topic` unless that is NULL. */
void ak_warn(ak_diagnostics *diagnostics, lua_State *L, ak_place place, const char *topic,
             const char *what);
void ak_log_print(ak_diagnostics *diagnostics, lua_State *L, const char *text);
void ak_log_reload(ak_diagnostics *diagnostics);

#endif
