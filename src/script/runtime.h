/* Loads our own Lua, the helpers in lua/, and calls their functions. A helper is compiled when it
 * is first needed, in a way that no script's budget can tell. */
#ifndef AK_SCRIPT_RUNTIME_H
#define AK_SCRIPT_RUNTIME_H

#include "script/sandbox/guard.h"

/* Takes the table on top, which it pops, as the kit that each helper is given. */
void ak_open_runtime(lua_State *L);

/* Pushes a field of the table that lua/HELPER.lua returns. */
void ak_push_from_helper(lua_State *L, const char *helper, const char *name);

/* Calls one of its functions that runs no script, on a shooter's slot or 0. */
aim_status ak_run_helper(ak_meter *meter, const char *helper, const char *function, uint32_t slot);

/* Lets go of those that only a load needs. It cannot fail. */
void ak_forget_loading_helpers(lua_State *L);

/* Compiles them ahead of a load. Any that it has no memory for is left to the load. */
void ak_recall_loading_helpers(ak_meter *meter);

#endif
