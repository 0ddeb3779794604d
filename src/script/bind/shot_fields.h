/* What a script can read from the shot. */
#ifndef AK_BIND_SHOT_FIELDS_H
#define AK_BIND_SHOT_FIELDS_H

#include <lua.h>

/* Adds the fields to the table of verbs on top of the stack. */
void ak_add_shot_fields(lua_State *L);

#endif
