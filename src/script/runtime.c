/* Loads aimkit's own Lua, the files in lua/, into a script's state. They get one another with a
 * `require` that no script can reach. Each file is compiled on first use: compiling is most of the
 * cost of making a script, and many scripts never use the files for saves or for shot:run. */
#include <string.h>

#include "script/budgets.h"
#include "script/script_internal.h"

/* Each file of lua/ as an array of bytes, which build-aux/scripts/embed-lua makes. */
#include "embedded_lua.h"

static const struct embedded_file {
    const char *name;
    const unsigned char *text;
    size_t size;
} embedded_files[] = {
#define EMBEDDED(name)                                                                             \
    { #name, embedded_##name, sizeof embedded_##name }
    EMBEDDED(behaviour_table),    EMBEDDED(children),
    EMBEDDED(environment),        EMBEDDED(objects),
    EMBEDDED(params_and_presets), EMBEDDED(saved_state),
    EMBEDDED(self_state),         EMBEDDED(source_text),
    EMBEDDED(versions),           {NULL, NULL, 0}};

/* The address of this is the registry's key for the table of loaded modules, by name. */
static const char loaded_modules_key = 0;

static int run_embedded_file(lua_State *L) {
    const char *name = lua_touserdata(L, 1);
    const struct embedded_file *file = embedded_files;
    while (file->name && strcmp(file->name, name) != 0) file++;
    if (!file->name) return luaL_error(L, "no module '%s'", name);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &loaded_modules_key);
    if (luaL_loadbufferx(L, (const char *)file->text, file->size, AK_OWN_CHUNK_NAME, "t"))
        return lua_error(L);
    lua_call(L, 0, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, 2, name);
    return 1;
}

/* The script pays for neither the instructions nor the memory. The collector is paused meanwhile,
 * so that the growth in memory is the module's alone. That growth includes any modules that this
 * one requires, so it replaces what their own loads have added to `aimkit_bytes`. */
static void load_module(lua_State *L, const char *name) {
    ak_usage *usage = &ak_script_of(L)->usage;
    const size_t bytes_before = usage->bytes, aimkit_bytes_before = usage->aimkit_bytes;
    const bool was_collecting = lua_gc(L, LUA_GCISRUNNING);
    lua_gc(L, LUA_GCSTOP);
    lua_pushcfunction(L, run_embedded_file);
    lua_pushlightuserdata(L, (void *)name);
    bool loaded = ak_call_off_budget(L, 1);
    if (was_collecting) lua_gc(L, LUA_GCRESTART);
    if (!loaded) lua_error(L);
    if (usage->bytes > bytes_before)
        usage->aimkit_bytes = aimkit_bytes_before + usage->bytes - bytes_before;
}

/* Pushes two values: the table of loaded modules, and then the module. */
static void push_module(lua_State *L, const char *name) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &loaded_modules_key);
    if (lua_getfield(L, -1, name) != LUA_TNIL) return;
    lua_pop(L, 1);
    load_module(L, name);
}

static int require_module(lua_State *L) {
    push_module(L, luaL_checkstring(L, 1));
    return 1;
}

void ak_open_runtime(lua_State *L) {
    lua_newtable(L);
    lua_insert(L, -2);
    lua_setfield(L, -2, "c_functions");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &loaded_modules_key);
    lua_register(L, "require", require_module);
}

void ak_push_lua_function(lua_State *L, const char *module, const char *function) {
    push_module(L, module);
    lua_getfield(L, -1, function);
    lua_copy(L, -1, -3);
    lua_pop(L, 2);
}

typedef struct named_call {
    const char *module, *function;
    uint32_t slot;
} named_call;

static int make_named_call(lua_State *L) {
    const named_call *call = lua_touserdata(L, 1);
    ak_push_lua_function(L, call->module, call->function);
    lua_pushinteger(L, call->slot);
    lua_call(L, 1, 0);
    return 0;
}

aim_status ak_run_lua_function(ak_script *script, const char *module, const char *function,
                               uint32_t slot) {
    named_call call = {module, function, slot};
    return ak_protected_run(script, make_named_call, &call, 0, false);
}
