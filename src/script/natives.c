/* What lua/ needs from C. Its definitions are in lua/definitions/internal.lua. No script is given
 * these. */
#include <string.h>

#include "script/sandbox.h"

enum { SUGGESTION_COST = 1000 };

static int native_compile(lua_State *L) {
    ak_push_chunk(L, luaL_checkstring(L, 1));
    lua_pushvalue(L, 2);
    lua_setupvalue(L, -2, 1);
    return 1;
}

static int native_fail_at(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    int line = ak_line_of(ak_script_of(L), path, luaL_checkstring(L, 2));
    ak_spend(L, SUGGESTION_COST + ak_script_of(L)->host->buffer.capacity / 2);
    return ak_raise_at(L, path, line, luaL_checkstring(L, 3));
}

static void try_keys(lua_State *L, int table, ak_nearest *nearest) {
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) count++;
    ak_spend(L, SUGGESTION_COST + count * 20 + ak_script_of(L)->meter.largest_block / 64);
    ak_nearest_key(L, table, nearest);
}

static int native_nearest(lua_State *L) {
    const char *typed = ak_key_name(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    ak_nearest nearest = lua_toboolean(L, 3) ? ak_very_nearest_to(typed) : ak_nearest_to(typed);
    try_keys(L, 2, &nearest);
    lua_pushstring(L, nearest.best);
    return 1;
}

static void add_visible_name(lua_State *L, int names, const char *name) {
    if (name[0] == '(' || strcmp(name, "_ENV") == 0) {
        lua_pop(L, 1);
        return;
    }
    lua_pushboolean(L, true);
    lua_setfield(L, names, name);
    lua_pop(L, 1);
}

/* Level 0 is this function, 1 is the metamethod that wants to know, and 2 is the script. */
static int native_add_locals(lua_State *L) {
    lua_Debug frame;
    const char *name = NULL;
    lua_settop(L, 1);
    if (!lua_getstack(L, 2, &frame)) return 0;
    for (int n = 1; (name = lua_getlocal(L, &frame, n)); n++) add_visible_name(L, 1, name);
    lua_getinfo(L, "f", &frame);
    for (int n = 1; (name = lua_getupvalue(L, 2, n)); n++) add_visible_name(L, 1, name);
    return 0;
}

static int native_upvalue(lua_State *L) {
    if (lua_iscfunction(L, 1)) return 0;
    const char *name = lua_getupvalue(L, 1, (int)luaL_checkinteger(L, 2));
    if (!name) return 0;
    lua_pushstring(L, name);
    lua_insert(L, -2);
    return 2;
}

static int native_about(lua_State *L) {
    lua_Debug about;
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    const char *first = lua_getlocal(L, NULL, 1);
    lua_pushvalue(L, 1);
    lua_getinfo(L, ">S", &about);
    lua_pushstring(L, about.source[0] == '@' ? about.source + 1 : ak_script_of(L)->name);
    lua_pushinteger(L, about.linedefined > 0 ? about.linedefined : 1);
    lua_pushstring(L, first);
    return 3;
}

static int native_metatable(lua_State *L) {
    return lua_getmetatable(L, 1);
}

static int native_set_metatable(lua_State *L) {
    lua_settop(L, 2);
    lua_setmetatable(L, 1);
    return 0;
}

/* The hint's text must outlive the call, so lua/ keeps it. */
static int native_looked_past_params(lua_State *L) {
    ak_script *script = ak_script_of(L);
    if (script->call) script->call->varies = true;
    if (lua_type(L, 1) == LUA_TSTRING) script->hint = lua_tostring(L, 1);
    if (lua_type(L, 2) == LUA_TSTRING && script->version > 1) {
        ak_note_missing(script, lua_tostring(L, 2),
                        "is not in self; :init() does not run again after a save, so set it in "
                        ":reloaded() too");
    }
    return 0;
}

static int native_expect_endings(lua_State *L) {
    ak_script_of(L)->has_ended = true;
    return 0;
}

static int native_ran_part(lua_State *L) {
    ak_current_call(L)->parts |= 1U << ((luaL_checkinteger(L, 1) - 1) & 31);
    return 0;
}

static int call_framed(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

static int native_framed(lua_State *L) {
    lua_pushcclosure(L, call_framed, 1);
    return 1;
}

static int native_module(lua_State *L) {
    ak_push_module(L, ak_spend);
    return 1;
}

static int native_pack_tracker(lua_State *L) {
    aim_tracker *tracker = luaL_checkudata(L, 1, AK_TRACKER_TYPE);
    ak_serializer measure = {0};
    ak_tracker_serialize(tracker, &measure);
    ak_serializer io = {.out = lua_newuserdatauv(L, measure.at, 0), .size = measure.at};
    ak_tracker_serialize(tracker, &io);
    lua_pushlstring(L, (const char *)io.out, io.size);
    return 1;
}

static int native_unpack_tracker(lua_State *L) {
    aim_tracker_def def = aim_default_tracker_def();
    ak_serializer io = {0};
    io.in = (const unsigned char *)luaL_checklstring(L, 1, &io.size);
    ak_tracker_serialize(ak_push_tracker(L, &def), &io);
    return ak_serializer_ok(&io) ? 1 : luaL_error(L, "a damaged tracker");
}

void ak_push_natives(lua_State *L) {
    static const luaL_Reg natives[] = {{"compile", native_compile},
                                       {"fail_at", native_fail_at},
                                       {"nearest", native_nearest},
                                       {"add_locals", native_add_locals},
                                       {"upvalue", native_upvalue},
                                       {"about", native_about},
                                       {"metatable", native_metatable},
                                       {"set_metatable", native_set_metatable},
                                       {"looked_past_params", native_looked_past_params},
                                       {"expect_endings", native_expect_endings},
                                       {"ran_part", native_ran_part},
                                       {"framed", native_framed},
                                       {"module", native_module},
                                       {"vec", ak_lua_vec},
                                       {"keys", ak_ordered_keys},
                                       {"pack_tracker", native_pack_tracker},
                                       {"unpack_tracker", native_unpack_tracker},
                                       {NULL, NULL}};
    luaL_newlib(L, natives);
}
