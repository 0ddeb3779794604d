/* A script's budgets of instructions and memory, and the price of work that is done for it in C.
 *
 * A call is charged in two accounts. "Work" is the same in every run: Lua instructions, new objects
 * and the prices below. It is held to the host's budget. "Overhead" depends on what the state did
 * before, such as collections, cached results and first uses. It has a wider limit, which only a
 * runaway script meets, so that a preview or a restore cannot change where a budget breaks. */
#ifndef AK_BUDGETS_H
#define AK_BUDGETS_H

#include <lua.h>

#include "predict/solve/roots.h"

/* ---- Prices, in Lua instructions ---- */

enum {
    AK_PRICE_OBJECT = 4,           /* The least for a new table, function, vec or long string. */
    AK_BYTES_PER_INSTRUCTION = 16, /* A new long string is charged by its size. */
    AK_PRICE_PLAN_READ = 10,       /* Reading a field that depends on the plan, before any solve. */
    AK_PRICE_NAME = 20,            /* Looking up a tag or the name of a claim. */
    AK_PRICE_TERRAIN = 500,        /* A prediction that asks the host for floors. */
    AK_PRICE_WOBBLE = 30,
    AK_PRICE_OPTIONS = 100,  /* Reading a table of options, as for aimkit.intercept. */
    AK_PRICE_TRACKER = 1200, /* A new one, which holds about 19 KB. */
    AK_PRICE_TRACKER_FIT = 200,
    AK_PRICE_TRACKER_SAMPLE = 10, /* For each sample that a fit may look at. */
    AK_PRICE_PCALL = 20,
    AK_PRICE_TEXT = 30, /* Turning one value into text. */
    AK_PRICE_PRINT = 2000,
    AK_PRICE_FORMAT = 300, /* For each argument: "%.99f" of a huge number takes microseconds. */
    AK_PRICE_ELEMENT = 2,  /* For each element that a function such as table.insert moves. */
    AK_PRICE_KEY = 4,      /* For each comparison that puts a table's keys in order. */
    AK_PRICE_READ = 2000,  /* Reading a file. */
    AK_SOURCE_BYTES_PER_INSTRUCTION = 4, /* Compiling a file is charged by its size. */
    AK_PRICE_SPELLING_TEST = 50,         /* Testing whether a name is nearly one of a few others. */
    AK_PRICE_SUGGESTION = 500,           /* Finding the nearest of many names. */
    AK_PRICE_CANDIDATE = 20, /* For each name tried, when they come from a script's table. */

    /* Any instruction might compare the script's longest string. So every instruction is charged
     * 1 more, as overhead, for each 128 bytes of that string. */
    AK_BYTES_PER_COMPARISON = 128,

    /* A table that was once large may be mostly empty slots, which a walk must still pass. So every
     * walk is charged 1, as overhead, for each 128 bytes of the script's largest allocation. */
    AK_BYTES_PER_EMPTY_STEP = 128
};

/* The price of what the solver and the tracker have counted in `effort`. */
static inline size_t ak_price_of_effort(const ak_task_counts *effort) {
    static const size_t prices[AK_TASK_COUNT] = {
        [AK_TASK_SHORTCUT] = 20,     [AK_TASK_EQUATION] = 30,   [AK_TASK_ROOT_STEP] = 8,
        [AK_TASK_COURSE_POINT] = 12, [AK_TASK_TOUCH_TEST] = 15, [AK_TASK_FIT] = 500,
        [AK_TASK_GUESS] = 4000,      [AK_TASK_CALLBACK] = 100};
    size_t price = 0;
    for (int task = 0; task < AK_TASK_COUNT; task++) price += prices[task] * effort->counts[task];
    return price;
}

/* ---- Charging ---- */

/* Each of these three raises a Lua error if the call is now over a budget. A verb is charged at
 * most an eighth of the budget, so that no verb can break the budget alone. */
void ak_charge(lua_State *L, size_t work);
void ak_charge_verb(lua_State *L, size_t work);
void ak_charge_overhead(lua_State *L, size_t overhead);

/* As lua_call, but the script pays one fixed price. What the call really takes is overhead. */
void ak_call_at_flat_price(lua_State *L, int arguments, int results);

/* Calls a function of aimkit's own Lua, and leaves one result, with no effect on the script's
 * instruction count. The function must run none of the script's code. If it fails, this leaves the
 * error in place of the result and returns false. */
bool ak_call_off_budget(lua_State *L, int arguments);

/* Charges an eighth of the overhead limit, so that a script cannot ask for slow work in a loop. */
void ak_charge_slow_overhead(lua_State *L);

/* ---- The Lua state ---- */

struct ak_script;

/* Creates the script's Lua state, with its error handler on the stack. Returns false if there is
 * no memory. */
bool ak_open_lua_state(struct ak_script *script);
void ak_close_lua_state(struct ak_script *script);

/* Every entry into Lua goes through this. It calls what is on the stack, as lua_pcall does, and on
 * failure sets the script's fault. Unless `on_budget`, no budget applies until ak_start_budget. */
aim_status ak_protected_call(struct ak_script *script, int arguments, int results, bool on_budget);

/* As ak_protected_call, but calls a C function, which gets `data` as its only argument. */
aim_status ak_protected_run(struct ak_script *script, lua_CFunction function, void *data,
                            int results, bool on_budget);

/* Starts a fresh instruction budget, and enforces both budgets until the protected call ends. */
void ak_start_budget(struct ak_script *script);

/* The bytes that the script is charged for, and the bytes that it may keep. */
size_t ak_memory_used(const struct ak_script *script);
size_t ak_memory_budget(const struct ak_script *script);

/* Counts what has been allocated since `before` as aimkit's own memory. It must not be garbage. */
struct ak_usage;
void ak_excuse_growth(struct ak_script *script, const struct ak_usage *before);

/* Raises Lua's own error for a lack of memory, which no script can catch. */
void ak_raise_no_memory(lua_State *L);

void ak_collect_all_garbage(struct ak_script *script);

#endif
