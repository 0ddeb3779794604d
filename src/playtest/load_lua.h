/* Compiles a designer's scene or tests. */
#ifndef PLAYTEST_LOAD_LUA_H
#define PLAYTEST_LOAD_LUA_H

#include <lauxlib.h>

#include "base/syntax_advice.h"

/* Pushes the chunk, or raises its error. */
static inline void load_lua(lua_State *lua, const char *text, size_t size, const char *name) {
    int result = luaL_loadbufferx(lua, text, size, name, "t");
    if (result == LUA_OK) return;
    if (result == LUA_ERRSYNTAX) {
        lua_pushstring(lua, ak_syntax_advice(lua_tostring(lua, -1)));
        lua_concat(lua, 2);
    }
    lua_error(lua);
}

#endif
