/* Values as text, with no addresses in it. */
#ifndef AK_SANDBOX_TEXT_H
#define AK_SANDBOX_TEXT_H

#include <lua.h>

/* As luaL_tolstring. */
const char *ak_push_text(lua_State *L, int index);

int ak_lua_tostring(lua_State *L);

/* What is in a table, in up to 1,000 bytes. It runs no script code. */
int ak_lua_table_contents(lua_State *L);

/* Shows what is in a table that has no __tostring. */
int ak_lua_print(lua_State *L);

#endif
