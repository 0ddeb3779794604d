/* The C functions that aimkit's own Lua calls as C.NAME. No script is given them.
 * lua/definitions/internal.lua says what each takes and returns. */
#include <stdio.h>
#include <string.h>

#include "script/bind/bind_situation.h"
#include "script/budgets.h"

/* ---- Files and modules ---- */

static int c_compile(lua_State *L) {
    ak_push_chunk(L, luaL_checkstring(L, 1));
    lua_pushvalue(L, 2);
    lua_setupvalue(L, -2, 1); /* A chunk's first upvalue is its _ENV. */
    return 1;
}

static int c_loaded_text(lua_State *L) {
    ak_file file = ak_loaded_text(&ak_script_of(L)->sources, luaL_checkstring(L, 1));
    lua_pushlstring(L, file.text, file.size);
    return 1;
}

static int c_new_aimkit_module(lua_State *L) {
    ak_push_module(L);
    return 1;
}

/* ---- Messages ---- */

static int c_fail_at(lua_State *L) {
    ak_place place = {luaL_checkstring(L, 1), (int)luaL_checkinteger(L, 2)};
    return ak_raise_at(L, place, luaL_checkstring(L, 3));
}

static int c_warn(lua_State *L) {
    ak_place place = {lua_tostring(L, 3), (int)lua_tointeger(L, 4)};
    ak_warn(L, place.path ? place : ak_place_here(L), lua_tostring(L, 2), luaL_checkstring(L, 1));
    return 0;
}

/* Tries each key of a table as the name that was meant. Returns the price of the search. */
static size_t search_keys(lua_State *L, int table, ak_nearest *nearest) {
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) count++;
    ak_charge_overhead(L, 2 * ak_script_of(L)->usage.largest.block / AK_BYTES_PER_EMPTY_STEP);
    ak_nearest_key(L, table, nearest);
    return AK_PRICE_SUGGESTION + count * AK_PRICE_CANDIDATE;
}

