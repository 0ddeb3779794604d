/* The budgets. Instructions are counted by a hook, and memory by the allocator; work that Lua does
 * in C, out of the hook's sight, is charged as instructions. */
#include "script/sandbox/meter.h"

#include <stdio.h>
#include <string.h>

#include "script/prices.h"

enum {
    HOOK_STRIDE = 100,
    MOST_VARARGS = 250, /* One instruction can copy them all. */
    VERBS_PER_BUDGET = 8,
    LEAST_OVERHEAD_LIMIT =
        1000000,           /* Twice the default budget: our own work is no less under a low one. */
    MOST_COLLECTIONS = 32, /* In one call. */
    LONG_STRING_SIZE = 66, /* With its header. Lua makes a shorter one only if it has not got it. */
    HARD_CAP = 4 /* Times the budget. Up to there, the hook refuses, and so can name the line. */
};

static void count_hook(lua_State *L, lua_Debug *frame);

/* This forgets the instructions since the last hook, so it must not depend on the state's past. */
static void set_stride(ak_meter *meter, int stride) {
    meter->stride = stride;
    lua_sethook(meter->lua, count_hook, LUA_MASKCOUNT, stride);
}

static size_t overhead_limit(const ak_meter *meter) {
    size_t twice = 2 * meter->def->budgets.instructions;
    return twice > LEAST_OVERHEAD_LIMIT ? twice : LEAST_OVERHEAD_LIMIT;
}

/* An eighth over, so that a script near its budget does not collect at every allocation. */
static void collect_if_needed(ak_meter *meter) {
    if (meter->used <= meter->allowed + meter->allowed / 8) return;
    lua_gc(meter->lua, LUA_GCCOLLECT);
    meter->overfull = meter->used > meter->allowed;
    meter->overhead += overhead_limit(meter) / MOST_COLLECTIONS;
}

/* Lua gives back a deep stack by halves, so one collection may not be enough. */
void ak_collect_all(ak_meter *meter) {
    size_t before = 0;
    do {
        before = meter->used;
        lua_gc(meter->lua, LUA_GCCOLLECT);
    } while (meter->used < before - before / 16);
}

void ak_meter_arm(ak_meter *meter) {
    meter->armed = true;
    meter->excused = meter->overfull = false;
    meter->work = meter->overhead = 0;
    collect_if_needed(meter);
    set_stride(meter, meter->overfull ? 1 : HOOK_STRIDE);
}

void ak_explain_breach(const ak_meter *meter, char *text, size_t size) {
    const aim_budgets *budgets = &meter->def->budgets;
    if (meter->breach == AK_OVER_MEMORY) {
        snprintf(text, size,
                 "over the memory budget of %zu KB (a table or string that keeps growing, or "
                 "endless recursion?)",
                 budgets->memory / 1024);
        return;
    }
    bool strings = meter->largest.string / AK_BYTES_PER_COMPARISON >= 8;
    snprintf(text, size, "over the budget of %zu instructions (%s?)", budgets->instructions,
             strings ? "a very long string, which makes each one dearer"
                     : "an endless loop or recursion");
}

/* A breach sticks until the call ends, and every further instruction raises it again. */
static void raise_breach(lua_State *L, ak_breach breach) {
    ak_meter *meter = ak_meter_of(L);
    if (!meter->breach) {
        char what[160];
        meter->breach = breach;
        ak_explain_breach(meter, what, sizeof what);
        ak_describe_here(meter->diagnostics, L, what);
    }
    set_stride(meter, 1);
    lua_pushboolean(L, false);
    lua_error(L);
}

static void add_charge(ak_meter *meter, size_t work) {
    *(meter->excused ? &meter->overhead : &meter->work) += work;
}

void ak_spend(lua_State *L, size_t work) {
    ak_meter *meter = ak_meter_of(L);
    if (!meter->armed) return;
    if (!meter->breach) collect_if_needed(meter);
    if (meter->overfull) raise_breach(L, AK_OVER_MEMORY);
    if (!meter->breach) add_charge(meter, work);
    if (meter->breach || meter->work > meter->def->budgets.instructions ||
        meter->overhead > overhead_limit(meter)) {
        raise_breach(L, AK_OVER_INSTRUCTIONS);
    }
}

void ak_spend_on_verb(lua_State *L, size_t work) {
    size_t most = 1 + ak_meter_of(L)->def->budgets.instructions / VERBS_PER_BUDGET;
    ak_spend(L, work < most ? work : most);
}

