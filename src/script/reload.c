/* Loads a new version of a script, and swaps it for the running one. The first load and every
 * reload take the same steps, whose Lua side is lua/versions.lua. A load that fails changes nothing
 * that is in use. */
#include <string.h>

#include "script/budgets.h"
#include "script/script_internal.h"

/* ---- Copying a version's params out of Lua ----
 * Each of these functions reads the table on top of the stack. The strings that they find stay in
 * Lua. `keeper` is the stack index of a table that keeps those strings and the new arrays alive. */

static void *new_kept_array(lua_State *L, int keeper, int count, size_t item_size) {
    size_t size = (size_t)count * item_size;
    void *array = memset(lua_newuserdatauv(L, size, 0), 0, size);
    lua_rawseti(L, keeper, (lua_Integer)lua_rawlen(L, keeper) + 1);
    return array;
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

/* Reads a field that may be a number, a boolean or a string, and returns which kind it is. */
static aim_param_kind value_field(lua_State *L, const char *name, double *value,
                                  const char **string) {
    int type = lua_getfield(L, -1, name);
    *value =
        type == LUA_TNUMBER ? lua_tonumber(L, -1) : type == LUA_TBOOLEAN && lua_toboolean(L, -1);
    *string = type == LUA_TSTRING ? lua_tostring(L, -1) : "";
    lua_pop(L, 1);
    if (type == LUA_TNUMBER) return AIM_NUMBER;
    return type == LUA_TBOOLEAN ? AIM_BOOLEAN : AIM_STRING;
}

static bool flag_field(lua_State *L, const char *name) {
    lua_getfield(L, -1, name);
    bool flag = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return flag;
}

/* Pushes a field that is a list or nil, and returns its length. */
static int push_list_field(lua_State *L, const char *name) {
    lua_getfield(L, -1, name);
    return (int)lua_rawlen(L, -1);
}

/* Returns NULL if the list is nil or empty. */
static const char **strings_field(lua_State *L, int keeper, const char *name, int *count) {
    *count = push_list_field(L, name);
    const char **strings =
        *count ? (const char **)new_kept_array(L, keeper, *count, sizeof *strings) : NULL;
    for (int i = 0; i < *count; i++) {
        lua_rawgeti(L, -1, i + 1);
        strings[i] = lua_tostring(L, -1);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return strings;
}

static aim_any_param copy_param(lua_State *L, int keeper) {
    aim_any_param param = {.name = text_field(L, "name"), .doc = text_field(L, "doc")};
    param.order = (int)number_field(L, "order");
    param.kind = value_field(L, "default", &param.value, &param.string);
    param.choices = strings_field(L, keeper, "choices", &param.choice_count);
    if (param.kind == AIM_BOOLEAN) param.max = param.step = 1;
    if (param.kind != AIM_NUMBER) return param;
    param.min = number_field(L, "min");
    param.max = number_field(L, "max");
    param.step = number_field(L, "step");
    return param;
}

static ak_preset_value copy_preset_value(lua_State *L) {
    ak_preset_value item = {.preset = text_field(L, "preset"),
                            .param = (int)number_field(L, "param_index") - 1};
    value_field(L, "value", &item.value, &item.string);
    return item;
}

/* The table on top is the version's summary, which serves as the keeper. */
static ak_script_params copy_params(lua_State *L) {
    const int keeper = lua_gettop(L);
    ak_script_params copy = {.param_count = push_list_field(L, "params")};
    copy.params = new_kept_array(L, keeper, copy.param_count, sizeof *copy.params);
    for (int i = 0; i < copy.param_count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i + 1);
        copy.params[i] = copy_param(L, keeper);
    }
    lua_pop(L, 1);
    copy.value_count = push_list_field(L, "preset_values");
    copy.values = new_kept_array(L, keeper, copy.value_count, sizeof *copy.values);
    for (int i = 0; i < copy.value_count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i + 1);
        copy.values[i] = copy_preset_value(L);
    }
    lua_pop(L, 1);
    copy.presets = strings_field(L, keeper, "preset_names", &copy.preset_count);
    return copy;
}

/* ---- Building a version and swapping it in ---- */

/* Runs the script's files to fill in the version at a stack index. The new version gets a whole
 * memory budget of its own, since the old version is still there beside it. */
static void run_files(lua_State *L, int version) {
    ak_script *script = ak_script_of(L);
    ak_push_lua_function(L, "versions", "run");
    lua_pushvalue(L, version);
    script->usage.allowed_bytes = ak_memory_used(script) + script->host->def.budgets.memory;
    ak_start_budget(script);
    lua_call(L, 1, 0);
    script->usage.enforced = false;
    lua_sethook(L, NULL, 0, 0);
}

/* Returns the values for AK_STACK_AIM to AK_STACK_SUMMARY. The swap comes last, so an error in any
 * earlier step leaves the old version running. */
