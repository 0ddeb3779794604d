/* Holds a script to its budgets. A hook counts its instructions, and the allocator counts its
 * memory. Work that is done in C, where no hook runs, is charged at the prices in budgets.h. */
#include "script/budgets.h"

#include <stdio.h>
#include <string.h>

#include "script/script_internal.h"

enum {
    HOOK_INTERVAL = 100,  /* The usual number of instructions between calls of the count hook. */
    VERBS_PER_BUDGET = 8, /* One verb is charged at most 1/8 of the budget. */

    /* The overhead limit is twice the budget, but never less than this (twice the default budget):
     * a host that lowers the budget does not make aimkit's own work any less. */
    LEAST_OVERHEAD_LIMIT = 1000000
};

static void count_hook(lua_State *L, lua_Debug *frame);

/* Lua forgets the instructions since the last hook when the interval is set. So whether this is
 * called must not depend on the state's past, or two runs would be charged differently. */
static void set_hook_interval(ak_script *script, int interval) {
    script->usage.hook_interval = interval;
    lua_sethook(script->lua, count_hook, LUA_MASKCOUNT, interval);
}

static size_t instruction_budget(const ak_script *script) {
    return script->host->def.budgets.instructions;
}

static size_t overhead_limit(const ak_script *script) {
    size_t twice = 2 * instruction_budget(script);
    return twice > LEAST_OVERHEAD_LIMIT ? twice : LEAST_OVERHEAD_LIMIT;
}

static void add_charge(ak_usage *usage, size_t work) {
    *(usage->at_flat_price ? &usage->overhead : &usage->work) += work;
}

/* ---- Reusing small blocks ----
 * Vecs and small tables are most of a script's garbage. Their blocks are kept for reuse, so that a
 * fight that has settled down makes no calls to the host's allocator. */

/* In bytes. The first size holds a vec or a table, and the second the fields of an outcome. */
static const struct {
    size_t least, size;
} reused_sizes[AK_REUSED_SIZES] = {{16 + 4 * sizeof(void *), 64}, {160, 192}};

/* The list for blocks of this size, which it rounds up; or NULL if such blocks are not reused. */
static ak_free_blocks *list_for_size(ak_usage *usage, size_t *size) {
    for (int i = 0; i < AK_REUSED_SIZES; i++) {
        if (*size < reused_sizes[i].least || *size > reused_sizes[i].size) continue;
        *size = reused_sizes[i].size;
        return &usage->free_blocks[i];
    }
    return NULL;
}

static void push_free_block(ak_free_blocks *list, void *block) {
    memcpy(block, (void *)&list->first, sizeof list->first);
    list->first = block;
    list->count++;
}

static void *pop_free_block(ak_free_blocks *list) {
    void *block = list->first;
    memcpy((void *)&list->first, block, sizeof list->first);
    list->count--;
    return block;
}

/* The peak of a script's garbage varies a little from one collection to the next. So when the free
 * blocks run out, their number grows by a quarter, as an array would, and soon stops growing. */
static void stock_free_blocks(ak_free_blocks *list, size_t size, const aim_allocator *allocator) {
    enum { MOST_AT_ONCE = 256 };
    size_t more = list->made / 4;
    for (size_t i = 0; i < more && i < MOST_AT_ONCE; i++) {
        void *block = ak_resize(allocator, NULL, 0, size);
        if (!block) return;
        push_free_block(list, block);
        list->made++;
    }
}

static void *resize_block(ak_script *script, void *block, size_t old_size, size_t new_size) {
    const aim_allocator *allocator = &script->host->def.allocator;
    ak_free_blocks *old_list = list_for_size(&script->usage, &old_size);
    ak_free_blocks *new_list = list_for_size(&script->usage, &new_size);
    if (old_size == new_size) return block;
    /* A block may have been resized to this size. Keeping all of those would be a leak. */
    if (old_list && new_size == 0 && old_list->count < old_list->made) {
        push_free_block(old_list, block);
        return NULL;
    }
    if (old_size == 0 && new_list) {
        new_list->made += !new_list->first;
        if (!new_list->first && script->usage.enforced)
            stock_free_blocks(new_list, new_size, allocator);
        if (new_list->first) return pop_free_block(new_list);
    }
    return ak_resize(allocator, block, old_size, new_size);
}

/* ---- Counting memory ---- */

size_t ak_memory_used(const ak_script *script) {
    const ak_usage *usage = &script->usage;
    return usage->bytes > usage->aimkit_bytes ? usage->bytes - usage->aimkit_bytes : 0;
}

size_t ak_memory_budget(const ak_script *script) {
    const size_t for_each_shooter = 1024;
    return script->host->def.budgets.memory + for_each_shooter * script->most_shooters;
}

