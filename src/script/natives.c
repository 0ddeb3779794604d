/* What lua/ needs from C. Its definitions are in lua/definitions/internal.lua. No script is given
 * these. */
#include "script/natives.h"

#include <stdio.h>
#include <string.h>

#include "script/bind/arguments.h"
#include "script/bind/module.h"
#include "script/bind/spending.h"
#include "script/bind/tracker.h"
#include "script/bind/vector.h"
#include "script/bind/views.h"
#include "script/prices.h"
#include "script/reload/chunk.h"
#include "script/sandbox/order.h"
#include "script/selves.h"
#include "script/state.h"

static int native_compile(lua_State *L) {
    ak_push_chunk(L, &ak_script_of(L)->sources, luaL_checkstring(L, 1), 3);
    lua_pushvalue(L, 2);
    lua_setupvalue(L, -2, 1);
    return 1;
}

static int native_source(lua_State *L) {
    ak_file file = ak_sources_read(&ak_script_of(L)->sources, luaL_checkstring(L, 1));
    lua_pushlstring(L, file.text, file.size);
    return 1;
}

static int native_fail_at(lua_State *L) {
    return ak_raise_at(ak_diagnostics_of(L), L, luaL_checkstring(L, 1),
                       (int)luaL_checkinteger(L, 2), luaL_checkstring(L, 3));
}

static int native_warn(lua_State *L) {
    ak_place place = {lua_tostring(L, 3), (int)lua_tointeger(L, 4)};
    if (!place.path) place = ak_place_here(ak_diagnostics_of(L), L);
    ak_warn(ak_diagnostics_of(L), L, place, lua_tostring(L, 2), luaL_checkstring(L, 1));
    return 0;
}

static int native_excused(lua_State *L) {
    ak_call_excused(L, lua_gettop(L) - 1, 1);
    return 1;
}

static int native_uncounted(lua_State *L) {
    ak_call_uncounted(L, lua_gettop(L) - 1, 1);
    return 1;
}

static int native_selves(lua_State *L) {
    const ak_selves *selves = &ak_script_of(L)->selves;
    lua_rawgeti(L, LUA_REGISTRYINDEX, selves->own);
    lua_rawgeti(L, LUA_REGISTRYINDEX, selves->parts);
    lua_rawgeti(L, LUA_REGISTRYINDEX, selves->provisional);
    lua_rawgeti(L, LUA_REGISTRYINDEX, selves->started);
    return 4;
}

/* Returns the price of the search. */
static size_t try_keys(lua_State *L, int table, ak_nearest *nearest) {
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) count++;
    ak_spend_overhead(L, 2 * ak_meter_of(L)->largest.block / AK_BYTES_PER_EMPTY_STEP);
    ak_nearest_key(L, table, nearest);
    return AK_PRICE_SUGGESTION + count * AK_PRICE_CANDIDATE;
}

static int native_nearest(lua_State *L) {
    const char *typed = ak_key_name(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    ak_nearest nearest = lua_toboolean(L, 3) ? ak_very_nearest_to(typed) : ak_nearest_to(typed);
    ak_spend(L, try_keys(L, 2, &nearest));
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
    const char *first = lua_getlocal(L, NULL, 1), *second = lua_getlocal(L, NULL, 2);
    lua_pushvalue(L, 1);
    lua_getinfo(L, ">S", &about);
    lua_pushstring(L, about.source[0] == '@' ? about.source + 1 : ak_script_of(L)->sources.path);
    lua_pushinteger(L, about.linedefined > 0 ? about.linedefined : 1);
    lua_pushstring(L, first);
    lua_pushstring(L, second);
    return 4;
}

static int native_metatable(lua_State *L) {
    return lua_getmetatable(L, 1);
}

static int native_set_metatable(lua_State *L) {
    lua_settop(L, 2);
    lua_setmetatable(L, 1);
    return 0;
}

/* The param that the name at index 2 is nearly, or NULL. The answers are kept. */
static const char *nearly_param(lua_State *L, int params, int answers) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, answers) != LUA_TNIL) return lua_tostring(L, -1);
    ak_nearest nearest = ak_very_nearest_to(lua_tostring(L, 2));
    ak_spend_overhead(L, try_keys(L, params, &nearest));
    lua_pushvalue(L, 2);
    if (nearest.best) lua_pushstring(L, nearest.best);
    if (!nearest.best) lua_pushboolean(L, false);
    lua_rawset(L, answers);
    return nearest.best;
}

/* Finds a method for `self`. `self.count or 0` is no mistake, so a name that is not there only
 * leaves a hint, for an error that its nil may go on to cause. */
static int index_past_params(lua_State *L) {
    ak_diagnostics *diagnostics = ak_diagnostics_of(L);
    lua_pushvalue(L, 2);
    if (lua_gettable(L, lua_upvalueindex(1)) != LUA_TNIL || lua_type(L, 2) != LUA_TSTRING) return 1;
    const char *name = lua_tostring(L, 2);
    const char *meant = nearly_param(L, lua_upvalueindex(2), lua_upvalueindex(4));
    if (meant) {
        snprintf(diagnostics->hint, sizeof diagnostics->hint,
                 "self.%s is nil; did you mean 'self.%s'?", name, meant);
    }
    if (lua_toboolean(L, lua_upvalueindex(3)) && ak_script_of(L)->version.number > 1) {
        ak_note_missing(diagnostics, name,
                        "is not in self; :init() does not run again after a reload, so set it in "
                        ":reloaded() too");
    }
    return 0;
}

static int native_self_index(lua_State *L) {
    lua_settop(L, 3);
    lua_newtable(L);
    lua_pushcclosure(L, index_past_params, 4);
    return 1;
}

static int native_expect_endings(lua_State *L) {
    ak_script_of(L)->version.has_ended = true;
    return 0;
}

static int native_ran_part(lua_State *L) {
    ak_current_call(L)->parts |= 1U << ((luaL_checkinteger(L, 1) - 1) & 31);
    return 0;
}

static int native_outcome_field(lua_State *L) {
    const ak_call *call = ak_script_of(L)->call;
    const char *name = luaL_checkstring(L, 1);
    if (!call || call->method != AK_ENDED) return 0;
    if (strcmp(name, "tag") == 0) {
        lua_pushstring(L, call->situation.tag);
    } else {
        ak_push_view(L, name);
    }
    return 1;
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
    ak_set_spenders(L, (ak_spenders){ak_spend_on_verb, ak_spend_overhead});
    ak_push_module(L);
    return 1;
}

static int native_unpack_tracker(lua_State *L) {
    aim_tracker_def def = aim_default_tracker_def();
    ak_serializer io = {.sectionless = lua_toboolean(L, 2)};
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
                                       {"self_index", native_self_index},
                                       {"unbind_selves", ak_lua_unbind_selves},
                                       {"deep_slots", ak_lua_deep_slots},
                                       {"source", native_source},
                                       {"warn", native_warn},
                                       {"excused", native_excused},
                                       {"uncounted", native_uncounted},
                                       {"selves", native_selves},
                                       {"expect_endings", native_expect_endings},
                                       {"ran_part", native_ran_part},
                                       {"outcome_field", native_outcome_field},
                                       {"framed", native_framed},
                                       {"module", native_module},
                                       {"vec", ak_lua_vec},
                                       {"keys", ak_ordered_keys},
                                       {"unpack_tracker", native_unpack_tracker},
                                       {NULL, NULL}};
    luaL_newlib(L, natives);
}
