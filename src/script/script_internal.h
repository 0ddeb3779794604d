/* The inside of a script, and the functions that the files of src/script offer one another. Unlike
 * those in script.h, a function that takes a lua_State may raise a Lua error. */
#ifndef AK_SCRIPT_INTERNAL_H
#define AK_SCRIPT_INTERNAL_H

#include <lauxlib.h>
#include <lua.h>

#include "script/lua_version.h"
#include "script/script.h"
#include "script/walk.h"

/* The values that stay at the bottom of the Lua stack between calls, for quick access. */
enum {
    AK_STACK_ERROR_HANDLER = 1,
    AK_STACK_SHOT,
    AK_STACK_GUN,
    AK_STACK_TARGET,
    AK_STACK_AIM,
    AK_STACK_ATTACK,   /* Nil if the behaviour has no :attack(). */
    AK_STACK_CHOOSE,   /* Nil if the behaviour has no :choose(). */
    AK_STACK_ARM,      /* Nil if the behaviour has no :arm(). */
    AK_STACK_SUMMARY,  /* Keeps alive the strings and arrays of ak_version.params. */
    AK_STACK_SELF_OF,  /* The table that ak_self_tables.self_of refers to. */
    AK_STACK_RESTORED, /* What ak_script_stage has read, or nil. */
    AK_STACK_SIZE = AK_STACK_RESTORED
};

/* Saved games hold these values, so they must not change. */
typedef enum ak_broken_budget {
    AK_WITHIN_BUDGET,
    AK_OVER_INSTRUCTIONS,
    AK_OVER_MEMORY
} ak_broken_budget;

/* The sizes in bytes of the longest string, and of the largest other allocation, that the script
 * has made. They bound how long one instruction, or one walk of a table, can take. */
typedef struct ak_largest {
    size_t string, block;
} ak_largest;

/* Small blocks of one size that are kept for reuse. Each begins with a pointer to the next. */
typedef struct ak_free_blocks {
    void *first;
    size_t count, made; /* How many are in the list, and how many were allocated for it. */
} ak_free_blocks;

enum { AK_REUSED_SIZES = 2 };

/* How much of its budgets a script has used. budgets.h explains work and overhead. */
typedef struct ak_usage {
    bool enforced;      /* The budgets apply, since the script's own code may be running. */
    bool at_flat_price; /* Inside ak_call_at_flat_price, so every charge counts as overhead. */
    bool over_memory;   /* A full collection has left the script over its memory budget. */
    bool host_refused;  /* In this call, the host's allocator has refused a request. */
    bool hit_hard_cap;  /* In this call, we have refused a request far over the memory budget. */
    ak_broken_budget broken;
    uintptr_t stack_start; /* Where the C stack stood as the protected call began. */
    int hook_interval;     /* Instructions from one call of the count hook to the next. */
    size_t work, overhead; /* Instructions, in this call. */
    size_t bytes;          /* All that the Lua state holds. */
    size_t aimkit_bytes;   /* The share that is aimkit's own Lua, and so not charged. */
    size_t allowed_bytes;
    ak_largest largest;
    ak_free_blocks free_blocks[AK_REUSED_SIZES];
} ak_usage;

/* A line of one of the designer's files. */
typedef struct ak_place {
    const char *path;
    int line;
} ak_place;

/* What a script keeps in order to word its messages, and to log each only once. */
typedef struct ak_script_log {
    ak_message fault;    /* Why the last call into Lua failed. */
    ak_message standing; /* The error that the host is shown. Its text is empty if there is none. */
    ak_logged errors, warnings;
    int fallback_line; /* The line to blame when no line of the script is running. */

    /* Two kinds of advice, for an error that a nil may cause later in the same call. */
    char misspelt_param[4 * AK_NAME_SIZE]; /* Such as "self.x is nil; did you mean ...?", or "". */
    char nil_name[AK_NAME_SIZE];           /* The last name that was read and gave nil. */
    const char *nil_advice;                /* What to say of `nil_name`, or NULL. */
} ak_script_log;

enum { AK_REMEMBERED_NIL_LINES = 16 };

