/* Hands a shooter's overrides to Lua. */
#ifndef AK_SCRIPT_OVERRIDES_H
#define AK_SCRIPT_OVERRIDES_H

#include "script/state.h"

/* Pushes a table of them by name, or nil if it has none. */
void ak_push_overrides(lua_State *L, const ak_self *self);

#endif