static int c_nearest_key(lua_State *L) {
    const char *typed = ak_key_name(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    ak_nearest nearest = lua_toboolean(L, 3) ? ak_very_nearest_to(typed) : ak_nearest_to(typed);
    ak_charge(L, search_keys(L, 2, &nearest));
    lua_pushstring(L, nearest.best);
    return 1;
}

static int c_did_you_mean(lua_State *L) {
    c_nearest_key(L);
    const char *meant = lua_tostring(L, -1);
    lua_pushfstring(L, meant ? "; did you mean '%s'?" : "", meant);
    return 1;
}

/* ---- Budgets ---- */

static int c_call_at_flat_price(lua_State *L) {
    ak_call_at_flat_price(L, lua_gettop(L) - 1, 1);
    return 1;
}

static int c_call_off_budget(lua_State *L) {
    lua_settop(L, 1);
    bool succeeded = ak_call_off_budget(L, 0);
    ak_charge_slow_overhead(L);
    return succeeded ? 1 : lua_error(L);
}

static int c_try_on_budget(lua_State *L) {
    ak_script *script = ak_script_of(L);
    ak_start_budget(script);
    int result = lua_pcall(L, lua_gettop(L) - 1, 0, 0);
    script->usage.enforced = false;
    script->usage.broken = AK_WITHIN_BUDGET;
    return result == LUA_ERRMEM && script->usage.host_refused ? lua_error(L) : 0;
}

/* ---- Looking inside functions and tables ---- */

static int c_place_of(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    ak_place place = ak_place_of_function(L, 1);
    lua_pushstring(L, place.path);
    lua_pushinteger(L, place.line);
    return 2;
}

static int c_first_parameter(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    lua_Debug about;
    lua_pushstring(L, lua_getlocal(L, NULL, 1));
    lua_pushvalue(L, 1);
    lua_getinfo(L, ">u", &about);
    lua_pushboolean(L, about.nparams > 1 || about.isvararg);
    return 2;
}

static int c_upvalue(lua_State *L) {
    lua_Debug about;
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_pushvalue(L, 1);
    lua_getinfo(L, ">S", &about);
    bool is_the_scripts = about.source[0] == '@';
    const char *name = is_the_scripts ? lua_getupvalue(L, 1, (int)luaL_checkinteger(L, 2)) : NULL;
    if (!name) return 0;
    lua_pushstring(L, name);
    lua_insert(L, -2);
    return 2;
}

/* Pops a variable's value, and adds its name to the set at index 1 unless Lua made the name up. */
static void add_variable_name(lua_State *L, const char *name) {
    lua_pop(L, 1);
    if (name[0] == '(' || strcmp(name, "_ENV") == 0) return;
    lua_pushboolean(L, true);
    lua_setfield(L, 1, name);
}

/* On the call stack, level 0 is this function, 1 is the metamethod, and 2 is the script. */
static int c_callers_locals(lua_State *L) {
    lua_Debug frame;
    const char *name = NULL;
    lua_settop(L, 0);
    lua_newtable(L);
    if (!lua_getstack(L, 2, &frame)) return 1;
    for (int n = 1; (name = lua_getlocal(L, &frame, n)); n++) add_variable_name(L, name);
    lua_getinfo(L, "f", &frame);
    for (int n = 1; (name = lua_getupvalue(L, 2, n)); n++) add_variable_name(L, name);
    lua_settop(L, 1);
    return 1;
}

static int c_get_metatable(lua_State *L) {
    return lua_getmetatable(L, 1);
}

static int c_set_metatable(lua_State *L) {
    lua_settop(L, 2);
    lua_setmetatable(L, 1);
    return 0;
}

static int call_wrapped(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

static int c_wrap_in_c(lua_State *L) {
    lua_pushcclosure(L, call_wrapped, 1);
    return 1;
}

/* ---- Shooters ---- */

static int c_self_tables(lua_State *L) {
    const ak_self_tables *tables = &ak_script_of(L)->tables;
    lua_rawgeti(L, LUA_REGISTRYINDEX, tables->self_of);
    lua_rawgeti(L, LUA_REGISTRYINDEX, tables->children_of);
    lua_rawgeti(L, LUA_REGISTRYINDEX, tables->provisional_of);
    lua_rawgeti(L, LUA_REGISTRYINDEX, tables->has_run_init);
    return 4;
}

/* The upvalues of find_method. */
enum { FINDER_METHODS = 1, FINDER_PARAMS, FINDER_HAS_INIT, FINDER_CACHE };

/* The param that the name at index 2 is probably a misspelling of, or NULL. Answers are cached,
 * since a script may read the same missing field on every shot. */
static const char *param_nearly_named(lua_State *L) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(FINDER_CACHE)) != LUA_TNIL) return lua_tostring(L, -1);
    ak_nearest nearest = ak_very_nearest_to(lua_tostring(L, 2));
    ak_charge_overhead(L, search_keys(L, lua_upvalueindex(FINDER_PARAMS), &nearest));
    lua_pushvalue(L, 2);
    if (nearest.best) {
        lua_pushstring(L, nearest.best);
    } else {
        lua_pushboolean(L, false);
    }
    lua_rawset(L, lua_upvalueindex(FINDER_CACHE));
    return nearest.best;
}

/* The last __index of a `self`, for a name that is neither a field nor a param. `self.count or 0`
 * is no mistake, so a name that is not a method either gives nil, and only leaves advice for any
 * error that the nil goes on to cause. */
static int find_method(lua_State *L) {
    ak_script *script = ak_script_of(L);
    const int methods = lua_upvalueindex(FINDER_METHODS);
    /* A preview keeps only what it finds here, unless the behaviour's own __index may run code. */
    if (script->preview.on && lua_getmetatable(L, methods)) ak_preview_keep(L, methods);
    lua_pushvalue(L, 2);
    bool found = lua_gettable(L, methods) != LUA_TNIL;
    if (script->preview.on && !ak_walk_find(&script->walk, lua_topointer(L, methods)))
        ak_preview_reach(L, -1);
    if (found || lua_type(L, 2) != LUA_TSTRING) return 1;
    const char *name = lua_tostring(L, 2), *meant = param_nearly_named(L);
    if (meant) {
        snprintf(script->log.misspelt_param, sizeof script->log.misspelt_param,
                 "self.%s is nil; did you mean 'self.%s'?", name, meant);
    }
    if (lua_toboolean(L, lua_upvalueindex(FINDER_HAS_INIT)) && script->version.number > 1) {
        ak_note_nil(L, name,
                    "is not in self; :init() does not run again after a reload, so set it in "
                    ":reloaded() too");
    }
    return 0;
}

