/* Words an error as "file:line: what", with a traceback of the designer's frames. Nothing here runs
 * a script's code or allocates in Lua. */
#include "script/reload/diagnostics.h"

#include <stdio.h>
#include <string.h>

#include "math/random.h"

enum { DEEPEST_LEVEL = 100, MOST_FRAMES = 10, LONGEST_WHAT = 600 };

/* Finds the next frame, from *level on, that runs a designer's file. */
static bool next_frame(lua_State *L, int *level, lua_Debug *frame) {
    while (*level < DEEPEST_LEVEL && lua_getstack(L, (*level)++, frame)) {
        lua_getinfo(L, "Sl", frame);
        if (frame->source[0] == '@' && frame->currentline > 0) return true;
    }
    return false;
}

void ak_describe_at(ak_diagnostics *diagnostics, const char *path, int line, const char *what) {
    ak_message_begin(&diagnostics->host->fault, AIM_LOG_ERROR, path, line);
    diagnostics->host->fault.behaviour = diagnostics->behaviour;
    ak_message_add(&diagnostics->host->fault, "%.*s", LONGEST_WHAT, what);
    if (!strstr(what, "nil")) return;
    if (diagnostics->hint[0]) {
        ak_message_add(&diagnostics->host->fault, " (%s)", diagnostics->hint);
    } else if (diagnostics->missing_advice &&
               (!strchr(what, '\'') || strstr(what, diagnostics->missing))) {
        ak_message_add(&diagnostics->host->fault, " ('%s' %s)", diagnostics->missing,
                       diagnostics->missing_advice);
    }
}

void ak_note_missing(ak_diagnostics *diagnostics, const char *name, const char *advice) {
    if (strlen(name) >= sizeof diagnostics->missing) return;
    memcpy(diagnostics->missing, name, strlen(name) + 1);
    diagnostics->missing_advice = advice;
}

static bool is_place_of(const ak_message *message, const lua_Debug *frame) {
    return frame->currentline == message->line && strcmp(frame->source + 1, message->file) == 0;
}

/* The innermost frames are left out while they are at the place that the message has named. */
static void append_traceback(ak_message *message, lua_State *L) {
    lua_Debug frame;
    bool named = true;
    for (int level = 0, count = 0; count <= MOST_FRAMES && next_frame(L, &level, &frame); count++) {
        named = named && is_place_of(message, &frame);
        if (named) continue;
        if (count == MOST_FRAMES) {
            ak_message_add(message, "\n  ...");
            return;
        }
        ak_message_add(message, "\n  from %s:%d", frame.source + 1, frame.currentline);
    }
}

ak_place ak_place_here(const ak_diagnostics *diagnostics, lua_State *L) {
    lua_Debug frame;
    int level = 0;
    if (next_frame(L, &level, &frame)) return (ak_place){frame.source + 1, frame.currentline};
    return (ak_place){diagnostics->path, diagnostics->fallback_line};
}

lua_Integer ak_place_key(ak_place place) {
    return (lua_Integer)(ak_hash((uint64_t)place.line, place.path, strlen(place.path)) >> 1);
}

