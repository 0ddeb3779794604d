/* Loads our own Lua, in lua/, and calls its table `runtime`. */
#ifndef AK_SCRIPT_RUNTIME_H
#define AK_SCRIPT_RUNTIME_H

#include "script/sandbox/guard.h"

/* Pushes the compiled chunk of lua/NAME.lua. */
void ak_push_helper(lua_State *L, const char *name);

/* Runs lua/runtime.lua on the table on top, which it pops. */
void ak_open_runtime(lua_State *L);
void ak_push_runtime(lua_State *L, const char *name);

/* Calls one of its functions that runs no script, on a shooter's slot or 0. */
aim_status ak_run_runtime(ak_meter *meter, const char *function, uint32_t slot);

#endif
