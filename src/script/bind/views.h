/* The values that a shot and a gun both lead to: target, weapon, game, shooter and shared. */
#ifndef AK_BIND_VIEWS_H
#define AK_BIND_VIEWS_H

#include <lua.h>

void ak_open_views(lua_State *L);

/* Adds each to the table on top. */
void ak_add_views(lua_State *L);
void ak_push_view(lua_State *L, const char *name);

#endif
