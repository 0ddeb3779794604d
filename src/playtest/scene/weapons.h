/* The weapons that a turret or a player can carry, each with its trigger's rhythm. */
#ifndef SCENE_WEAPONS_H
#define SCENE_WEAPONS_H

#include "aimkit.h"

typedef struct Weapon {
    const char *name, *about;
    aim_weapon physics; /* Fields left out are zero. */
    int burst;          /* Volleys before a rest; 0 never rests. */
    double rest;        /* Seconds. */
} Weapon;

enum { WEAPON_COUNT = 8, CUSTOM_WEAPON = WEAPON_COUNT };
extern const Weapon WEAPONS[WEAPON_COUNT]; /* For a field whose unit is 1. */

Weapon stock_weapon(int index, double unit);
Weapon players_weapon(double unit);

/* The weapon named as the script is, such as mortar for mortar.lua, or else the first. */
int weapon_for_script(const char *path);
int weapon_index(const Weapon *weapon); /* In WEAPONS; -1 for one that a scene made. */

aim_weapon weapon_def(const Weapon *weapon); /* Its physics, as a def for the library. */
bool weapon_lobs(const Weapon *weapon);

#endif
