/* Compiles a designer's scene or tests. */
#ifndef PLAYTEST_LOAD_LUA_H
#define PLAYTEST_LOAD_LUA_H

#include <lauxlib.h>

#include "base/syntax_advice.h"
#include "playtest/bom.h"

/* Pushes the chunk, or raises its error. One that Lua gives no line for begins with `place`. */
static inline void load_lua(lua_State *lua, Bytes source, const char *name, const char *place) {
    const char *text = source.data + bytes_bom(source);
    size_t size = source.size - bytes_bom(source);
    if (memchr(text, '\0', size))
        luaL_error(lua, "%sthe file is UTF-16 or binary; save it as UTF-8", place);
    int result = luaL_loadbufferx(lua, text, size, name, "t");
    if (result == LUA_OK) return;
    if (result == LUA_ERRSYNTAX) {
        lua_pushstring(lua, ak_syntax_advice(lua_tostring(lua, -1)));
        lua_concat(lua, 2);
    }
    lua_error(lua);
}

#endif
