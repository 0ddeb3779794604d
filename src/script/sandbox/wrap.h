/* Puts a guard in front of one of Lua's own functions. */
#ifndef AK_SANDBOX_WRAP_H
#define AK_SANDBOX_WRAP_H

#include <lauxlib.h>

/* Replaces each function of the table on top with a closure that has the original as upvalue 1. */
static inline void ak_wrap_functions(lua_State *L, const luaL_Reg *wrappers) {
    for (; wrappers->name; wrappers++) {
        lua_getfield(L, -1, wrappers->name);
        lua_pushcclosure(L, wrappers->func, 1);
        lua_setfield(L, -2, wrappers->name);
    }
}

/* From such a closure: runs the original on the same arguments. */
static inline int ak_call_original(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

#endif