/* The version of the script that is running. */
typedef struct ak_version {
    uint32_t number; /* 0 until a version has loaded. */
    uint64_t hash;   /* Of the text of the version's files. */
    ak_script_params params;
    ak_broken_budget suspended; /* The budget whose breaking has suspended this version. */
    bool has_ended;             /* Some behaviour in the version has :ended(). */
    bool has_arm, runs_on_reload;
    int aim_line;   /* Where :aim() is defined, to blame for an error that has no line. */
    uint32_t shots; /* The shots that it has aimed, counted up to 64. */
    uint32_t runaway_previews, previews_to_skip;

    /* Hashes of lines that pass nil on purpose, as in shot:lead(nil, 0), and get no warning. */
    uint64_t nil_lines[AK_REMEMBERED_NIL_LINES];
} ak_version;

/* References in Lua's registry to the four tables that hold the shooters' state, by slot. */
typedef struct ak_self_tables {
    int self_of;
    int children_of;    /* A list of the behaviours that the shooter has run by shot:run. */
    int provisional_of; /* A `self` that only previews have used. */
    int has_run_init;
} ak_self_tables;

/* What the preview in progress has to undo: see previews.c. */
typedef struct ak_preview {
    bool on;
    bool reached_state; /* It has come to something that the script could have changed. */
    ak_array records, trackers;
    uint32_t stand_ins, writes; /* The stand-ins in use, and the writes that they have passed on. */
    int stand_in_metatable, spare_stand_ins; /* References in the registry. */
} ak_preview;

struct ak_script {
    lua_State *lua;
    lua_State *off_budget_thread; /* Runs aimkit's own Lua, where no hook counts it. */
    ak_host *host;
    aim_behaviour behaviour;
    ak_usage usage;

    /* The call in progress. */
    ak_call *call;            /* NULL except during :aim(), :attack(), :choose() and :ended(). */
    ak_arming *arming;        /* The call of :arm() in progress, or NULL. */
    uint64_t draw_key, draws; /* The seed of the random stream, and the draws made from it. */
    ak_place unfired_step;    /* A track or a lock with no fire after it yet; or a NULL path. */

    ak_preview preview;
    ak_walk walk;

    const void *shot, *gun; /* The addresses of the state's one shot and one gun. */
    ak_self_tables tables;
    uint32_t shooters, most_shooters;

    ak_sources sources;
    ak_version version;
    aim_status last_load;
    bool tried_to_load;    /* If so, the next good load is logged as a reload. */
    ak_array numbers_read; /* The host numbers that this version has read: see number_use.c. */
    ak_script_log log;
};

static inline ak_script *ak_script_of(lua_State *L) {
    return *(ak_script **)lua_getextraspace(L);
}

/* Starts the random stream that shot:random() and math.random() share. */
static inline void ak_seed_draws(ak_script *script, uint64_t key) {
    script->draw_key = key;
    script->draws = 0;
}

static inline double ak_next_draw(ak_script *script) {
    return ak_script_draw(script->draw_key, script->draws++);
}

/* ---- messages.c ---- */

/* The innermost line of the designer's code that is running. */
ak_place ak_place_here(lua_State *L);

/* Where the function at an index is defined. A function that the script did not define, such as
 * `print`, gets line 1 of the main file. */
ak_place ak_place_of_function(lua_State *L, int index);

/* These two set the script's fault: at a given place, or at the running line with a traceback. */
void ak_set_fault(ak_script *script, ak_place place, const char *what);
void ak_set_fault_here(lua_State *L, const char *what);

/* Sets the script's fault from the error value at index 1, as a message handler is given it. */
void ak_set_fault_from_error(lua_State *L);

/* Adds a note to the end of the fault's first line. */
void ak_extend_fault(ak_script *script, const char *note);

/* Logs the fault, unless this version has logged one like it. */
void ak_log_fault(ak_script *script);

/* Raises an error that blames a place which need not be running. */
int ak_raise_at(lua_State *L, ak_place place, const char *what);

/* If *message begins with "path:line: ", as Lua writes that, moves *message past it. */
bool ak_skip_place(const char **message, const char *path, int *line);

/* aimkit's own Lua is compiled under this name, so Lua begins its errors with "?:line: ". */
#define AK_OWN_CHUNK_NAME "=?"

/* Skips a message's "?:line: ", if it has one: a designer has no use for a line of our Lua. */
const char *ak_skip_own_place(const char *message);

