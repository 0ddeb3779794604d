/* Words a script's errors and warnings as "file:line: what", with a traceback of the designer's own
 * calls. A "fault" is the error of the last call into Lua. Wording one runs none of the script's
 * code and allocates nothing in Lua, so it works when a budget is broken or memory has run out. */
#include <stdio.h>
#include <string.h>

#include "math/random.h"
#include "script/script_internal.h"

enum { LONGEST_WHAT = 600 }; /* Bytes, which leaves room in a message for its path and traceback. */

/* ---- Places ---- */

/* Finds the next frame, from *level outward, that is running one of the designer's files. Only the
 * names of those chunks begin with @. */
static bool next_frame(lua_State *L, int *level, lua_Debug *frame) {
    enum { DEEPEST_LEVEL = 100 };
    while (*level < DEEPEST_LEVEL && lua_getstack(L, (*level)++, frame)) {
        lua_getinfo(L, "Sl", frame);
        if (frame->source[0] == '@' && frame->currentline > 0) return true;
    }
    return false;
}

ak_place ak_place_here(lua_State *L) {
    lua_Debug frame;
    int level = 0;
    if (next_frame(L, &level, &frame)) return (ak_place){frame.source + 1, frame.currentline};
    const ak_script *script = ak_script_of(L);
    return (ak_place){script->sources.path, script->log.fallback_line};
}

ak_place ak_place_of_function(lua_State *L, int index) {
    lua_Debug about;
    lua_pushvalue(L, index);
    lua_getinfo(L, ">S", &about);
    if (about.source[0] != '@') return (ak_place){ak_script_of(L)->sources.path, 1};
    return (ak_place){about.source + 1, about.linedefined > 0 ? about.linedefined : 1};
}

bool ak_skip_place(const char **message, const char *path, int *line) {
    /* Lua shortens a long path to "..." and this many of its last bytes. */
    const size_t kept = LUA_IDSIZE - sizeof "...";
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

const char *ak_skip_own_place(const char *message) {
    int line = 0;
    ak_skip_place(&message, &AK_OWN_CHUNK_NAME[1], &line);
    return message;
}

/* Adds a line "from file:line" for each of the designer's calls, but leaves out the innermost calls
 * for as long as they only repeat the message's own place. */
static void append_traceback(ak_message *message, lua_State *L) {
    enum { MOST_FRAMES = 10 };
    lua_Debug frame;
    bool repeats = true;
    for (int level = 0, count = 0; count <= MOST_FRAMES && next_frame(L, &level, &frame); count++) {
        repeats = repeats && frame.currentline == message->line &&
                  strcmp(frame.source + 1, message->file) == 0;
        if (repeats) continue;
        if (count == MOST_FRAMES) {
            ak_message_add(message, "\n  ...");
            return;
        }
        ak_message_add(message, "\n  from %s:%d", frame.source + 1, frame.currentline);
    }
}

static void begin_script_message(ak_message *message, const ak_script *script, aim_log_level level,
                                 ak_place place, const char *what) {
    ak_message_begin(message, level, place.path, place.line);
    message->behaviour = script->behaviour;
    ak_message_add(message, "%.*s", LONGEST_WHAT, what);
}

/* ---- Faults ---- */

void ak_note_nil(lua_State *L, const char *name, const char *advice) {
    ak_script_log *log = &ak_script_of(L)->log;
    if (strlen(name) >= sizeof log->nil_name) return;
    memcpy(log->nil_name, name, strlen(name) + 1);
    log->nil_advice = advice;
}

void ak_set_fault(ak_script *script, ak_place place, const char *what) {
    ak_script_log *log = &script->log;
    begin_script_message(&log->fault, script, AIM_LOG_ERROR, place, what);
    if (!strstr(what, "nil")) return;
    bool blames_another_name = strchr(what, '\'') && !strstr(what, log->nil_name);
    if (log->misspelt_param[0]) {
        ak_message_add(&log->fault, " (%s)", log->misspelt_param);
    } else if (log->nil_advice && !blames_another_name) {
        ak_message_add(&log->fault, " ('%s' %s)", log->nil_name, log->nil_advice);
    }
}

void ak_set_fault_here(lua_State *L, const char *what) {
    ak_script *script = ak_script_of(L);
    ak_set_fault(script, ak_place_here(L), what);
    append_traceback(&script->log.fault, L);
}

/* If Lua has begun the text with a line of a running file, the fault blames that line, and gives
 * the file's path in full. Otherwise it blames the innermost running line. */
static void set_fault_from_text(lua_State *L, const char *what) {
    ak_script *script = ak_script_of(L);
    bool is_from_raise_at = what[0] && strcmp(what, script->log.fault.text) == 0;
    if (!is_from_raise_at) {
        ak_place place = ak_place_here(L);
        lua_Debug frame;
        what = ak_skip_own_place(what);
        for (int level = 0; next_frame(L, &level, &frame);) {
            if (!ak_skip_place(&what, frame.source + 1, &place.line)) continue;
            place.path = frame.source + 1;
            break;
        }
        ak_set_fault(script, place, what);
    }
    append_traceback(&script->log.fault, L);
}

void ak_set_fault_from_error(lua_State *L) {
    if (lua_type(L, 1) == LUA_TSTRING) {
        set_fault_from_text(L, lua_tostring(L, 1));
        return;
    }
    char what[80];
    if (lua_type(L, 1) == LUA_TNUMBER) {
        snprintf(what, sizeof what, "error %.14g", lua_tonumber(L, 1));
    } else {
        snprintf(what, sizeof what, "error() was given a %s value, not a message",
                 luaL_typename(L, 1));
    }
    ak_set_fault_here(L, what);
}

int ak_raise_at(lua_State *L, ak_place place, const char *what) {
    ak_script *script = ak_script_of(L);
    ak_set_fault(script, place, what);
    lua_pushstring(L, script->log.fault.text);
    return lua_error(L);
}

void ak_extend_fault(ak_script *script, const char *note) {
    char *text = script->log.fault.text, *end = text + strcspn(text, "\n");
    size_t size = strlen(note);
    if (strlen(text) + size >= sizeof script->log.fault.text) return;
    memmove(end + size, end, strlen(end) + 1);
    for (size_t i = 0; i < size; i++) end[i] = note[i];
}

/* ---- Logging ---- */

void ak_log_fault(ak_script *script) {
    ak_script_log *log = &script->log;
    ak_host_log_once(script->host, &log->errors, &log->fault, ak_message_key(&log->fault));
}

void ak_warn(lua_State *L, ak_place place, const char *topic, const char *what) {
    ak_script *script = ak_script_of(L);
    uint64_t seed = topic ? 0 : ak_hash((uint64_t)place.line, place.path, strlen(place.path));
    const char *identity = topic ? topic : what;
    uint32_t key = (uint32_t)ak_hash(seed, identity, strlen(identity));
    if (!ak_logged_admits(&script->log.warnings, key)) return;
    ak_message message;
    begin_script_message(&message, script, AIM_LOG_WARNING, place, what);
    append_traceback(&message, L);
    ak_host_log_once(script->host, &script->log.warnings, &message, key);
}
