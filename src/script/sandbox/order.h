/* Keys in one order on every run. */
#ifndef AK_SANDBOX_ORDER_H
#define AK_SANDBOX_ORDER_H

#include <lua.h>
#include <stdbool.h>

/* Of the keys at two places on the stack. */
bool ak_key_precedes(lua_State *L, int a, int b);

int ak_ordered_next(lua_State *L);
int ak_ordered_pairs(lua_State *L);

/* A list of a table's keys. */
int ak_ordered_keys(lua_State *L);

#endif
