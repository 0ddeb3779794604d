/* The budgets. Instructions are counted by a hook, and memory by the allocator; work that Lua does
 * in C, out of the hook's sight, is charged as instructions. */
#include "script/guard.h"

#include <stdio.h>
#include <string.h>

enum {
    HOOK_STRIDE = 100,
    BYTES_PER_INSTRUCTION = 16,
    STRING_STRIDE = 128, /* One instruction can compare or convert a whole string. */
    MOST_VARARGS = 250,  /* One instruction can copy them all. */
    SHOOTER_ALLOWANCE = 1024,
    HARD_CAP = 4, /* Times the budget. Up to there, the hook refuses, and so can name the line. */
    SPARE_SIZE = 64,
    SPARE_LEAST = 48 /* Blocks the size of a vec or a table are used again. */
};

size_t ak_memory_budget(const ak_script *script) {
    return script->host->def.budgets.memory + (size_t)SHOOTER_ALLOWANCE * script->most_shooters;
}

static void count_hook(lua_State *L, lua_Debug *frame);

static void set_stride(ak_script *script, int stride) {
    script->meter.stride = stride;
    lua_sethook(script->lua, count_hook, LUA_MASKCOUNT, stride);
}

static size_t instruction_weight(const ak_meter *meter) {
    return 1 + meter->longest_string / STRING_STRIDE;
}

/* An eighth over, so that a script near its budget does not collect at every allocation. */
static bool needs_collecting(const ak_meter *meter) {
    return meter->used > meter->allowed + meter->allowed / 8;
}

static int stride_for(const ak_meter *meter) {
    if (meter->breach || needs_collecting(meter)) return 1;
    return meter->longest_string < STRING_STRIDE
               ? HOOK_STRIDE
               : 1 + (int)(HOOK_STRIDE / instruction_weight(meter));
}

static void explain_breach(const ak_script *script, char *text, size_t size) {
    const aim_budgets *budgets = &script->host->def.budgets;
    if (script->meter.breach == AK_OVER_MEMORY) {
        snprintf(text, size,
                 "over the memory budget of %zu KB (a table or string that keeps "
                 "growing, or endless recursion?)",
                 budgets->memory / 1024);
        return;
    }
    bool strings = instruction_weight(&script->meter) > 8;
    snprintf(text, size, "over the budget of %zu instructions (%s?)", budgets->instructions,
             strings ? "a very long string, which makes each one dearer"
                     : "an endless loop or recursion");
}

/* A breach sticks until the call ends, and every further instruction raises it again. */
static void raise_breach(lua_State *L, ak_breach breach) {
    ak_script *script = ak_script_of(L);
    if (!script->meter.breach) {
        char what[160];
        script->meter.breach = breach;
        explain_breach(script, what, sizeof what);
        ak_describe_here(L, what);
    }
    set_stride(script, 1);
    lua_pushboolean(L, false);
    lua_error(L);
}

void ak_spend(lua_State *L, size_t work) {
    ak_script *script = ak_script_of(L);
    ak_meter *meter = &script->meter;
    size_t budget = script->host->def.budgets.instructions;
    if (!meter->armed) return;
    if (!meter->breach && needs_collecting(meter)) {
        lua_gc(L, LUA_GCCOLLECT);
        if (meter->used > meter->allowed) raise_breach(L, AK_OVER_MEMORY);
        meter->work += budget / 4;
    }
    if (meter->breach || work > budget || meter->work > budget - work) {
        raise_breach(L, AK_OVER_INSTRUCTIONS);
    }
    meter->work += work;
}

static void count_hook(lua_State *L, lua_Debug *frame) {
    ak_script *script = ak_script_of(L);
    ak_meter *meter = &script->meter;
    if (!meter->armed) return;
    if (lua_getlocal(L, frame, -MOST_VARARGS)) {
        lua_pop(L, 1);
        meter->work += script->host->def.budgets.instructions / 16;
    }
    ak_spend(L, (size_t)meter->stride * instruction_weight(meter));
    if (meter->stride != stride_for(meter)) set_stride(script, stride_for(meter));
}

static size_t block_size(size_t size) {
    return size >= SPARE_LEAST && size <= SPARE_SIZE ? SPARE_SIZE : size;
}

/* Keeps the commonest garbage away from the host's allocator. */
static void *resize_block(ak_script *script, void *block, size_t old_size, size_t new_size) {
    void **spare = &script->meter.spare_blocks;
    if (old_size == new_size) return block;
    if (old_size == SPARE_SIZE && new_size == 0) {
        memcpy(block, (void *)spare, sizeof *spare);
        *spare = block;
        return NULL;
    }
    if (old_size == 0 && new_size == SPARE_SIZE && *spare) {
        block = *spare;
        memcpy((void *)spare, block, sizeof *spare);
        return block;
    }
    return ak_resize(&script->host->def.allocator, block, old_size, new_size);
}

