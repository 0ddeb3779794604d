/* Creates a script's Lua state, and swaps new versions into it. */
#include <stdio.h>
#include <string.h>

#include "script/sandbox.h"

/* Each file of lua/ as bytes, made by build-aux/scripts/embed-lua. */
#include "embedded_lua.h"

/* Each helper is called with the table `kit`, and adds itself to it. */
static void run_helpers(lua_State *L, int kit) {
    static const struct {
        const unsigned char *text;
        size_t size;
    } helpers[] = {
#define HELPER(name) {embedded_##name, sizeof embedded_##name}
        HELPER(library), HELPER(environment), HELPER(class), HELPER(state), HELPER(runtime)};
    for (size_t i = 0; i < sizeof helpers / sizeof *helpers; i++) {
        const char *text = (const char *)helpers[i].text;
        if (luaL_loadbufferx(L, text, helpers[i].size, "=" AK_HELPER_NAME, "t")) lua_error(L);
        lua_pushvalue(L, kit);
        lua_call(L, 1, 0);
    }
}

/* Returns the values of the permanent slots, from the runtime to the extras. */
static int set_up_state(lua_State *L) {
    enum { KIT = 2, RUNTIME };
    ak_open_vec(L);
    ak_open_tracker(L);
    lua_newtable(L);
    ak_push_library(L);
    lua_setfield(L, KIT, "standard");
    ak_push_natives(L);
    lua_setfield(L, KIT, "native");
    run_helpers(L, KIT);
    lua_getfield(L, KIT, "runtime");
    lua_pushvalue(L, RUNTIME);
    lua_setfield(L, LUA_REGISTRYINDEX, AK_RUNTIME_KEY);
    ak_push_shot(L);
    lua_getfield(L, RUNTIME, "selves");
    lua_getfield(L, RUNTIME, "extras");
    return AK_EXTRAS_SLOT - AK_RUNTIME_SLOT + 1;
}

ak_script *ak_script_create(ak_host *host, const char *name, aim_behaviour handle) {
    ak_script *script = ak_allocate_zeroed(&host->def.allocator, sizeof *script);
    if (!script) return NULL;
    script->host = host;
    script->handle = handle;
    script->name = ak_copy_text(&host->def.allocator, name, strlen(name));
    if (!script->name || !ak_guard_open(script) ||
        ak_guarded_run(script, set_up_state, NULL, LUA_MULTRET, false) != AIM_OK) {
        ak_script_destroy(script);
        return NULL;
    }
    lua_settop(script->lua, AK_SLOT_COUNT);
    return script;
}

void ak_script_destroy(ak_script *script) {
    if (!script) return;
    const aim_allocator *allocator = &script->host->def.allocator;
    ak_guard_close(script);
    ak_unwatch_all(script);
    ak_array_free(&script->watched, allocator, sizeof(ak_watch));
    ak_free(allocator, script->source, script->source_size + 1);
    ak_free_text(allocator, script->name);
    ak_free(allocator, script, sizeof *script);
}

static const char *text_field(lua_State *L, const char *name) {
    lua_getfield(L, -1, name);
    const char *text = lua_tostring(L, -1);
    lua_pop(L, 1);
    return text;
}

static double number_field(lua_State *L, const char *name) {
    lua_getfield(L, -1, name);
    double number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return number;
}

/* The version keeps the array, and the strings that it points to, alive. */
static aim_param *list_params(lua_State *L, int version, int *count) {
    lua_getfield(L, version, "numbers");
    *count = (int)lua_rawlen(L, -1);
    aim_param *params = lua_newuserdatauv(L, sizeof *params * (size_t)*count, 0);
    lua_setfield(L, version, "listed");
    for (int i = 0; i < *count; i++) {
        lua_rawgeti(L, -1, i + 1);
        params[i].name = text_field(L, "name");
        params[i].doc = text_field(L, "doc");
        params[i].value = number_field(L, "default");
        params[i].min = number_field(L, "min");
        params[i].max = number_field(L, "max");
        params[i].step = number_field(L, "step");
        lua_pop(L, 1);
    }
    return params;
}