static int load_version(lua_State *L) {
    enum { VERSION = 2, SUMMARY };
    ak_script *script = ak_script_of(L);
    ak_push_lua_function(L, "versions", "create");
    lua_pushstring(L, script->sources.path);
    lua_call(L, 1, 1);
    run_files(L, VERSION);

    ak_push_lua_function(L, "versions", "finish");
    lua_pushvalue(L, VERSION);
    lua_call(L, 1, 1);
    ak_version loaded = {.number = script->version.number,
                         .suspended = script->version.suspended,
                         .aim_line = (int)number_field(L, "aim_line"),
                         .has_ended = flag_field(L, "has_ended"),
                         .runs_on_reload = flag_field(L, "runs_on_reload")};
    loaded.params = copy_params(L);

    ak_push_lua_function(L, "versions", "swap_in");
    lua_pushvalue(L, VERSION);
    lua_call(L, 1, 4);
    lua_pushvalue(L, SUMMARY);
    loaded.has_arm = lua_isfunction(L, -2);
    script->version = loaded;
    return 5;
}

/* Gives the version a new number, never 0, so that each `self` is bound again before it is used. */
static void renumber(ak_version *version) {
    version->number = version->number % UINT32_MAX + 1;
}

static bool uses_half_its_memory(const ak_script *script) {
    return ak_memory_used(script) > ak_memory_budget(script) / 2;
}

/* If what broke the memory budget is kept in `self`, no version could run until that has gone. */
static void shrink_self_tables(ak_script *script) {
    static const struct {
        const char *function, *result;
    } remedies[] = {{"drop_large_fields", "its large fields were dropped"},
                    {"drop_all", "it starts afresh"}};
    int tried = 0;
    while (tried < 2 && uses_half_its_memory(script)) {
        ak_run_lua_function(script, "self_state", remedies[tried++].function, 0);
        ak_collect_all_garbage(script);
    }
    if (tried == 0) return;
    ak_set_fault(script, (ak_place){script->sources.path, 1},
                 "self had filled the memory budget, so ");
    ak_extend_fault(script, remedies[tried - 1].result);
    ak_log_fault(script);
}

static void log_reload(ak_script *script) {
    ak_message message;
    ak_message_begin(&message, AIM_LOG_INFO, script->sources.path, 0);
    message.behaviour = script->behaviour;
    ak_message_add(&message, "reloaded");
    ak_host_log(script->host, ak_message_fields(&message));
}

/* Takes load_version's results off the stack, and forgets the old version's errors and warnings. */
static void start_version(ak_script *script) {
    ak_version *version = &script->version;
    for (int index = AK_STACK_SUMMARY; index >= AK_STACK_AIM; index--)
        lua_replace(script->lua, index);
    script->log.standing.text[0] = '\0';
    script->log.errors.count = script->log.warnings.count = 0;
    script->numbers_read.count = 0;
    if (script->tried_to_load) log_reload(script);
    if (ak_run_lua_function(script, "versions", "review", 0) != AIM_OK) ak_log_fault(script);
    ak_collect_all_garbage(script);
    if (version->suspended == AK_OVER_MEMORY) shrink_self_tables(script);
    renumber(version);
    version->hash = ak_sources_hash(&script->sources);
    version->suspended = AK_WITHIN_BUDGET;
}

static void keep_old_version(ak_script *script, aim_status load_before) {
    bool no_memory = script->last_load == AIM_NO_MEMORY;
    /* Memory may have run out while each `self` was being unbound, so have them all bound again. */
    if (no_memory && script->version.number) renumber(&script->version);
    ak_collect_all_garbage(script);
    script->log.standing = script->log.fault;
    /* Every faulty edit is logged, even with the same error as the last. But a load that lacks
     * memory is tried again at every poll, so that error is logged only the first time. */
    if (!no_memory || load_before != AIM_NO_MEMORY)
        ak_host_log(script->host, ak_message_fields(&script->log.fault));
}

aim_status ak_script_load(ak_script *script) {
    const ak_largest largest_before = script->usage.largest;
    const aim_status load_before = script->last_load;
    script->usage.largest = (ak_largest){0};
    ak_seed_draws(script, script->host->def.seed);
    ak_sources_begin_load(script);
    script->last_load = ak_protected_run(script, load_version, NULL, 5, false);
    ak_sources_end_load(script);
    script->usage.allowed_bytes = ak_memory_budget(script);
    if (script->last_load == AIM_OK) {
        start_version(script);
    } else {
        script->usage.largest = largest_before;
        keep_old_version(script, load_before);
    }
    script->tried_to_load = true;
    return script->last_load;
}

/* What broke the budget may be in the files' own variables, so those start afresh too. The files
 * are not read again, since the game may never have asked for reloads. */
void ak_script_start_level(ak_script *script) {
    script->version.runaway_previews = script->version.previews_to_skip = 0;
    if (!script->version.suspended) return;
    script->version.suspended = AK_WITHIN_BUDGET;
    script->sources.restarting = true;
    ak_script_load(script);
    script->sources.restarting = false;
}

/* ---- The running version ---- */

bool ak_script_has_version(const ak_script *script) {
    return script->version.number != 0;
}

uint64_t ak_script_stamp(const ak_script *script) {
    return script->version.hash | 1;
}

bool ak_script_runs_on_reload(const ak_script *script) {
    return script->version.runs_on_reload;
}

const ak_script_params *ak_script_params_of(const ak_script *script) {
    return &script->version.params;
}
