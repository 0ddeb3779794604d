/* shot.weapon. */
#ifndef AK_BIND_WEAPON_H
#define AK_BIND_WEAPON_H

#include <lua.h>

int ak_index_weapon(lua_State *L);

#endif