/* Notes that a name has just given nil, with advice to add to an error that the nil causes. */
void ak_note_nil(lua_State *L, const char *name, const char *advice);

/* Logs a warning once for each version. Warnings count as the same if they have the same `topic`,
 * or if that is NULL, the same place and text. */
void ak_warn(lua_State *L, ak_place place, const char *topic, const char *what);

/* ---- runtime.c ---- */

/* Prepares the state to run lua/. Pops the table on top, which becomes the module "c_functions". */
void ak_open_runtime(lua_State *L);

/* Pushes a function of the table that lua/MODULE.lua returns, loading that file on first use. */
void ak_push_lua_function(lua_State *L, const char *module, const char *function);

/* Calls a function of lua/MODULE.lua, with a shooter's slot or 0 as its argument. No budget
 * applies, so the function must run none of the script's code. */
aim_status ak_run_lua_function(ak_script *script, const char *module, const char *function,
                               uint32_t slot);

/* ---- previews.c ----
 * A preview begins by setting script->preview.on. Outside one, these functions keep nothing. */

void ak_open_previews(lua_State *L);
void ak_free_previews(ak_script *script);

/* Call one of these before the script gets a value in any way but from another value. Changes to
 * it, and to all that it leads to, will be undone. The second may put a stand-in at the index. */
void ak_preview_keep(lua_State *L, int index);
void ak_preview_reach(lua_State *L, int index);

/* Call this before changing a tracker. */
void ak_preview_keep_tracker(lua_State *L, int index);

/* As lua_rawset, but the end of a preview undoes it. `table` is a positive index. */
void ak_preview_rawset(lua_State *L, int table);

/* A stand-in looks empty to raw access until it is filled. Filling any other value does nothing. */
bool ak_is_stand_in(lua_State *L, int index);
void ak_fill_stand_in(lua_State *L, int index);

void ak_end_preview(ak_script *script);

/* ---- c_functions.c ---- */

/* Pushes the table of C functions that lua/ calls. */
void ak_push_c_functions(lua_State *L);

/* ---- sandbox.c ---- */

/* Opens Lua's libraries for aimkit's own Lua, and pushes a table of the part that scripts get. */
void ak_push_sandbox(lua_State *L);

/* Whether the key at index `a` comes before the key at index `b`, in the order of `pairs`. */
bool ak_key_precedes(lua_State *L, int a, int b);

/* A Lua function that takes a table, and returns a list of its keys in the order of `pairs`. */
int ak_lua_sorted_keys(lua_State *L);

/* As luaL_tolstring, but it shows no address. */
const char *ak_push_text(lua_State *L, int index);

/* A Lua function that takes a table, and returns its contents as `print` shows them, in up to 1,000
 * bytes. */
int ak_lua_table_contents(lua_State *L);

/* ---- sources.c ---- */

void ak_free_sources(ak_script *script);

/* Call these before and after each load. */
void ak_sources_begin_load(ak_script *script);
void ak_sources_end_load(ak_script *script);

/* Reads one of the script's files, watches it for edits, and pushes its compiled chunk. */
void ak_push_chunk(lua_State *L, const char *path);

/* The text from which a file of the loading or running version was compiled, or an empty text. */
ak_file ak_loaded_text(const ak_sources *sources, const char *path);

/* A hash of the watched files, as they were loaded. */
uint64_t ak_sources_hash(const ak_sources *sources);

/* ---- self.c ---- */

/* Makes the four empty ak_self_tables. */
void ak_open_self_tables(lua_State *L);

void ak_drop_provisional(ak_script *script, ak_self *self);

/* Pushes a table of a shooter's overrides by name, or nil if the shooter has none. */
void ak_push_overrides(lua_State *L, const ak_self *self);

/* ---- number_use.c ---- */

/* Notes that the script has read a host's number. If the host never sets that name but sets one
 * very like it, this warns of the misspelling. */
void ak_note_number_read(lua_State *L, ak_number_owner owner, const char *name, bool is_set);
void ak_free_numbers_read(ak_script *script);

/* ---- bind/bind_weapon.c ---- */

/* Pushes the weapon that :arm() is given. */
void ak_push_arming(lua_State *L);

#endif
