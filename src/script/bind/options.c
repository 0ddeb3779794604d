/* Reads a table of named options. */
#include "script/bind/options.h"

#include <string.h>

#include "script/bind/arguments.h"
#include "script/bind/spending.h"
#include "script/bind/vector.h"
#include "script/prices.h"

static void check_option_keys(lua_State *L, const char *function, const ak_option *options) {
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING) {
            luaL_error(L, "%s: expected named options, such as %s = ...", function, options->name);
        }
        const char *key = lua_tostring(L, -2);
        const ak_option *option = options;
        while (option->name && strcmp(option->name, key) != 0) option++;
        if (option->name) continue;
        ak_nearest nearest = ak_nearest_to(key);
        for (option = options; option->name; option++) ak_nearest_try(&nearest, option->name);
        ak_raise_unknown(L, function, "option", &nearest);
    }
}

static void read_option(lua_State *L, const ak_option *option) {
    int top = lua_gettop(L);
    switch (option->type) {
    case AK_NUMBER:
        *(double *)option->value = ak_check_number(L, top, option->name);
        break;
    case AK_VECTOR:
        *(aim_vec3 *)option->value = ak_check_vec(L, top, option->name);
        break;
    case AK_CHOICE:
        *(int *)option->value = ak_check_choice(L, top, option->name, option->choices);
        break;
    case AK_FLAG:
        if (!lua_isboolean(L, top)) {
            luaL_error(L, "%s: expected true or false, got %s", option->name,
                       luaL_typename(L, top));
        }
        *(bool *)option->value = lua_toboolean(L, top);
        break;
    }
}

void ak_read_options(lua_State *L, const char *function, const ak_option *options) {
    if (!lua_istable(L, 1)) {
        luaL_error(L, "%s: expected a table of options, got %s", function, luaL_typename(L, 1));
    }
    ak_module_spend(L, AK_PRICE_OPTIONS);
    check_option_keys(L, function, options);
    for (const ak_option *option = options; option->name; option++) {
        if (lua_getfield(L, 1, option->name) != LUA_TNIL) {
            read_option(L, option);
        } else if (option->required) {
            luaL_error(L, "%s: expected the option '%s', got nil", function, option->name);
        }
        lua_pop(L, 1);
    }
}
