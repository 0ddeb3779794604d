/* The gun that :attack() and :choose() are given. */
#ifndef AK_BIND_GUN_H
#define AK_BIND_GUN_H

#include <lua.h>

/* Pushes the one `gun` of this state. */
void ak_push_gun(lua_State *L);

/* After :attack(): raises an error if a track or a lock leads to no volley. */
void ak_check_attack(lua_State *L);

#endif
