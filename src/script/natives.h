/* What lua/ needs from C. */
#ifndef AK_SCRIPT_NATIVES_H
#define AK_SCRIPT_NATIVES_H

#include <lua.h>

/* Pushes the table of those functions. */
void ak_push_natives(lua_State *L);

#endif
