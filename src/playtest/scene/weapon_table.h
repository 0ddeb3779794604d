/* Reads a turret's weapon from a scene: a stock one's name, or a table of changes to one. */
#ifndef SCENE_WEAPON_TABLE_H
#define SCENE_WEAPON_TABLE_H

#include "playtest/scene/reader.h"

/* From the turret's table. If that gives none, the weapon is left as it is. */
void read_weapon(Reader *reader, Weapon *weapon);

#endif
