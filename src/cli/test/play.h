/* A test's `play` function. */
#ifndef CLI_TEST_PLAY_H
#define CLI_TEST_PLAY_H

#include <lua.h>

#include "cli/test/request.h"

/* Makes it a global. The context must outlast the state. */
void play_register(lua_State *lua, play_context *context);

#endif
