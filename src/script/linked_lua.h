/* Checks the Lua that the linker chose. */
#ifndef AK_SCRIPT_LINKED_LUA_H
#define AK_SCRIPT_LINKED_LUA_H

#include <stdbool.h>

/* Whether it is the one that this was compiled for. */
bool ak_lua_is_right(void);

#endif
