/* What every binding uses: checks of arguments that say what was expected, errors that suggest the
 * name that was meant, and read-only values. */
#include "script/bind/bindings.h"

#include <string.h>

/* ---- Checking arguments ---- */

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

static const char *check_text(lua_State *L, int index, const char *what, size_t *size) {
    if (lua_type(L, index) != LUA_TSTRING)
        luaL_error(L, "%s: expected a string, got %s", what, luaL_typename(L, index));
    return lua_tolstring(L, index, size);
}

const char *ak_check_name(lua_State *L, int index, const char *what) {
    size_t size = 0;
    const char *name = check_text(L, index, what, &size);
    if (size == 0 || size > AK_LONGEST_NAME || strlen(name) != size)
        luaL_error(L, "%s: a name must have from 1 to %d bytes", what, AK_LONGEST_NAME);
    return name;
}

void ak_optional_text(lua_State *L, int index, const char *what, char *text, size_t size) {
    size_t length = 0;
    const char *given = lua_isnoneornil(L, index) ? "" : check_text(L, index, what, &length);
    if (length > 0 && length >= size) {
        length = size - 1;
        /* In UTF-8, each byte of a letter after its first has the form 10xxxxxx. */
        while (length > 0 && (given[length] & 0xc0) == 0x80) length--;
    }
    memcpy(text, given, length);
    text[length] = '\0';
}

/* ---- Unknown names and read-only values ---- */

const char *ak_key_name(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : luaL_typename(L, index);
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

/* ---- Charging for work ---- */

#define CHARGERS_KEY "aimkit.chargers"

void ak_set_module_chargers(lua_State *L, ak_module_chargers chargers) {
    *(ak_module_chargers *)lua_newuserdatauv(L, sizeof chargers, 0) = chargers;
    lua_setfield(L, LUA_REGISTRYINDEX, CHARGERS_KEY);
}

/* Returns NULL in plain Lua. */
static const ak_module_chargers *chargers_of(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, CHARGERS_KEY);
    const ak_module_chargers *chargers = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return chargers;
}

void ak_module_charge(lua_State *L, size_t work) {
    const ak_module_chargers *chargers = chargers_of(L);
    if (chargers) chargers->work(L, work);
}

void ak_module_charge_overhead(lua_State *L, size_t overhead) {
    const ak_module_chargers *chargers = chargers_of(L);
    if (chargers) chargers->overhead(L, overhead);
}

void ak_module_before_change(lua_State *L, int index) {
    const ak_module_chargers *chargers = chargers_of(L);
    if (chargers) chargers->before_change(L, index);
}
