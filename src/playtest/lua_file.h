/* Loads a designer's scene file or test file into a Lua state that the program owns. Behaviours do
 * not come this way: the library loads them into its sandbox. */
#ifndef PLAYTEST_LUA_FILE_H
#define PLAYTEST_LUA_FILE_H

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

#include "base/names.h"
#include "playtest/files.h"

/* The body of a lua_Alloc that limits a state's memory. It keeps the state's total in *used, and
 * refuses any block that would take the total over `limit`. */
static inline void *lua_memory_resize(size_t *used, size_t limit, void *block, size_t old_size,
                                      size_t new_size) {
    size_t others = *used - (block ? old_size : 0);
    void *resized = NULL;
    if (new_size == 0) free(block);
    if (new_size > 0 && new_size <= limit - others) resized = realloc(block, new_size);
    if (resized || new_size == 0) *used = others + new_size;
    return resized;
}

/* Compiles the source and pushes the chunk, or raises a Lua error. An error about the file's
 * encoding has no line of its own, so its message begins with `place`, such as "yard.lua:1: ". */
static inline void load_lua(lua_State *lua, file_bytes source, const char *name,
                            const char *place) {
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
