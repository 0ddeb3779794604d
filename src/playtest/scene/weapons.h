/* The weapons that a turret can carry, each with its trigger's rhythm. */
#ifndef SCENE_WEAPONS_H
#define SCENE_WEAPONS_H

#include "aimkit.h"

typedef struct Weapon {
    const char *name, *about;
    aim_weapon physics; /* Fields left out are zero, which is their default. */
    double interval;    /* Seconds between volleys. */
    int pellets;
    int burst;   /* Volleys before a rest, which ends the engagement; 0 never rests. */
    double rest; /* Seconds. */
} Weapon;

enum { WEAPON_COUNT = 8 };
extern const Weapon WEAPONS[WEAPON_COUNT];

/* The weapon named as the script is, such as mortar for mortar.lua, or else the first. */
int weapon_for_script(const char *path);

aim_weapon weapon_def(const Weapon *weapon); /* Its physics, as a def for the library. */
bool weapon_lobs(const Weapon *weapon);

#endif
