/* Loads our own Lua, and calls it. */
#include "script/runtime.h"

#include <string.h>

/* Each file of lua/ as bytes, made by build-aux/scripts/embed-lua. */
#include "embedded_lua.h"

static const char runtime_key = 0; /* Its address is the key in the registry. */

typedef struct dump {
    bool begun; /* Not before lua_dump has found its function, on top of the stack. */
    luaL_Buffer bytes;
} dump;

static int add_to_dump(lua_State *L, const void *bytes, size_t size, void *user) {
    dump *out = user;
    if (!out->begun) luaL_buffinit(L, &out->bytes);
    out->begun = true;
    luaL_addlstring(&out->bytes, bytes, size);
    return 0;
}

/* Drops the lines and names of the chunk on top: no message shows them, and each state has a copy.
 */
static void strip_chunk(lua_State *L) {
    dump out = {.begun = false};
    lua_dump(L, add_to_dump, &out, true);
    luaL_pushresult(&out.bytes);
    size_t size = 0;
    const char *bytes = lua_tolstring(L, -1, &size);
    if (luaL_loadbufferx(L, bytes, size, "=?", "b")) lua_error(L);
    lua_replace(L, -3);
    lua_pop(L, 1);
}

void ak_push_helper(lua_State *L, const char *name) {
    static const struct {
        char name[16];
        const unsigned char *text;
        size_t size;
    } helpers[] = {
#define HELPER(name) {#name, embedded_##name, sizeof embedded_##name}
        HELPER(attacks), HELPER(class),  HELPER(encoding), HELPER(environment), HELPER(inspect),
        HELPER(library), HELPER(parts),  HELPER(presets),  HELPER(preview),     HELPER(runtime),
        HELPER(saves),   HELPER(selves), HELPER(slim),     HELPER(source)};
    for (size_t i = 0; i < sizeof helpers / sizeof *helpers; i++) {
        const char *text = (const char *)helpers[i].text;
        if (strcmp(name, helpers[i].name) != 0) continue;
        if (luaL_loadbufferx(L, text, helpers[i].size, name, "t")) lua_error(L);
        strip_chunk(L);
        return;
    }
    luaL_error(L, "no helper '%s'", name);
}

void ak_open_runtime(lua_State *L) {
    ak_push_helper(L, "runtime");
    lua_insert(L, -2);
    lua_call(L, 1, 1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &runtime_key);
}

void ak_push_runtime(lua_State *L, const char *name) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &runtime_key);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}

typedef struct runtime_call {
    const char *function;
    uint32_t slot;
} runtime_call;

static int call_by_name(lua_State *L) {
    const runtime_call *call = lua_touserdata(L, 1);
    ak_push_runtime(L, call->function);
    lua_pushinteger(L, call->slot);
    lua_call(L, 1, 0);
    return 0;
}

aim_status ak_run_runtime(ak_meter *meter, const char *function, uint32_t slot) {
    runtime_call call = {function, slot};
    return ak_guarded_run(meter, call_by_name, &call, 0, false);
}
