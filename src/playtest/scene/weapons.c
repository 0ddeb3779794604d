/* The table of weapons. */
#include "playtest/scene/weapons.h"

#include <string.h>

#include "playtest/scene/path_list.h"

const Weapon WEAPONS[WEAPON_COUNT] = {
    {"blaster", "a steady shot", .interval = 0.6, .pellets = 1,
     .physics = {.speed = 460, .radius = 3, .lifetime = 3}},
    {"plasma", "slow and wide", .interval = 0.9, .pellets = 1,
     .physics = {.speed = 320, .radius = 7, .lifetime = 4}},
    {"rifle", "fast and rare", .interval = 1.4, .pellets = 1,
     .physics = {.speed = 950, .radius = 2, .lifetime = 2}},
    {"chaingun", "bursts of 8", .interval = 0.12, .pellets = 1, .burst = 8, .rest = 1.6,
     .physics = {.speed = 600, .radius = 2, .lifetime = 2}},
    {"shotgun", "7 pellets", .interval = 1.5, .pellets = 7,
     .physics = {.speed = 540, .radius = 2, .lifetime = 2}},
    {"rocket", "speeds up", .interval = 1.4, .pellets = 1,
     .physics = {.speed = 240, .thrust = 500, .top_speed = 800, .radius = 5, .lifetime = 3}},
    {"mortar", "lobs over walls", .interval = 1.5, .pellets = 1,
     .physics = {.flight_time = 1.2, .gravity = {0, 0, -900}, .radius = 28, .lifetime = 2}},
    {"laser", "arrives at once", .interval = 1.2, .pellets = 1,
     .physics = {.hitscan = true, .lifetime = 1}},
};

int weapon_for_script(const char *path) {
    for (int i = 0; i < WEAPON_COUNT; i++)
        if (strcmp(WEAPONS[i].name, path_stem(path).text) == 0) return i;
    return 0;
}

aim_weapon weapon_def(const Weapon *weapon) {
    aim_weapon def = weapon->physics;
    def.from_defaults = aim_default_weapon().from_defaults;
    return def;
}

bool weapon_lobs(const Weapon *weapon) {
    return weapon->physics.gravity.z < 0;
}
