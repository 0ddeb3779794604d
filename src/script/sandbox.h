/* The parts of a behaviour's Lua state. All of these may raise a Lua error. */
#ifndef AK_SANDBOX_H
#define AK_SANDBOX_H

#include "script/bind.h"
#include "script/guard.h"

/* Pushes the safe part of Lua's library. It is copied for each version of a script. */
void ak_push_library(lua_State *L);

/* These mend the `math`, `string` and `table` on top of the stack. */
void ak_mend_math(lua_State *L);
void ak_mend_string(lua_State *L);
void ak_mend_table(lua_State *L);

/* Replaces each function of the table on top with a closure that has the original as upvalue 1. */
void ak_wrap_functions(lua_State *L, const luaL_Reg *wrappers);

/* From such a closure: runs the original on the same arguments. */
static inline int ak_call_original(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

/* As luaL_tolstring, but with no address in it. */
const char *ak_push_text(lua_State *L, int index);

/* `next` and `pairs` in a fixed order, and a table's keys in that order. */
int ak_ordered_next(lua_State *L);
int ak_ordered_pairs(lua_State *L);
int ak_ordered_keys(lua_State *L);

/* Pushes the table of C functions that lua/ builds on. */
void ak_push_natives(lua_State *L);

/* Pushes the one `shot` of this state. */
void ak_push_shot(lua_State *L);

/* Adds the fields to the table of verbs on top of the stack. */
void ak_add_shot_fields(lua_State *L);

/* The call of :aim() in progress, for a verb that only writes to the plan. */
static inline ak_call *ak_call_to_write(lua_State *L) {
    ak_call *call = ak_script_of(L)->call;
    if (!call) luaL_error(L, "a shot can only be used during :aim()");
    return call;
}

/* The same for anything else. */
static inline ak_call *ak_current_call(lua_State *L) {
    ak_call *call = ak_call_to_write(L);
    call->varies = true;
    return call;
}

/* Pushes a function of lua/runtime.lua. */
static inline void ak_push_runtime(lua_State *L, const char *name) {
    lua_getfield(L, LUA_REGISTRYINDEX, AK_RUNTIME_KEY);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}

#endif
