/* Lua's base functions, as a behaviour gets them. */
#include "script/sandbox/library.h"

#include <lualib.h>

#include "script/prices.h"
#include "script/sandbox/loops.h"
#include "script/sandbox/meter.h"
#include "script/sandbox/order.h"
#include "script/sandbox/portable_math.h"
#include "script/sandbox/text.h"
#include "script/sandbox/wrap.h"

/* Calls the function at `at` on the values above it. A broken budget cannot be caught. */
static bool call_catching(lua_State *L, int at) {
    bool excused = ak_meter_of(L)->excused;
    int result = lua_pcall(L, lua_gettop(L) - at, LUA_MULTRET, 0);
    ak_meter_of(L)->excused = excused;
    if (result == LUA_ERRMEM) lua_error(L);
    luaL_checkstack(L, 2, NULL);
    ak_spend(L, AK_PRICE_PCALL);
    return result == LUA_OK;
}

static int safe_pcall(lua_State *L) {
    luaL_checkany(L, 1);
    lua_pushboolean(L, call_catching(L, 1));
    lua_insert(L, 1);
    return lua_gettop(L);
}

/* The handler runs once the stack has unwound, as an ordinary call that the hook can count. */
static int safe_xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 1);
    lua_copy(L, 2, 1);
    lua_replace(L, 2);
    bool ok = call_catching(L, 2);
    if (!ok) {
        lua_pushvalue(L, 1);
        lua_insert(L, 2);
        call_catching(L, 2);
    }
    lua_pushboolean(L, ok);
    lua_replace(L, 1);
    return lua_gettop(L);
}

/* Hooks are off inside __gc, and what __mode drops depends on when the collector runs. */
static int safe_setmetatable(lua_State *L) {
    static const char *const refused[] = {"__gc", "__mode"};
    for (int i = 0; i < 2 && lua_istable(L, 2); i++) {
        lua_pushstring(L, refused[i]);
        if (lua_rawget(L, 2) != LUA_TNIL)
            luaL_error(L, "%s is not available in a behaviour", refused[i]);
        lua_pop(L, 1);
    }
    return ak_call_original(L);
}

/* It reads a string more slowly than a comparison does. */
static int charged_tonumber(lua_State *L) {
    if (lua_type(L, 1) == LUA_TSTRING)
        ak_spend_overhead(L, lua_rawlen(L, 1) / AK_BYTES_PER_INSTRUCTION);
    return ak_call_original(L);
}

static void add_library(lua_State *L, const char *name, lua_CFunction open,
                        void (*mend)(lua_State *)) {
    lua_pushcfunction(L, open);
    lua_call(L, 0, 1);
    mend(L);
    lua_setfield(L, -2, name);
}

void ak_push_library(lua_State *L) {
    static const char *const kept[] = {
        "_VERSION", "assert", "error",  "getmetatable", "ipairs",   "rawequal", "rawget",
        "rawlen",   "rawset", "select", "setmetatable", "tonumber", "type"};
    static const luaL_Reg replaced[] = {{"next", ak_ordered_next},
                                        {"pairs", ak_ordered_pairs},
                                        {"pcall", safe_pcall},
                                        {"xpcall", safe_xpcall},
                                        {"print", ak_lua_print},
                                        {"tostring", ak_lua_tostring},
                                        {NULL, NULL}};
    static const luaL_Reg wrapped[] = {
        {"setmetatable", safe_setmetatable}, {"tonumber", charged_tonumber}, {NULL, NULL}};
    /* The state's real globals are for lua/ alone. No script is given a way to them. */
    lua_pushcfunction(L, luaopen_base);
    lua_call(L, 0, 0);
    luaL_newlib(L, replaced);
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++) {
        lua_getglobal(L, kept[i]);
        lua_setfield(L, -2, kept[i]);
    }
    ak_wrap_functions(L, wrapped);
    add_library(L, "math", luaopen_math, ak_mend_math);
    add_library(L, "string", luaopen_string, ak_mend_string);
    add_library(L, "table", luaopen_table, ak_mend_table);
}