static void charge_growth(ak_script *script, size_t growth, size_t size, bool is_string) {
    ak_meter *meter = &script->meter;
    size_t *record = is_string ? &meter->longest_string : &meter->largest_block;
    if (size > *record) *record = size;
    meter->work += 2 + growth / BYTES_PER_INSTRUCTION;
    if (growth > (size_t)HOOK_STRIDE * BYTES_PER_INSTRUCTION || needs_collecting(meter)) {
        set_stride(script, 1);
    }
}

/* For a new block, Lua passes its type in place of the old size. */
static void *metered_resize(void *user, void *block, size_t size_or_type, size_t new_size) {
    ak_script *script = user;
    ak_meter *meter = &script->meter;
    size_t old_size = block ? size_or_type : 0;
    size_t growth = new_size > old_size ? new_size - old_size : 0;
    if (growth && meter->armed && (growth / HARD_CAP + meter->used / HARD_CAP > meter->allowed)) {
        meter->capped = true;
        return NULL;
    }
    void *moved = resize_block(script, block, block_size(old_size), block_size(new_size));
    if (!moved && new_size > 0) {
        meter->starved = true;
        return NULL;
    }
    meter->used = meter->used - old_size + new_size;
    if (growth && meter->armed)
        charge_growth(script, growth, new_size, !block && size_or_type == LUA_TSTRING);
    return moved;
}

bool ak_guard_open(ak_script *script) {
    /* A step for each KB, at Lua's slowest pace and with no rest between cycles, so that every
     * frame pays the same. At its default pace a whole cycle lands in one frame. */
    enum { GC_STEP_LOG2 = 10, GC_PACE = 1, GC_PAUSE = 100 };
    script->meter.allowed = ak_memory_budget(script);
    script->lua = lua_newstate(metered_resize, script);
    if (!script->lua) return false;
    *(ak_script **)lua_getextraspace(script->lua) = script;
    lua_gc(script->lua, LUA_GCINC, GC_PAUSE, GC_PACE, GC_STEP_LOG2);
    lua_pushcfunction(script->lua, ak_message_handler);
    return true;
}

void ak_guard_close(ak_script *script) {
    if (script->lua) lua_close(script->lua);
    for (void *block = script->meter.spare_blocks, *next = NULL; block; block = next) {
        memcpy((void *)&next, block, sizeof next);
        ak_free(&script->host->def.allocator, block, SPARE_SIZE);
    }
}

/* Lua calls no handler when memory runs out, so those errors get the line where :aim() starts. */
static aim_status explain_failure(ak_script *script, int result) {
    ak_meter *meter = &script->meter;
    lua_pop(script->lua, 1);
    if (meter->breach || result == LUA_ERRRUN) return AIM_SCRIPT_ERROR;
    char what[160] = "not enough memory";
    if (result != LUA_ERRMEM) snprintf(what, sizeof what, "stack overflow (endless recursion?)");
    if (result == LUA_ERRMEM && meter->capped) {
        meter->breach = AK_OVER_MEMORY;
        explain_breach(script, what, sizeof what);
    }
    ak_describe_at(script, script->name, script->call ? script->aim_line : 1, what);
    return result == LUA_ERRMEM && meter->starved && !meter->capped ? AIM_NO_MEMORY
                                                                    : AIM_SCRIPT_ERROR;
}

aim_status ak_guarded_call(ak_script *script, int arguments, int results, bool armed) {
    ak_meter *meter = &script->meter;
    meter->armed = armed;
    meter->starved = meter->capped = false;
    meter->breach = AK_WITHIN_BUDGET;
    meter->work = 0;
    script->hint = script->missing_advice = NULL;
    set_stride(script, stride_for(meter));
    bool entered = ak_locale_set(&script->host->locale, true);
    int result = lua_pcall(script->lua, arguments, results, AK_HANDLER_SLOT);
    meter->armed = false;
    aim_status status = result == LUA_OK ? AIM_OK : explain_failure(script, result);
    ak_locale_set(&script->host->locale, entered);
    return status;
}

aim_status ak_guarded_run(ak_script *script, lua_CFunction function, void *data, int results,
                          bool armed) {
    lua_pushcfunction(script->lua, function);
    lua_pushlightuserdata(script->lua, data);
    return ak_guarded_call(script, 1, results, armed);
}

/* Refuses the first allocation, and notes what Lua said it was for. */
static void *note_first_request(void *user, void *block, size_t type, size_t size) {
    (void)block;
    (void)size;
    *(size_t *)user = type;
    return NULL;
}

/* Only from 5.2 on does Lua name the type, and only then is lua_version sure to be its own. */
bool ak_lua_is_right(void) {
    size_t type = 0;
    lua_newstate(note_first_request, &type);
    return type == LUA_TTHREAD && lua_version(NULL) == LUA_VERSION_NUM;
}