/* `type` is LUA_TNIL for a block that is not an object, such as a table's slots or a stack. Those
 * blocks and short strings are free, because when Lua allocates them depends on its random seed and
 * on the collector. A script must spend instructions in proportion to fill them anyway. The box of
 * a string buffer, six words, is free too, because a 32-bit Lua needs one for shorter strings. */
static void charge_allocation(ak_script *script, size_t type, size_t size) {
    enum { SMALLEST_LONG_STRING = 66 }; /* Bytes, with the header. Lua interns shorter strings. */
    ak_usage *usage = &script->usage;
    if (type == LUA_TUSERDATA && size <= 6 * sizeof(void *)) return;
    /* A string's header holds two pointers, which count as 8 bytes each on every machine. */
    if (type == LUA_TSTRING) size += 2 * (8 - sizeof(void *));
    size_t *largest = type == LUA_TSTRING ? &usage->largest.string : &usage->largest.block;
    if (size > *largest) *largest = size;
    if (type == LUA_TNIL || (type == LUA_TSTRING && size < SMALLEST_LONG_STRING)) return;
    size_t price = type == LUA_TSTRING ? size / AK_BYTES_PER_INSTRUCTION : 0;
    add_charge(usage, price > AK_PRICE_OBJECT ? price : AK_PRICE_OBJECT);
    /* An allocator cannot raise an error, so have the hook check at the next instruction. */
    if (price > HOOK_INTERVAL) set_hook_interval(script, 1);
}

/* Lua's allocator. For a new block, Lua passes the object's type in place of the old size. The
 * count hook is what usually stops a script that is over its memory budget, because the hook can
 * name a line. This refuses only a request that would take the script past HARD_CAP times its
 * budget. */
static void *counting_resize(void *user, void *block, size_t size_or_type, size_t new_size) {
    enum { HARD_CAP = 4 };
    ak_script *script = user;
    ak_usage *usage = &script->usage;
    size_t old_size = block ? size_or_type : 0;
    bool is_charged = usage->enforced && new_size > old_size;
    if (is_charged && (new_size - old_size) / HARD_CAP + ak_memory_used(script) / HARD_CAP >
                          usage->allowed_bytes) {
        usage->hit_hard_cap = true;
        return NULL;
    }
    void *moved = resize_block(script, block, old_size, new_size);
    if (!moved && new_size > 0) {
        usage->host_refused = true;
        return NULL;
    }
    usage->bytes = usage->bytes - old_size + new_size;
    if (is_charged) charge_allocation(script, block ? LUA_TNIL : size_or_type, new_size);
    return moved;
}

void ak_excuse_growth(ak_script *script, const ak_usage *before) {
    ak_usage *usage = &script->usage;
    if (usage->bytes > before->bytes) usage->aimkit_bytes += usage->bytes - before->bytes;
    usage->largest = before->largest;
    usage->work = before->work;
}

void ak_raise_no_memory(lua_State *L) {
    ak_script_of(L)->usage.host_refused = true;
    /* lua_error recognises Lua's own message for this, and raises it as LUA_ERRMEM. */
    lua_pushliteral(L, "not enough memory");
    lua_error(L);
}

/* This waits until the script is an eighth over its budget. Otherwise a script that keeps nearly
 * all of its budget would collect at every allocation. */
static inline void collect_if_over_budget(ak_script *script) {
    enum { MOST_COLLECTIONS_IN_A_CALL = 32 };
    ak_usage *usage = &script->usage;
    if (ak_memory_used(script) <= usage->allowed_bytes + usage->allowed_bytes / 8) return;
    lua_gc(script->lua, LUA_GCCOLLECT);
    usage->over_memory = ak_memory_used(script) > usage->allowed_bytes;
    usage->overhead += overhead_limit(script) / MOST_COLLECTIONS_IN_A_CALL;
}

/* Lua gives back a deep stack by halves, so one collection may not be enough. */
void ak_collect_all_garbage(ak_script *script) {
    size_t before = 0;
    do {
        before = script->usage.bytes;
        lua_gc(script->lua, LUA_GCCOLLECT);
    } while (script->usage.bytes < before - before / 16);
}

/* ---- The C stack ----
 * Lua allows 200 nested calls through C, such as metamethods, and those can take over 1 MB of stack
 * in an unoptimised build. So each charge also measures the stack. */

/* A sanitizer may keep a local variable on the heap, so its address serves only as a last resort.
 */
static inline uintptr_t stack_position(void) {
#ifdef __GNUC__
    return (uintptr_t)__builtin_frame_address(0);
#else
    volatile char here = 0;
    return (uintptr_t)&here;
#endif
}

