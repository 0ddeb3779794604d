/* The `string` and `table` functions that loop in C. */
#ifndef AK_SANDBOX_LOOPS_H
#define AK_SANDBOX_LOOPS_H

#include <lua.h>

/* These mend the library on top of the stack. */
void ak_mend_string(lua_State *L);
void ak_mend_table(lua_State *L);

#endif
