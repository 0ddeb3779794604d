/* The shot's own fields. */
#ifndef AK_BIND_SHOT_FIELDS_H
#define AK_BIND_SHOT_FIELDS_H

#include <lua.h>

/* Replaces the table of verbs on top of the stack with the shot, and returns that. */
const void *ak_push_shot_with_fields(lua_State *L);

#endif
