/* Reads the table that a test gives to `play`. */
#ifndef CLI_TEST_ARGUMENTS_H
#define CLI_TEST_ARGUMENTS_H

#include <lua.h>

#include "cli/test/request.h"

/* From index 1, or raises an error. What it leaves on the stack keeps the request's texts. */
void arguments_read(lua_State *lua, play_context *context, request *asked);

#endif
