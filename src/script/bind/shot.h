/* The shot's verbs. */
#ifndef AK_BIND_SHOT_H
#define AK_BIND_SHOT_H

#include <lua.h>

/* Pushes the one `shot` of this state. */
void ak_push_shot(lua_State *L);

#endif
