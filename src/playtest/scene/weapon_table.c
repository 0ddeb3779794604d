/* Reads the fields of aim_weapon that a scene can set, and has the library check them. */
#include "playtest/scene/weapon_table.h"

#include <string.h>

enum { MOST_PELLETS = 1024 }; /* The library's limit. */
#define MOST 1e6

#define FIELD(name, launches)                                                                      \
    { #name, offsetof(aim_weapon, name), launches }

static const struct {
    const char *name;
    size_t offset;
    bool launches; /* It is one of the ways to launch a shot, of which a weapon has one. */
} FIELDS[] = {
    FIELD(speed, true),      FIELD(flight_time, true), FIELD(apex, true),      FIELD(thrust, false),
    FIELD(top_speed, false), FIELD(windup, false),     FIELD(lifetime, false), FIELD(radius, false),
    FIELD(damage, false),    FIELD(interval, false),
};

static void read_stock(Reader *reader, const char *key, Weapon *weapon) {
    const char *names[WEAPON_COUNT];
    for (int i = 0; i < WEAPON_COUNT; i++) names[i] = WEAPONS[i].name;
    *weapon = WEAPONS[read_choice(reader, key, names, WEAPON_COUNT, weapon_index(weapon))];
}

static void read_numbers(Reader *reader, aim_weapon *physics) {
    bool launch_replaced = false;
    for (int i = 0; i < COUNT(FIELDS); i++) {
        double number = read_amount(reader, FIELDS[i].name, 0, MOST, NAN);
        if (isnan(number)) continue;
        if (FIELDS[i].launches && !launch_replaced) {
            physics->speed = physics->flight_time = 0;
            physics->hitscan = false;
            launch_replaced = true;
        }
        memcpy((char *)physics + FIELDS[i].offset, &number, sizeof number);
    }
    double pellets = read_amount(reader, "pellets", 1, MOST_PELLETS, physics->pellets);
    if (pellets != floor(pellets)) reject(reader, "pellets", "must be a whole number");
    physics->pellets = (int)pellets;
}

static void read_gravity(Reader *reader, aim_weapon *physics) {
    double numbers[3];
    if (!push_field(reader, "gravity", LUA_TTABLE)) return;
    take_numbers(reader, numbers, COUNT(numbers));
    if (isnan(numbers[0] + numbers[1] + numbers[2]))
        reject(reader, "gravity", "must be three numbers, such as { 0, 0, -900 }");
    physics->gravity = (Vec){numbers[0], numbers[1], numbers[2]};
}

static void read_table(Reader *reader, Weapon *weapon) {
    enum { OTHER_KEYS = 3 };
    const char *keys[OTHER_KEYS + COUNT(FIELDS)] = {"like", "pellets", "gravity"};
    for (int i = 0; i < COUNT(FIELDS); i++) keys[OTHER_KEYS + i] = FIELDS[i].name;
    check_keys(reader, keys, COUNT(keys));
    read_stock(reader, "like", weapon);
    read_numbers(reader, &weapon->physics);
    read_gravity(reader, &weapon->physics);
    weapon->name = "custom";
    weapon->about = "the scene's own";
    const char *fault = aim_weapon_error(&weapon->physics);
    if (fault) reject(reader, "weapon:", fault);
}

void read_weapon(Reader *reader, Weapon *weapon) {
    int type = lua_getfield(reader->lua, -1, "weapon");
    if (type == LUA_TTABLE) read_table(reader, weapon);
    lua_pop(reader->lua, 1);
    if (type == LUA_TSTRING)
        read_stock(reader, "weapon", weapon);
    else if (type != LUA_TTABLE && type != LUA_TNIL)
        reject(reader, "weapon", "must be a string or a table");
}