void ak_describe_here(ak_diagnostics *diagnostics, lua_State *L, const char *what) {
    ak_place here = ak_place_here(diagnostics, L);
    ak_describe_at(diagnostics, here.path, here.line, what);
    append_traceback(&diagnostics->host->fault, L);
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

static void describe_text(ak_diagnostics *diagnostics, lua_State *L, const char *what) {
    lua_Debug frame;
    int line = 0;
    if (strcmp(what, diagnostics->host->fault.text) == 0) { /* It came from ak_raise_at. */
        append_traceback(&diagnostics->host->fault, L);
        return;
    }
    const char *past_place = strstr(what, ": ");
    if (strncmp(what, "?:", 2) == 0 && past_place)
        what = past_place + 2; /* It is in our own Lua. */
    for (int level = 0; next_frame(L, &level, &frame);) {
        if (!ak_skip_place(&what, frame.source + 1, &line)) continue;
        ak_describe_at(diagnostics, frame.source + 1, line, what);
        append_traceback(&diagnostics->host->fault, L);
        return;
    }
    ak_describe_here(diagnostics, L, what);
}

void ak_describe_error(ak_diagnostics *diagnostics, lua_State *L) {
    if (lua_type(L, 1) == LUA_TSTRING) {
        describe_text(diagnostics, L, lua_tostring(L, 1));
        return;
    }
    char what[80];
    if (lua_type(L, 1) == LUA_TNUMBER) {
        snprintf(what, sizeof what, "error %.14g", lua_tonumber(L, 1));
    } else {
        snprintf(what, sizeof what, "error() was given a %s value, not a message",
                 luaL_typename(L, 1));
    }
    ak_describe_here(diagnostics, L, what);
}

int ak_raise_at(ak_diagnostics *diagnostics, lua_State *L, const char *path, int line,
                const char *what) {
    ak_describe_at(diagnostics, path, line, what);
    lua_pushstring(L, diagnostics->host->fault.text);
    return lua_error(L);
}

void ak_extend_fault(ak_diagnostics *diagnostics, const char *note) {
    char *text = diagnostics->host->fault.text, *end = text + strcspn(text, "\n");
    size_t size = strlen(note);
    if (strlen(text) + size >= sizeof diagnostics->host->fault.text) return;
    memmove(end + size, end, strlen(end) + 1);
    for (size_t i = 0; i < size; i++) end[i] = note[i];
}

void ak_log_fault(ak_diagnostics *diagnostics) {
    ak_host_log_once(diagnostics->host, &diagnostics->errors, &diagnostics->host->fault,
                     ak_message_gist(&diagnostics->host->fault));
}

void ak_keep_fault(ak_diagnostics *diagnostics) {
    ak_host *host = diagnostics->host;
    if (!diagnostics->error)
        diagnostics->error = ak_allocate_zeroed(&host->def.allocator, sizeof *diagnostics->error);
    if (diagnostics->error) *diagnostics->error = host->fault;
    diagnostics->has_error = true;
}

aim_message ak_kept_error(const ak_diagnostics *diagnostics) {
    static const char lost[] = "aimkit:0: not enough memory";
    if (!diagnostics->has_error) return (aim_message){0};
    if (diagnostics->error) return ak_message_fields(diagnostics->error);
    return (aim_message){
        .text = lost, .what = strchr(lost, ' ') + 1, .behaviour = diagnostics->behaviour};
}

void ak_warn(ak_diagnostics *diagnostics, lua_State *L, ak_place place, const char *topic,
             const char *what) {
    uint32_t key = (uint32_t)(topic ? ak_hash(0, topic, strlen(topic))
                                    : ak_hash((uint64_t)ak_place_key(place), what, strlen(what)));
    if (!ak_logged_admits(&diagnostics->warnings, key)) return;
    ak_message message;
    ak_message_begin(&message, AIM_LOG_WARNING, place.path, place.line);
    message.behaviour = diagnostics->behaviour;
    ak_message_add(&message, "%.*s", LONGEST_WHAT, what);
    append_traceback(&message, L);
    ak_host_log_once(diagnostics->host, &diagnostics->warnings, &message, key);
}

void ak_log_print(ak_diagnostics *diagnostics, lua_State *L, const char *text) {
    ak_place here = ak_place_here(diagnostics, L);
    ak_host_log(diagnostics->host, (aim_message){AIM_LOG_PRINT, text, here.path, here.line, text,
                                                 diagnostics->behaviour});
}

void ak_log_reload(ak_diagnostics *diagnostics) {
    ak_message message;
    ak_message_begin(&message, AIM_LOG_INFO, diagnostics->path, 0);
    message.behaviour = diagnostics->behaviour;
    ak_message_add(&message, "reloaded");
    ak_host_log(diagnostics->host, ak_message_fields(&message));
}
