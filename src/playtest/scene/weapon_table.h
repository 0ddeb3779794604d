/* Reads weapons from a scene: each is a stock one's name, or a table. */
#ifndef SCENE_WEAPON_TABLE_H
#define SCENE_WEAPON_TABLE_H

#include "playtest/scene/reader.h"

/* From a turret's or a player's table. If that gives none, the weapon is left as it is. */
void read_weapon(Reader *reader, Weapon *weapon);
void read_tagged_weapons(Reader *reader, TurretDef *turret);

void push_weapon(lua_State *lua, const Weapon *weapon); /* As a table that reads back the same. */

#endif
