/* Warns of a nil that reaches a verb, where it quietly means the default. */
#ifndef AK_BIND_NIL_ARGUMENT_H
#define AK_BIND_NIL_ARGUMENT_H

#include <lua.h>

/* Call it on a nil at an optional argument. One that is written out on that line is meant. */
void ak_warn_of_nil(lua_State *L, const char *what);

#endif
