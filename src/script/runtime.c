/* Loads our own Lua, and calls it. */
#include "script/runtime.h"

#include <string.h>

/* Each file of lua/ as bytes, made by build-aux/scripts/embed-lua. */
#include "embedded_lua.h"

/* Their addresses are keys in the registry: of the kit, and of the helpers that are loaded. */
static const char kit_key = 0, helpers_key = 0;

static const struct helper_row {
    char name[16];
    const unsigned char *text;
    size_t size;
    bool for_loading;
} helper_rows[] = {
#define HELPER(name) #name, embedded_##name, sizeof embedded_##name
    {HELPER(attacks), true},     {HELPER(class), true},    {HELPER(encoding), false},
    {HELPER(environment), true}, {HELPER(inspect), false}, {HELPER(library), true},
    {HELPER(parts), false},      {HELPER(presets), true},  {HELPER(preview), false},
    {HELPER(saves), false},      {HELPER(selves), false},  {HELPER(showing), false},
    {HELPER(slim), false},       {HELPER(sorting), false}, {HELPER(source), true},
    {HELPER(values), true},      {HELPER(versions), true}};

enum { HELPER_COUNT = sizeof helper_rows / sizeof *helper_rows };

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

static int run_helper_file(lua_State *L) {
    const char *name = lua_touserdata(L, 1);
    const struct helper_row *row = helper_rows;
    while (row < helper_rows + HELPER_COUNT && strcmp(row->name, name) != 0) row++;
    if (row == helper_rows + HELPER_COUNT) return luaL_error(L, "no helper '%s'", name);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &helpers_key);
    if (luaL_loadbufferx(L, (const char *)row->text, row->size, name, "t")) lua_error(L);
    strip_chunk(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &kit_key);
    lua_call(L, 1, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, 2, name);
    return 1;
}

/* On a thread of its own, whose instructions leave the count of a running script as it was. */
static void load_helper(lua_State *L, const char *name) {
    ak_meter *meter = ak_meter_of(L);
    bool armed = meter->armed;
    meter->armed = false;
    lua_State *loader = lua_newthread(L);
    lua_sethook(loader, NULL, 0, 0);
    lua_pushcfunction(loader, run_helper_file);
    lua_pushlightuserdata(loader, (void *)name);
    int result = lua_pcall(loader, 1, 1, 0);
    meter->armed = armed;
    lua_xmove(loader, L, 1);
    lua_remove(L, -2);
    if (result != LUA_OK) lua_error(L);
}

/* Pushes two values, the second of them the helper's table. */
static void find_helper(lua_State *L, const char *name) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &helpers_key);
    if (lua_getfield(L, -1, name) != LUA_TNIL) return;
    lua_pop(L, 1);
    load_helper(L, name);
}

static int kit_load(lua_State *L) {
    find_helper(L, luaL_checkstring(L, 1));
    return 1;
}

void ak_open_runtime(lua_State *L) {
    lua_pushcfunction(L, kit_load);
    lua_setfield(L, -2, "load");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &kit_key);
    lua_newtable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &helpers_key);
}

void ak_push_from_helper(lua_State *L, const char *helper, const char *name) {
    find_helper(L, helper);
    lua_getfield(L, -1, name);
    lua_copy(L, -1, -3);
    lua_pop(L, 2);
}

typedef struct helper_call {
    const char *helper, *function;
    uint32_t slot;
} helper_call;

static int call_by_name(lua_State *L) {
    const helper_call *call = lua_touserdata(L, 1);
    ak_push_from_helper(L, call->helper, call->function);
    lua_pushinteger(L, call->slot);
    lua_call(L, 1, 0);
    return 0;
}

aim_status ak_run_helper(ak_meter *meter, const char *helper, const char *function, uint32_t slot) {
    helper_call call = {helper, function, slot};
    return ak_guarded_run(meter, call_by_name, &call, 0, false);
}

static bool is_for_loading(const char *name) {
    for (int i = 0; i < HELPER_COUNT; i++) {
        if (strcmp(helper_rows[i].name, name) == 0) return helper_rows[i].for_loading;
    }
    return false;
}

void ak_forget_loading_helpers(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &helpers_key);
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_pop(L, 1);
        if (!is_for_loading(lua_tostring(L, -1))) continue;
        lua_pushvalue(L, -1);
        lua_pushnil(L);
        lua_rawset(L, -4);
    }
    lua_pop(L, 1);
}

static int find_loading_helpers(lua_State *L) {
    for (int i = 0; i < HELPER_COUNT; i++) {
        if (helper_rows[i].for_loading) find_helper(L, helper_rows[i].name);
        lua_settop(L, 0);
    }
    return 0;
}

void ak_recall_loading_helpers(ak_meter *meter) {
    (void)ak_guarded_run(meter, find_loading_helpers, NULL, 0, false);
}