void ak_spend_overhead(lua_State *L, size_t work) {
    ak_meter_of(L)->overhead += work;
    ak_spend(L, 0);
}

/* The flat price covers the instructions that the hook forgets. */
static void resume_counting(lua_State *L) {
    set_stride(ak_meter_of(L), HOOK_STRIDE);
    ak_spend_on_verb(L, HOOK_STRIDE);
}

void ak_call_excused(lua_State *L, int arguments, int results) {
    ak_meter *meter = ak_meter_of(L);
    bool excused = meter->excused;
    meter->excused = true;
    lua_call(L, arguments, results);
    meter->excused = excused;
    resume_counting(L);
}

void ak_call_uncounted(lua_State *L, int arguments, int results) {
    ak_meter *meter = ak_meter_of(L);
    bool armed = meter->armed;
    meter->armed = false;
    int result = lua_pcall(L, arguments, results, 0);
    meter->armed = armed;
    meter->overhead += overhead_limit(meter) / VERBS_PER_BUDGET;
    resume_counting(L);
    if (result != LUA_OK) lua_error(L);
}

static void count_hook(lua_State *L, lua_Debug *frame) {
    ak_meter *meter = ak_meter_of(L);
    if (!meter->armed) return;
    if (lua_getlocal(L, frame, -MOST_VARARGS)) {
        lua_pop(L, 1);
        add_charge(meter, meter->def->budgets.instructions / 16);
    }
    meter->overhead += (size_t)meter->stride * (meter->largest.string / AK_BYTES_PER_COMPARISON);
    ak_spend(L, (size_t)meter->stride);
    if (meter->stride != HOOK_STRIDE) set_stride(meter, HOOK_STRIDE);
}

/* When Lua grows a table's slots, a stack or its set of short strings depends on its random seed
 * and on the collector. Those are free: each takes instructions in proportion. */
static void charge_allocation(ak_meter *meter, size_t type, size_t size) {
    size_t *record = type == LUA_TSTRING ? &meter->largest.string : &meter->largest.block;
    if (size > *record) *record = size;
    if (type == LUA_TNIL || (type == LUA_TSTRING && size < LONG_STRING_SIZE)) return;
    bool has_bytes = type == LUA_TSTRING || type == LUA_TUSERDATA;
    size_t bulk = has_bytes ? size / AK_BYTES_PER_INSTRUCTION : 0;
    add_charge(meter, bulk > AK_PRICE_OBJECT ? bulk : AK_PRICE_OBJECT);
    if (bulk > HOOK_STRIDE) set_stride(meter, 1);
}

/* For a new block, Lua passes its type in place of the old size. */
static void *metered_resize(void *user, void *block, size_t size_or_type, size_t new_size) {
    ak_meter *meter = user;
    size_t old_size = block ? size_or_type : 0;
    size_t growth = new_size > old_size ? new_size - old_size : 0;
    if (growth && meter->armed && (growth / HARD_CAP + meter->used / HARD_CAP > meter->allowed)) {
        meter->capped = true;
        return NULL;
    }
    void *moved = ak_spares_resize(&meter->spares, block, old_size, new_size, meter->armed);
    if (!moved && new_size > 0) {
        meter->starved = true;
        return NULL;
    }
    meter->used = meter->used - old_size + new_size;
    if (growth && meter->armed) charge_allocation(meter, block ? LUA_TNIL : size_or_type, new_size);
    return moved;
}

bool ak_meter_open(ak_meter *meter, ak_diagnostics *diagnostics) {
    /* A step for each KB, at a slow pace and with little rest between cycles, so that every frame
     * pays about the same. At Lua's own pace a whole cycle lands in one frame. */
    enum { GC_STEP_LOG2 = 10, GC_PACE = 2, GC_PAUSE = 100 };
    meter->diagnostics = diagnostics;
    meter->def = &diagnostics->host->def;
    meter->spares.allocator = &meter->def->allocator;
    meter->allowed = meter->def->budgets.memory;
    meter->lua = lua_newstate(metered_resize, meter);
    if (!meter->lua) return false;
    *(ak_meter **)lua_getextraspace(meter->lua) = meter;
    lua_gc(meter->lua, LUA_GCINC, GC_PAUSE, GC_PACE, GC_STEP_LOG2);
    return true;
}

void ak_meter_close(ak_meter *meter) {
    if (meter->lua) lua_close(meter->lua);
    ak_spares_free(&meter->spares);
}
