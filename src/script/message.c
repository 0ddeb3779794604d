/* Words an error as "file:line: what", with a traceback of the designer's frames. Nothing here runs
 * a script's code or allocates. */
#include <stdio.h>
#include <string.h>

#include "script/guard.h"

enum { DEEPEST_LEVEL = 100, MOST_FRAMES = 10, LONGEST_WHAT = 600 };

/* Finds the next frame, from *level on, that runs a designer's file. */
static bool next_frame(lua_State *L, int *level, lua_Debug *frame) {
    while (*level < DEEPEST_LEVEL && lua_getstack(L, (*level)++, frame)) {
        lua_getinfo(L, "Sl", frame);
        if (frame->source[0] == '@' && frame->currentline > 0) return true;
    }
    return false;
}

void ak_describe_at(ak_script *script, const char *path, int line, const char *what) {
    ak_message_begin(&script->message, AIM_LOG_ERROR, path, line);
    script->message.behaviour = script->handle;
    ak_message_add(&script->message, "%.*s", LONGEST_WHAT, what);
    if (!strstr(what, "nil")) return;
    if (script->hint) {
        ak_message_add(&script->message, " (%s)", script->hint);
    } else if (script->missing_advice && (!strchr(what, '\'') || strstr(what, script->missing))) {
        ak_message_add(&script->message, " ('%s' %s)", script->missing, script->missing_advice);
    }
}

void ak_note_missing(ak_script *script, const char *name, const char *advice) {
    if (strlen(name) >= sizeof script->missing) return;
    memcpy(script->missing, name, strlen(name) + 1);
    script->missing_advice = advice;
}

/* The innermost frame is left out if the message has already named it. */
static void append_traceback(lua_State *L, bool skip_first) {
    ak_script *script = ak_script_of(L);
    lua_Debug frame;
    for (int level = 0, count = 0; count <= MOST_FRAMES && next_frame(L, &level, &frame); count++) {
        if (count == 0 && skip_first) continue;
        if (count == MOST_FRAMES) {
            ak_message_add(&script->message, "\n  ...");
            return;
        }
        ak_message_add(&script->message, "\n  from %s:%d", frame.source + 1, frame.currentline);
    }
}

void ak_describe_here(lua_State *L, const char *what) {
    ak_script *script = ak_script_of(L);
    lua_Debug frame;
    int level = 0;
    if (next_frame(L, &level, &frame)) {
        ak_describe_at(script, frame.source + 1, frame.currentline, what);
        append_traceback(L, true);
    } else {
        ak_describe_at(script, script->name, script->call ? script->aim_line : 1, what);
    }
}

bool ak_skip_place(const char **message, const char *path, int *line) {
    const size_t kept = LUA_IDSIZE - sizeof "..."; /* of a path that Lua finds too long */
    const char *at = *message;
    size_t length = strlen(path);
    if (length >= LUA_IDSIZE && strncmp(at, "...", 3) == 0) {
        at += 3;
        path += length - kept;
        length = kept;
    }
    if (strncmp(at, path, length) != 0 || at[length] != ':') return false;
    at += length + 1;
    size_t digits = strspn(at, "0123456789");
    if (digits == 0 || digits > 8 || at[digits] != ':') return false;
    for (*line = 0; *at != ':'; at++) *line = *line * 10 + (*at - '0');
    *message = at + 1 + (at[1] == ' ');
    return true;
}

static void describe_text(lua_State *L, const char *what) {
    ak_script *script = ak_script_of(L);
    lua_Debug frame;
    int line = 0;
    if (strcmp(what, script->message.text) == 0) { /* It came from ak_raise_at. */
        append_traceback(L, false);
        return;
    }
    ak_skip_place(&what, AK_HELPER_NAME, &line);
    for (int level = 0, count = 0; next_frame(L, &level, &frame); count++) {
        if (!ak_skip_place(&what, frame.source + 1, &line)) continue;
        ak_describe_at(script, frame.source + 1, line, what);
        append_traceback(L, count == 0 && line == frame.currentline);
        return;
    }
    ak_describe_here(L, what);
}

int ak_message_handler(lua_State *L) {
    if (ak_script_of(L)->meter.breach) return 1;
    if (lua_type(L, 1) == LUA_TSTRING) {
        describe_text(L, lua_tostring(L, 1));
        return 1;
    }
    char what[80];
    if (lua_type(L, 1) == LUA_TNUMBER) {
        snprintf(what, sizeof what, "error %.14g", lua_tonumber(L, 1));
    } else {
        snprintf(what, sizeof what, "error() was given a %s value, not a message",
                 luaL_typename(L, 1));
    }
    ak_describe_here(L, what);
    return 1;
}

int ak_raise_at(lua_State *L, const char *path, int line, const char *what) {
    ak_script *script = ak_script_of(L);
    ak_describe_at(script, path, line, what);
    lua_pushstring(L, script->message.text);
    return lua_error(L);
}

void ak_report(ak_script *script, bool from_load) {
    if (!from_load && script->meter.breach) {
        static const char note[] = "; suspended until the next save";
        char *end = script->message.text + strcspn(script->message.text, "\n");
        if (strlen(script->message.text) + sizeof note <= sizeof script->message.text) {
            memmove(end + sizeof note - 1, end, strlen(end) + 1);
            memcpy(end, note, sizeof note - 1);
        }
        script->suspended = script->meter.breach;
    }
    /* The designer is working on the newest save, so its fault outranks the old version's. */
    if (from_load || !script->load_failed) script->error = script->message;
    ak_host_log_once(script->host, &script->logged, &script->message,
                     ak_message_gist(&script->message));
}

void ak_log_print(lua_State *L, const char *text) {
    ak_script *script = ak_script_of(L);
    aim_message message = {AIM_LOG_PRINT, text, script->name, 0, text, script->handle};
    lua_Debug frame;
    int level = 0;
    if (next_frame(L, &level, &frame)) {
        message.file = frame.source + 1;
        message.line = frame.currentline;
    }
    ak_host_log(script->host, message);
}
