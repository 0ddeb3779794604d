/* Lua's base functions, as a behaviour gets them. */
#ifndef AK_SANDBOX_LIBRARY_H
#define AK_SANDBOX_LIBRARY_H

#include <lua.h>

/* Pushes the safe part of Lua's library. It is copied for each version of a script. */
void ak_push_library(lua_State *L);

#endif
