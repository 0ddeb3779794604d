/* The table of weapons. */
#include "playtest/scene/weapons.h"

#include <string.h>

#include "playtest/scene/field.h"
#include "playtest/scene/path_list.h"

/* A whole volley takes a tenth of a player's health. */
#define VOLLEYS(count, every) .pellets = (count), .interval = (every), .damage = 0.1 / (count)

const Weapon WEAPONS[WEAPON_COUNT] = {
    {"blaster", "a steady shot",
     .physics = {.speed = 460, .radius = 3, .lifetime = 3, VOLLEYS(1, 0.6)}},
    {"plasma", "slow and wide",
     .physics = {.speed = 320, .radius = 7, .lifetime = 4, VOLLEYS(1, 0.9)}},
    {"rifle", "fast and rare",
     .physics = {.speed = 950, .radius = 2, .lifetime = 2, VOLLEYS(1, 1.4)}},
    {"chaingun", "bursts of 8", .burst = 8, .rest = 1.6,
     .physics = {.speed = 600, .radius = 2, .lifetime = 2, VOLLEYS(1, 0.12)}},
    {"shotgun", "7 pellets",
     .physics = {.speed = 540, .radius = 2, .lifetime = 2, VOLLEYS(7, 1.5)}},
    {"rocket", "speeds up",
     .physics = {.speed = 240,
                 .thrust = 500,
                 .top_speed = 800,
                 .radius = 5,
                 .lifetime = 3,
                 VOLLEYS(1, 1.4)}},
    {"mortar", "lobs over walls",
     .physics = {.flight_time = 1.2,
                 .gravity = {0, 0, -900},
                 .radius = 28,
                 .lifetime = 2,
                 VOLLEYS(1, 1.5)}},
    {"laser", "arrives at once", .physics = {.hitscan = true, .lifetime = 1, VOLLEYS(1, 1.2)}},
};

static Weapon scaled(Weapon weapon, double unit) {
    aim_weapon *physics = &weapon.physics;
    physics->speed *= unit;
    physics->thrust *= unit;
    physics->top_speed *= unit;
    physics->radius *= unit;
    physics->gravity = ak_scale(physics->gravity, unit);
    return weapon;
}

Weapon stock_weapon(int index, double unit) {
    return scaled(WEAPONS[index], unit);
}

Weapon players_weapon(double unit) {
    static const Weapon pistol = {
        "pistol", "a player's",
        .physics = {.speed = 800, .radius = 3, .lifetime = 3, VOLLEYS(1, 0.2)}};
    return scaled(pistol, unit);
}

int weapon_for_script(const char *path) {
    for (int i = 0; i < WEAPON_COUNT; i++)
        if (strcmp(WEAPONS[i].name, path_stem(path).text) == 0) return i;
    return 0;
}

int weapon_index(const Weapon *weapon) {
    for (int i = 0; i < WEAPON_COUNT; i++)
        if (strcmp(WEAPONS[i].name, weapon->name) == 0) return i;
    return -1;
}

aim_weapon weapon_def(const Weapon *weapon) {
    aim_weapon def = weapon->physics;
    def.from_defaults = aim_default_weapon().from_defaults;
    def.interval = fmax(round(def.interval / STEP), 1) * STEP; /* So that its beat is even. */
    return def;
}

bool weapon_lobs(const Weapon *weapon) {
    return weapon->physics.gravity.z < 0;
}
