/* Values as text, for tostring and print. */
#include "script/sandbox/text.h"

#include <string.h>

#include "script/prices.h"
#include "script/sandbox/meter.h"
#include "script/sandbox/order.h"

const char *ak_push_text(lua_State *L, int index) {
    index = lua_absindex(L, index);
    ak_spend(L, AK_PRICE_TEXT);
    if (lua_type(L, index) < LUA_TTABLE) return luaL_tolstring(L, index, NULL);
    if (luaL_getmetafield(L, index, "__tostring") != LUA_TNIL) {
        lua_pop(L, 1);
        return luaL_tolstring(L, index, NULL);
    }
    if (lua_isuserdata(L, index) && luaL_getmetafield(L, index, "__name"))
        return lua_tostring(L, -1);
    return lua_pushstring(L, luaL_typename(L, index));
}

int ak_lua_tostring(lua_State *L) {
    luaL_checkany(L, 1);
    ak_push_text(L, 1);
    return 1;
}

enum { DEEPEST_SHOWN = 3, MOST_SHOWN = 100 };

/* A table's contents, cut short if they do not fit. */
typedef struct contents {
    char text[1000];
    size_t size;
} contents;

static void add_shown(contents *shown, const char *text) {
    while (*text && shown->size < sizeof shown->text) shown->text[shown->size++] = *text++;
}

/* Adds a table's entries to the one on top. Returns false if there are too many. */
static bool gather_entries(lua_State *L, int table) {
    int count = 0, all = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, table); lua_rawset(L, all)) {
        if (++count > MOST_SHOWN) return false;
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
    return true;
}

/* Adds the params that a `self` reads through its metatable: the defaults, then its overrides. */
static void gather_params(lua_State *L, int table) {
    int all = lua_gettop(L);
    bool ours = luaL_getmetafield(L, table, "__metatable") == LUA_TSTRING &&
                strcmp(lua_tostring(L, -1), "self") == 0;
    if (ours && luaL_getmetafield(L, table, "__index") == LUA_TTABLE) {
        int values = lua_gettop(L);
        if (luaL_getmetafield(L, values, "__index") == LUA_TTABLE) {
            lua_pushvalue(L, all);
            gather_entries(L, values + 1);
        }
        lua_pushvalue(L, all);
        gather_entries(L, values);
    }
    lua_settop(L, all);
}

static void show_value(lua_State *L, int index, int depth, contents *shown);

static void show_entries(lua_State *L, int table, int depth, contents *shown) {
    lua_pushcfunction(L, ak_ordered_keys);
    lua_pushvalue(L, table);
    lua_call(L, 1, 1);
    int keys = lua_gettop(L), key = keys + 1;
    for (lua_Integer n = 1; shown->size < sizeof shown->text && lua_rawgeti(L, keys, n); n++) {
        if (n > 1) add_shown(shown, ", ");
        if (lua_type(L, key) == LUA_TSTRING) {
            add_shown(shown, lua_tostring(L, key));
            add_shown(shown, " = ");
        } else if (!lua_isinteger(L, key) || lua_tointeger(L, key) != n) {
            add_shown(shown, "[");
            show_value(L, key, DEEPEST_SHOWN, shown);
            add_shown(shown, "] = ");
        }
        lua_rawget(L, table);
        show_value(L, key, depth + 1, shown);
        lua_settop(L, keys);
    }
}

static void show_value(lua_State *L, int index, int depth, contents *shown) {
    int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (lua_istable(L, index)) {
        lua_newtable(L);
        gather_params(L, index);
        bool fits = depth < DEEPEST_SHOWN && gather_entries(L, index);
        add_shown(shown, fits ? "{" : "{...");
        if (fits) show_entries(L, top + 1, depth, shown);
        add_shown(shown, "}");
    } else {
        const char *quote = lua_type(L, index) == LUA_TSTRING ? "\"" : "";
        add_shown(shown, quote);
        add_shown(shown, ak_push_text(L, index));
        add_shown(shown, quote);
    }
    lua_settop(L, top);
}

int ak_lua_table_contents(lua_State *L) {
    contents shown = {.size = 0};
    show_value(L, 1, 0, &shown);
    if (shown.size == sizeof shown.text) memset(shown.text + shown.size - 3, '.', 3);
    lua_pushlstring(L, shown.text, shown.size);
    return 1;
}

static void push_printed(lua_State *L, int index) {
    bool has_text = luaL_getmetafield(L, index, "__tostring") != LUA_TNIL;
    if (has_text) lua_pop(L, 1);
    if (has_text || !lua_istable(L, index)) {
        ak_push_text(L, index);
        return;
    }
    lua_pushcfunction(L, ak_lua_table_contents);
    lua_pushvalue(L, index);
    ak_call_excused(L, 1, 1);
}

int ak_lua_print(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, '\t');
        push_printed(L, i);
        luaL_addvalue(&line);
    }
    ak_spend_on_verb(L, AK_PRICE_PRINT + luaL_bufflen(&line));
    luaL_pushresult(&line);
    ak_log_print(ak_diagnostics_of(L), L, lua_tostring(L, -1));
    return 0;
}