/* Only the first step runs the script. The swap comes last, and allocates nothing. */
static int load_version(lua_State *L) {
    enum { VERSION = 2 };
    ak_script *script = ak_script_of(L);
    ak_push_runtime(L, "build");
    lua_pushstring(L, script->name);
    lua_call(L, 1, 1);
    script->meter.armed = false;
    ak_push_runtime(L, "survey");
    lua_pushvalue(L, VERSION);
    lua_call(L, 1, 2);
    int count = 0, line = (int)lua_tointeger(L, -2);
    bool has_ended = lua_toboolean(L, -1);
    const aim_param *params = list_params(L, VERSION, &count);
    ak_push_runtime(L, "swap");
    lua_pushvalue(L, VERSION);
    lua_call(L, 1, 1);
    script->params = params;
    script->param_count = count;
    script->aim_line = line;
    script->has_ended = has_ended;
    return 1;
}

/* Lua gives back a deep stack by halves, so one collection may not be enough. */
static void collect_all(ak_script *script) {
    size_t before = 0;
    do {
        before = script->meter.used;
        lua_gc(script->lua, LUA_GCCOLLECT);
    } while (script->meter.used < before - before / 16);
}

/* If what broke the memory budget lives in `self`, no version could run until it has gone. */
static void relieve_memory(ak_script *script) {
    static const char *const remedies[] = {"slim_selves", "drop_selves"};
    static const char *const told[] = {"its large fields were dropped", "it starts afresh"};
    int tried = 0;
    while (tried < 2 && script->meter.used > ak_memory_budget(script) / 2) {
        ak_run_runtime(script, remedies[tried++]);
        collect_all(script);
    }
    if (tried == 0) return;
    ak_describe_at(script, script->name, 1, "self had filled the memory budget, so ");
    ak_message_add(&script->message, "%s", told[tried - 1]);
    ak_host_log(script->host, ak_message_fields(&script->message));
}

/* A new number, never 0, so that each `self` is bound again before it is used. */
static void count_version(ak_script *script) {
    script->version = script->version % UINT32_MAX + 1;
}

static void begin_version(ak_script *script) {
    lua_State *L = script->lua;
    lua_replace(L, AK_AIM_SLOT);
    script->has_fixed_plan = false;
    script->plan_may_be_fixed =
        !lua_iscfunction(L, AK_AIM_SLOT) && !lua_getupvalue(L, AK_AIM_SLOT, 1);
    lua_settop(L, AK_SLOT_COUNT);
    collect_all(script);
    if (script->suspended == AK_OVER_MEMORY) relieve_memory(script);
    count_version(script);
    script->suspended = AK_WITHIN_BUDGET;
    script->error.text[0] = '\0';
}

aim_status ak_script_load(ak_script *script) {
    ak_meter *meter = &script->meter;
    const ak_meter before = *meter;
    bool is_reload = script->tried;
    script->tried = true;
    /* The new version is measured alone, since the old one is still there. */
    meter->allowed = meter->used + script->host->def.budgets.memory;
    meter->longest_string = meter->largest_block = 0;
    ak_key_draws(script, script->host->def.seed);
    if (!script->retry) script->logged.count = 0;
    ak_unwatch_all(script);
    aim_status status = ak_guarded_run(script, load_version, NULL, 1, true);
    meter->allowed = ak_memory_budget(script);
    script->retry = status == AIM_NO_MEMORY;
    script->load_failed = status != AIM_OK;
    if (status == AIM_OK) {
        if (is_reload) {
            ak_message_begin(&script->message, AIM_LOG_INFO, script->name, 0);
            ak_message_add(&script->message, "reloaded");
            script->message.behaviour = script->handle;
            script->error.text[0] = '\0';
            ak_host_log(script->host, ak_message_fields(&script->message));
        }
        begin_version(script);
        return status;
    }
    /* Memory may have run out halfway through the swap, so have each `self` bound again. */
    if (script->retry && script->version) count_version(script);
    meter->longest_string = before.longest_string;
    meter->largest_block = before.largest_block;
    collect_all(script);
    ak_report(script, true);
    return status;
}

const char *ak_script_name(const ak_script *script) {
    return script->name;
}

aim_message ak_script_error(const ak_script *script) {
    return script->error.text[0] ? ak_message_fields(&script->error) : (aim_message){0};
}

bool ak_script_has_version(const ak_script *script) {
    return script->version != 0;
}

bool ak_script_in_use(const ak_script *script) {
    return script->shooters > 0;
}

int ak_script_params(const ak_script *script, const aim_param **params) {
    *params = script->params;
    return script->param_count;
}
