/* Lua source that is only data: `return`, and a table of literals. */
#ifndef ARENA_PLAIN_LUA_H
#define ARENA_PLAIN_LUA_H

#include <lua.h>

#include "playtest/files.h"

typedef struct Literal {
    char text[32];
} Literal;

Literal plain_lua_number(double number);         /* Short, and it reads back the same. */
Literal plain_lua_character(char c, char quote); /* As it stands in a string between those. */

/* Whether writing it afresh would lose only its spacing. Its one comment may be `heading`. */
bool plain_lua_is(Bytes source, const char *heading);

/* Of the table on top of the stack. Raises a Lua error if that holds more than data. The text
 * grows in *out, which the caller frees either way. */
void plain_lua_write(lua_State *lua, const char *heading, Bytes *out);

#endif
