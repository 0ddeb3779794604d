/* Keys in one order on every run. */
#ifndef AK_SANDBOX_ORDER_H
#define AK_SANDBOX_ORDER_H

#include <lua.h>

int ak_ordered_next(lua_State *L);
int ak_ordered_pairs(lua_State *L);

/* A list of a table's keys. */
int ak_ordered_keys(lua_State *L);

#endif
