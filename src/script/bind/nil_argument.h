/* Warns of a nil that reaches a verb, where it quietly means the default. */
#ifndef AK_BIND_NIL_ARGUMENT_H
#define AK_BIND_NIL_ARGUMENT_H

#include <lua.h>
#include <stdbool.h>

/* Call it on a nil at an optional argument. One that is written out on that line is meant. */
void ak_warn_of_nil(lua_State *L, const char *what);

/* Whether an argument takes its default: a nil does, unless it may have come from a misspelt param.
 */
bool ak_is_left_out(lua_State *L, int index, const char *what);

#endif
