/* Lua source that is only data: `return`, and a table of literals. */
#ifndef ARENA_PLAIN_LUA_H
#define ARENA_PLAIN_LUA_H

#include "playtest/files.h"
#include <lua.h>

/* Whether writing it afresh would lose nothing but its spacing. Its one comment may be `heading`.
 */
bool plain_lua_is(Bytes source, const char *heading);

/* Of the table on top of the stack. Raises a Lua error if that holds more than data. The text
 * grows in *out, which the caller frees either way. */
void plain_lua_write(lua_State *lua, const char *heading, Bytes *out);

#endif
