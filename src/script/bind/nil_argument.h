/* Warns of a nil that reaches a verb, where it quietly means the default. */
#ifndef AK_BIND_NIL_ARGUMENT_H
#define AK_BIND_NIL_ARGUMENT_H

#include <lua.h>
#include <stdbool.h>

/* Call it on a nil at an optional argument. One that is written out on that line is meant. */
void ak_warn_of_nil(lua_State *L, const char *what);

/* It does, with that warning, unless it may have come from a misspelt param. */
bool ak_nil_means_default(lua_State *L, const char *what);

/* Whether an argument takes its default. */
static inline bool ak_is_left_out(lua_State *L, int index, const char *what) {
    int type = lua_type(L, index);
    return type == LUA_TNONE || (type == LUA_TNIL && ak_nil_means_default(L, what));
}

#endif
