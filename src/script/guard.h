/* The inside of a script: its state, and the guards that every call into it goes through. */
#ifndef AK_GUARD_H
#define AK_GUARD_H

#include <lauxlib.h>
#include <lua.h>

#include "script/script.h"

#if LUA_VERSION_NUM != 504
#error "aimkit needs the headers of Lua 5.4"
#endif

/* What stays on the stack between calls. */
enum {
    AK_HANDLER_SLOT = 1,
    AK_RUNTIME_SLOT, /* The table of lua/runtime.lua, which is in the registry too. */
    AK_SHOT_SLOT,
    AK_SELVES_SLOT,
    AK_EXTRAS_SLOT,
    AK_AIM_SLOT,
    AK_STAGED_SLOT,
    AK_SLOT_COUNT = AK_STAGED_SLOT
};

#define AK_RUNTIME_KEY "aimkit.runtime"
#define AK_HELPER_NAME "[aimkit]" /* The file name of our own Lua, which messages leave out. */

typedef enum ak_breach { AK_WITHIN_BUDGET, AK_OVER_INSTRUCTIONS, AK_OVER_MEMORY } ak_breach;

typedef struct ak_meter {
    bool armed;           /* A script's own code may be running. */
    bool starved, capped; /* An allocation failed: by the host's word, or by ours. */
    ak_breach breach;
    int stride;           /* Instructions between hooks. */
    size_t work;          /* In this call. */
    size_t used, allowed; /* Bytes. */
    size_t longest_string, largest_block;
    void *spare_blocks;
} ak_meter;

typedef struct ak_watch {
    char *path;
    uint64_t loaded; /* A hash of what was read. */
} ak_watch;

struct ak_script {
    lua_State *lua;
    ak_host *host;
    aim_behaviour handle;
    bool tried; /* A load has been, so the next is a reload. */
    ak_meter meter;

    ak_call *call; /* During :aim(). */
    const void *shot;
    uint64_t draw_key, draws;
    const char *hint; /* Set when `self` is asked for a name that is nearly a param's. */

    char missing[AK_NAME_SIZE]; /* The last name that gave nil, and advice if that is fatal. */
    const char *missing_advice;

    uint32_t version; /* 0 until one has loaded. */
    ak_breach suspended;
    bool has_ended;                         /* Some behaviour of this version has :ended(). */
    bool plan_may_be_fixed, has_fixed_plan; /* See ak_script_aim. */
    ak_plan fixed_plan;
    int aim_line, param_count;
    const aim_param *params;
    uint32_t shooters, most_shooters;

    char *name, *source;
    size_t source_size;
    ak_array watched; /* Of ak_watch. */
    uint64_t polled;
    bool retry, load_failed;

    ak_logged logged;
    ak_message message, error;
};

static inline ak_script *ak_script_of(lua_State *L) {
    return *(ak_script **)lua_getextraspace(L);
}

/* Starts the stream that shot:random() and math.random() share. */
static inline void ak_key_draws(ak_script *script, uint64_t key) {
    script->draw_key = key;
    script->draws = 0;
}

static inline double ak_next_draw(ak_script *script) {
    return ak_script_draw(script->draw_key, script->draws++);
}

/* ---- guard.c ---- */

bool ak_guard_open(ak_script *script);
void ak_guard_close(ak_script *script);
size_t ak_memory_budget(const ak_script *script);

/* Calls what is on the stack, as lua_pcall does. On failure, script->message says why. If `armed`,
 * the budgets apply; our own Lua runs without them, and then must call no script. */
aim_status ak_guarded_call(ak_script *script, int arguments, int results, bool armed);

/* The same for a C function, which gets `data` as its one argument. */
aim_status ak_guarded_run(ak_script *script, lua_CFunction function, void *data, int results,
                          bool armed);

/* Charges work done in C, and raises an error if the call is now over a budget. */
void ak_spend(lua_State *L, size_t work);

/* ---- call.c ---- */

/* Calls a function of lua/runtime.lua that takes nothing and runs no script. */
void ak_run_runtime(ak_script *script, const char *function);

/* ---- message.c ---- */

int ak_message_handler(lua_State *L);

/* Sets script->message: at the designer's innermost frame, or at a given line. */
void ak_describe_here(lua_State *L, const char *what);
void ak_describe_at(ak_script *script, const char *path, int line, const char *what);

/* Notes that a name gave nil, with advice to add to an error that names it. */
void ak_note_missing(ak_script *script, const char *name, const char *advice);

/* Raises an error about a place that is not on the stack. */
int ak_raise_at(lua_State *L, const char *path, int line, const char *what);

/* If `message` starts with Lua's short form of the path and a line, reads past them. */
bool ak_skip_place(const char **message, const char *path, int *line);

/* Logs a print, with the place that it came from. */
void ak_log_print(lua_State *L, const char *text);

/* Logs script->message, and makes it the behaviour's error. */
void ak_report(ak_script *script, bool from_load);

/* ---- source.c ---- */

/* Pushes the compiled chunk of a file, and watches that file. */
void ak_push_chunk(lua_State *L, const char *path);

/* The first line that assigns to or defines `word`; with no such line, the last with any text. */
int ak_line_of(ak_script *script, const char *path, const char *word);
void ak_unwatch_all(ak_script *script);

#endif