/* aimkit.h asks for 512 KB. The rest is for the calls between two hooks, a solve, and the host. */
static void check_c_stack(lua_State *L) {
    enum { MOST_STACK = 160 * 1024 }; /* bytes */
    uintptr_t start = ak_script_of(L)->usage.stack_start, here = stack_position();
    if ((start > here ? start - here : here - start) <= MOST_STACK) return;
    lua_pushliteral(L, "stack overflow (endless recursion?)");
    lua_error(L);
}

/* ---- Counting instructions ---- */

void ak_start_budget(ak_script *script) {
    ak_usage *usage = &script->usage;
    usage->enforced = true;
    usage->at_flat_price = usage->over_memory = false;
    usage->work = usage->overhead = 0;
    collect_if_over_budget(script);
    set_hook_interval(script, usage->over_memory ? 1 : HOOK_INTERVAL);
}

static void explain_broken_budget(const ak_script *script, char *text, size_t size) {
    const aim_budgets *budgets = &script->host->def.budgets;
    if (script->usage.broken == AK_OVER_MEMORY) {
        snprintf(text, size,
                 "over the memory budget of %zu KB (a table or string that keeps growing, or "
                 "endless recursion?)",
                 budgets->memory / 1024);
        return;
    }
    bool has_long_string = script->usage.largest.string / AK_BYTES_PER_COMPARISON >= 8;
    snprintf(text, size, "over the budget of %zu instructions (%s?)", budgets->instructions,
             has_long_string ? "a very long string, which makes each one dearer"
                             : "an endless loop or recursion");
}

/* A budget stays broken until the protected call ends. Every further instruction raises the error
 * again, so a script cannot carry on by catching it. */
static void raise_broken_budget(lua_State *L, ak_broken_budget budget) {
    ak_script *script = ak_script_of(L);
    if (!script->usage.broken) {
        char what[160];
        script->usage.broken = budget;
        explain_broken_budget(script, what, sizeof what);
        ak_set_fault_here(L, what);
    }
    set_hook_interval(script, 1);
    lua_pushboolean(L, false);
    lua_error(L);
}

void ak_charge(lua_State *L, size_t work) {
    ak_script *script = ak_script_of(L);
    ak_usage *usage = &script->usage;
    if (!usage->enforced) return;
    if (!usage->broken) collect_if_over_budget(script);
    if (usage->over_memory) raise_broken_budget(L, AK_OVER_MEMORY);
    if (!usage->broken) add_charge(usage, work);
    if (usage->broken || usage->work > instruction_budget(script) ||
        usage->overhead > overhead_limit(script)) {
        raise_broken_budget(L, AK_OVER_INSTRUCTIONS);
    }
    check_c_stack(L);
}

void ak_charge_verb(lua_State *L, size_t work) {
    size_t most = 1 + instruction_budget(ak_script_of(L)) / VERBS_PER_BUDGET;
    ak_charge(L, work < most ? work : most);
}

void ak_charge_overhead(lua_State *L, size_t overhead) {
    ak_script_of(L)->usage.overhead += overhead;
    ak_charge(L, 0);
}

void ak_charge_slow_overhead(lua_State *L) {
    ak_charge_overhead(L, overhead_limit(ak_script_of(L)) / VERBS_PER_BUDGET);
}

static void count_hook(lua_State *L, lua_Debug *frame) {
    enum { MANY_VARARGS = 250 };
    ak_script *script = ak_script_of(L);
    ak_usage *usage = &script->usage;
    if (!usage->enforced) return;
    /* One instruction can copy all of a function's varargs, so a function with many pays extra. */
    if (lua_getlocal(L, frame, -MANY_VARARGS)) {
        lua_pop(L, 1);
        add_charge(usage, instruction_budget(script) / 16);
    }
    size_t instructions = (size_t)usage->hook_interval;
    usage->overhead += instructions * (usage->largest.string / AK_BYTES_PER_COMPARISON);
    ak_charge(L, instructions);
    if (usage->hook_interval != HOOK_INTERVAL) set_hook_interval(script, HOOK_INTERVAL);
}

/* ---- Calls that are not charged by the instruction ---- */

/* Restarting the hook makes the count the same however long the call took. The flat price covers
 * the instructions that the restart forgets. */
void ak_call_at_flat_price(lua_State *L, int arguments, int results) {
    ak_script *script = ak_script_of(L);
    bool was_at_flat_price = script->usage.at_flat_price;
    script->usage.at_flat_price = true;
    lua_call(L, arguments, results);
    script->usage.at_flat_price = was_at_flat_price;
    set_hook_interval(script, HOOK_INTERVAL);
    ak_charge_verb(L, HOOK_INTERVAL);
}

