/* Checks arguments, and says what was expected. */
#include "script/bind/arguments.h"

#include <string.h>

double ak_refuse_number(lua_State *L, int index, const char *what) {
    if (lua_type(L, index) != LUA_TNUMBER) {
        luaL_error(L, "%s: expected a number, got %s", what,
                   lua_isnone(L, index) ? "nothing" : luaL_typename(L, index));
    }
    double value = lua_tonumber(L, index);
    const char *got = isnan(value) ? "NaN" : (isinf(value) ? "infinity" : "one over 1e50");
    return luaL_error(L, "%s: expected a finite number, got %s", what, got);
}

double ak_check_range(lua_State *L, int index, const char *what, double min, double max) {
    double value = ak_check_number(L, index, what);
    if (value >= min && value <= max) return value;
    const char *got = lua_tostring(L, index);
    if (max == AIM_HUGE) luaL_error(L, "%s: expected %d or more, got %s", what, (int)min, got);
    return luaL_error(L, "%s: expected %d to %d, got %s", what, (int)min, (int)max, got);
}

double ak_optional_number(lua_State *L, int index, const char *what, double fallback) {
    return lua_isnoneornil(L, index) ? fallback : ak_check_number(L, index, what);
}

const char *ak_key_name(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : luaL_typename(L, index);
}

int ak_check_choice(lua_State *L, int index, const char *what, const char *const *choices) {
    const char *typed = ak_key_name(L, index);
    for (int i = 0; choices[i]; i++) {
        if (strcmp(typed, choices[i]) == 0) return i;
    }
    const char *quote = lua_type(L, index) == LUA_TSTRING ? "\"" : "";
    lua_pushfstring(L, "\"%s\"", choices[0]);
    for (int i = 1; choices[i]; i++) {
        lua_pushfstring(L, "%s\"%s\"", choices[i + 1] ? ", " : " or ", choices[i]);
        lua_concat(L, 2);
    }
    return luaL_error(L, "%s: expected %s, got %s%s%s", what, lua_tostring(L, -1), quote, typed,
                      quote);
}

void ak_nearest_key(lua_State *L, int table, ak_nearest *nearest) {
    table = lua_absindex(L, table);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING) ak_nearest_try(nearest, lua_tostring(L, -2));
    }
}

int ak_raise_unknown(lua_State *L, const char *owner, const char *kind, const ak_nearest *nearest) {
    if (!nearest->best) return luaL_error(L, "%s has no %s '%s'", owner, kind, nearest->typed);
    return luaL_error(L, "%s has no %s '%s'; did you mean '%s'?", owner, kind, nearest->typed,
                      nearest->best);
}

static int refuse_assignment(lua_State *L) {
    return luaL_error(L, "%s is read-only: cannot set '%s'", lua_tostring(L, lua_upvalueindex(1)),
                      ak_key_name(L, 2));
}

void ak_seal_metatable(lua_State *L, const char *type) {
    lua_pushstring(L, type);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, type);
    lua_setfield(L, -2, "__metatable");
    lua_pushstring(L, type);
    lua_pushcclosure(L, refuse_assignment, 1);
    lua_setfield(L, -2, "__newindex");
}
