/* The table that `require "aimkit"` gives. */
#ifndef AK_BIND_MODULE_H
#define AK_BIND_MODULE_H

#include <lua.h>

/* Pushes a new one. */
void ak_push_module(lua_State *L);

#endif