static int c_method_finder(lua_State *L) {
    lua_settop(L, FINDER_HAS_INIT);
    lua_newtable(L);
    lua_pushcclosure(L, find_method, FINDER_CACHE);
    return 1;
}

static int c_world_preset(lua_State *L) {
    lua_pushstring(L, ak_script_of(L)->host->preset);
    return 1;
}

/* ---- Previews ---- */

static int c_keep_for_undo(lua_State *L) {
    ak_preview_keep(L, 1);
    return 0;
}

static int c_reach(lua_State *L) {
    lua_settop(L, 1);
    ak_preview_reach(L, 1);
    return 1;
}

static int c_set_undoably(lua_State *L) {
    lua_settop(L, 3);
    ak_preview_rawset(L, 1);
    return 0;
}

/* ---- Shots and their outcomes ---- */

static int c_ask_for_outcomes(lua_State *L) {
    ak_script_of(L)->version.has_ended = true;
    return 0;
}

static int c_note_child_ran(lua_State *L) {
    ak_current_call(L)->children |= 1U << ((luaL_checkinteger(L, 1) - 1) & 31);
    return 0;
}

static int c_outcome_field(lua_State *L) {
    const ak_call *call = ak_script_of(L)->call;
    const char *name = luaL_checkstring(L, 1);
    if (!call || call->method != AK_ENDED) return 0;
    if (strcmp(name, "tag") == 0) {
        lua_pushstring(L, call->context.tag);
    } else {
        ak_push_situation_member(L, name);
    }
    return 1;
}

/* ---- Saved games ---- */

static int c_new_vec(lua_State *L) {
    aim_vec3 v = {luaL_checknumber(L, 1), luaL_checknumber(L, 2), luaL_checknumber(L, 3)};
    return ak_push_weighted_vec(L, v, luaL_checknumber(L, 4));
}

static int c_unpack_tracker(lua_State *L) {
    aim_tracker_def def = aim_default_tracker_def();
    ak_serializer io = {.sectionless = lua_toboolean(L, 2)};
    io.in = (const unsigned char *)luaL_checklstring(L, 1, &io.size);
    double weight = ak_check_number(L, 3, "weight");
    ak_tracker_serialize(ak_push_tracker(L, &def), &io);
    ((ak_script_tracker *)lua_touserdata(L, -1))->weight = weight;
    return ak_serializer_ok(&io) ? 1 : luaL_error(L, "a damaged tracker");
}

void ak_push_c_functions(lua_State *L) {
    static const luaL_Reg functions[] = {{"compile", c_compile},
                                         {"loaded_text", c_loaded_text},
                                         {"new_aimkit_module", c_new_aimkit_module},
                                         {"fail_at", c_fail_at},
                                         {"warn", c_warn},
                                         {"nearest_key", c_nearest_key},
                                         {"did_you_mean", c_did_you_mean},
                                         {"call_at_flat_price", c_call_at_flat_price},
                                         {"call_off_budget", c_call_off_budget},
                                         {"try_on_budget", c_try_on_budget},
                                         {"sorted_keys", ak_lua_sorted_keys},
                                         {"place_of", c_place_of},
                                         {"first_parameter", c_first_parameter},
                                         {"upvalue", c_upvalue},
                                         {"callers_locals", c_callers_locals},
                                         {"get_metatable", c_get_metatable},
                                         {"set_metatable", c_set_metatable},
                                         {"wrap_in_c", c_wrap_in_c},
                                         {"self_tables", c_self_tables},
                                         {"method_finder", c_method_finder},
                                         {"world_preset", c_world_preset},
                                         {"keep_for_undo", c_keep_for_undo},
                                         {"reach", c_reach},
                                         {"set_undoably", c_set_undoably},
                                         {"ask_for_outcomes", c_ask_for_outcomes},
                                         {"note_child_ran", c_note_child_ran},
                                         {"outcome_field", c_outcome_field},
                                         {"new_vec", c_new_vec},
                                         {"unpack_tracker", c_unpack_tracker},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    ak_push_sandbox(L);
    lua_setfield(L, -2, "sandbox");
}