/* Each Lua thread counts its own instructions, so the script's count stays exactly as it was. */
bool ak_call_off_budget(lua_State *L, int arguments) {
    ak_script *script = ak_script_of(L);
    lua_State *thread = script->off_budget_thread;
    bool was_enforced = script->usage.enforced;
    script->usage.enforced = false;
    lua_xmove(L, thread, arguments + 1);
    int result = lua_pcall(thread, arguments, 1, 0);
    lua_xmove(thread, L, 1);
    script->usage.enforced = was_enforced;
    return result == LUA_OK;
}

/* ---- Protected calls ---- */

static int handle_error(lua_State *L) {
    if (!ak_script_of(L)->usage.broken) ak_set_fault_from_error(L);
    return 1;
}

/* Pops the error. An ordinary error or a broken budget has set the fault already. Lua calls no
 * handler when memory or the C stack runs out, so the fault for those is set here. */
static aim_status status_of_failure(ak_script *script, int result) {
    ak_usage *usage = &script->usage;
    lua_pop(script->lua, 1);
    if (usage->broken || result == LUA_ERRRUN) return AIM_SCRIPT_ERROR;
    char what[160] = "not enough memory";
    if (result != LUA_ERRMEM) snprintf(what, sizeof what, "stack overflow (endless recursion?)");
    if (result == LUA_ERRMEM && usage->hit_hard_cap) {
        usage->broken = AK_OVER_MEMORY;
        explain_broken_budget(script, what, sizeof what);
    }
    ak_set_fault(script, (ak_place){script->sources.path, script->log.fallback_line}, what);
    bool host_has_no_memory = result == LUA_ERRMEM && usage->host_refused && !usage->hit_hard_cap;
    return host_has_no_memory ? AIM_NO_MEMORY : AIM_SCRIPT_ERROR;
}

aim_status ak_protected_call(ak_script *script, int arguments, int results, bool on_budget) {
    script->usage.host_refused = script->usage.hit_hard_cap = false;
    script->usage.broken = AK_WITHIN_BUDGET;
    script->usage.stack_start = stack_position();
    script->log.misspelt_param[0] = '\0';
    script->log.nil_advice = NULL;
    if (on_budget) {
        ak_start_budget(script);
    } else {
        lua_sethook(script->lua, NULL, 0, 0);
    }
    bool in_c_locale = ak_locale_set(&script->host->locale, true);
    int result = lua_pcall(script->lua, arguments, results, AK_STACK_ERROR_HANDLER);
    script->usage.enforced = false;
    aim_status status = result == LUA_OK ? AIM_OK : status_of_failure(script, result);
    ak_locale_set(&script->host->locale, in_c_locale);
    return status;
}

aim_status ak_protected_run(ak_script *script, lua_CFunction function, void *data, int results,
                            bool on_budget) {
    lua_pushcfunction(script->lua, function);
    lua_pushlightuserdata(script->lua, data);
    return ak_protected_call(script, 1, results, on_budget);
}

/* ---- Opening and closing the state ---- */

/* Lua makes a table for its first long buffer, which would be charged to whichever call came first.
 */
static int prepare_state(lua_State *L) {
    luaL_Buffer buffer;
    luaL_buffinitsize(L, &buffer, LUAL_BUFFERSIZE + 1);
    luaL_pushresult(&buffer);
    ak_script_of(L)->off_budget_thread = lua_newthread(L);
    luaL_ref(L, LUA_REGISTRYINDEX); /* Keeps the thread from being collected. */
    return 0;
}

bool ak_open_lua_state(ak_script *script) {
    /* The collector takes a small step for each KB, and barely rests between cycles, so that every
     * frame pays about the same. At Lua's own settings a whole cycle can land in one frame. */
    enum { GC_STEP_LOG2 = 10, GC_PACE = 2, GC_PAUSE = 100 };
    script->usage.allowed_bytes = ak_memory_budget(script);
    script->lua = lua_newstate(counting_resize, script);
    if (!script->lua) return false;
    *(ak_script **)lua_getextraspace(script->lua) = script;
    lua_gc(script->lua, LUA_GCINC, GC_PAUSE, GC_PACE, GC_STEP_LOG2);
    lua_pushcfunction(script->lua, handle_error);
    return ak_protected_run(script, prepare_state, NULL, 0, false) == AIM_OK;
}

void ak_close_lua_state(ak_script *script) {
    if (script->lua) lua_close(script->lua);
    for (int i = 0; i < AK_REUSED_SIZES; i++) {
        ak_free_blocks *list = &script->usage.free_blocks[i];
        while (list->first)
            ak_free(&script->host->def.allocator, pop_free_block(list), reused_sizes[i].size);
    }
}
