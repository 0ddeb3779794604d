/* A behaviour's `math`. */
#ifndef AK_SANDBOX_PORTABLE_MATH_H
#define AK_SANDBOX_PORTABLE_MATH_H

#include <lua.h>

/* Mends the library on top of the stack. */
void ak_mend_math(lua_State *L);

#endif
