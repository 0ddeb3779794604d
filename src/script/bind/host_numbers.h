/* The host's numbers, as a script reads them. */
#ifndef AK_BIND_HOST_NUMBERS_H
#define AK_BIND_HOST_NUMBERS_H

#include <lua.h>

#include "aim/numbers.h"
#include "script/number_use.h"

/* Pushes the one that argument 2 names and returns 1, or returns 0 if it is not set. */
int ak_push_host_number(lua_State *L, ak_owner owner, const ak_numbers *numbers);

int ak_index_game(lua_State *L);
int ak_index_shooter(lua_State *L);

#endif
