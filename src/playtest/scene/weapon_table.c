/* Reads and writes every field of aim_weapon as a scene has it, and has the library check them. */
#include "playtest/scene/weapon_table.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PELLETS = 1024 }; /* The library's limit. */

#define FIELD(name)                                                                                \
    { #name, offsetof(aim_weapon, name) }

static const struct {
    const char *name;
    size_t offset;
} NUMBERS[] = {
    FIELD(speed),     FIELD(flight_time), FIELD(apex),     FIELD(ground_speed), FIELD(thrust),
    FIELD(top_speed), FIELD(inherit),     FIELD(windup),   FIELD(muzzle),       FIELD(muzzle_left),
    FIELD(muzzle_up), FIELD(lifetime),    FIELD(radius),   FIELD(step),         FIELD(drag),
    FIELD(friction),  FIELD(damage),      FIELD(interval),
};

static const char *const OTHERS[] = {"like",       "hitscan", "gravity", "wind", "arc",
                                     "integrator", "pellets", "burst",   "rest"};

static const char *const ARCS[] = {"low", "high"};
static const char *const INTEGRATORS[] = {"exact", "explicit", "semi-implicit"};

static Weapon read_stock(Reader *reader, const char *key) {
    const char *names[WEAPON_COUNT];
    for (int i = 0; i < WEAPON_COUNT; i++) names[i] = WEAPONS[i].name;
    return stock_weapon(read_choice(reader, key, names, WEAPON_COUNT, 0), reader->scene.field.unit);
}

/* A weapon has one way to launch a shot, so a new one replaces the stock weapon's. */
static void read_launch(Reader *reader, aim_weapon *physics) {
    static const char *const ways[] = {"speed", "flight_time", "apex", "ground_speed"};
    bool replaced = read_flag(reader, "hitscan", false);
    for (int i = 0; i < COUNT(ways); i++) replaced |= has_field(reader, ways[i]);
    if (replaced) physics->speed = physics->flight_time = 0;
    physics->hitscan = read_flag(reader, "hitscan", physics->hitscan && !replaced);
}

static int read_count(Reader *reader, const char *key, int low, int high, int fallback) {
    double count = read_amount(reader, key, low, high, fallback);
    if (count != floor(count)) reject(reader, key, "must be a whole number");
    return (int)count;
}

static void read_vector(Reader *reader, const char *key, Vec *vector) {
    double numbers[3];
    if (!has_field(reader, key)) return;
    lua_getfield(reader->lua, -1, key);
    take_numbers(reader, numbers, COUNT(numbers));
    if (isnan(numbers[0] + numbers[1] + numbers[2]))
        reject(reader, key, "must be three numbers, such as { 0, 0, -900 }");
    *vector = (Vec){numbers[0], numbers[1], numbers[2]};
}

static void read_physics(Reader *reader, aim_weapon *physics) {
    read_launch(reader, physics);
    for (int i = 0; i < COUNT(NUMBERS); i++) {
        double number = read_amount(reader, NUMBERS[i].name, -MOST, MOST, NAN);
        if (!isnan(number)) memcpy((char *)physics + NUMBERS[i].offset, &number, sizeof number);
    }
    read_vector(reader, "gravity", &physics->gravity);
    read_vector(reader, "wind", &physics->wind);
    physics->arc = (aim_arc)read_choice(reader, "arc", ARCS, COUNT(ARCS), AIM_ARC_LOW);
    physics->integrator = (aim_integrator)read_choice(reader, "integrator", INTEGRATORS,
                                                      COUNT(INTEGRATORS), AIM_EXACT);
    physics->pellets = read_count(reader, "pellets", 1, MOST_PELLETS, physics->pellets);
}

static Weapon read_table(Reader *reader, const char *key) {
    const char *keys[COUNT(OTHERS) + COUNT(NUMBERS)];
    for (int i = 0; i < COUNT(keys); i++)
        keys[i] = i < COUNT(OTHERS) ? OTHERS[i] : NUMBERS[i - COUNT(OTHERS)].name;
    check_keys(reader, keys, COUNT(keys));
    Weapon weapon = {.physics = aim_default_weapon()};
    if (has_field(reader, "like")) weapon = read_stock(reader, "like");
    weapon.name = "custom";
    weapon.about = "the scene's own";
    read_physics(reader, &weapon.physics);
    weapon.burst = read_count(reader, "burst", 0, MOST_PELLETS, weapon.burst);
    weapon.rest = read_amount(reader, "rest", 0, LONGEST, weapon.rest);
    const char *fault = aim_weapon_error(&weapon.physics);
    if (fault) reject(reader, key, lua_pushfstring(reader->lua, "is not sound: %s", fault));
    return weapon;
}

static void read_named(Reader *reader, const char *key, Weapon *weapon) {
    int type = lua_getfield(reader->lua, -1, key);
    if (type == LUA_TTABLE) *weapon = read_table(reader, key);
    lua_pop(reader->lua, 1);
    if (type == LUA_TSTRING)
        *weapon = read_stock(reader, key);
    else if (type != LUA_TTABLE && type != LUA_TNIL)
        reject(reader, key, "must be a string or a table");
}

void read_weapon(Reader *reader, Weapon *weapon) {
    read_named(reader, "weapon", weapon);
}

static int compare_tags(const void *a, const void *b) {
    return strcmp(((const TaggedWeapon *)a)->tag, ((const TaggedWeapon *)b)->tag);
}

/* In order of tag, since Lua's own order changes from one run to the next. */
void read_tagged_weapons(Reader *reader, TurretDef *turret) {
    lua_State *lua = reader->lua;
    if (!push_field(reader, "weapons", LUA_TTABLE)) return;
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        lua_pop(lua, 1);
        if (lua_type(lua, -1) != LUA_TSTRING || lua_rawlen(lua, -1) - 1 >= NAME_SIZE - 1)
            reject(reader, "weapons", "must hold only tag = weapon, with tags of 1 to 31 bytes");
        if (turret->tagged_count == MAX_TAGGED) reject_excess(reader, "weapons", MAX_TAGGED);
        TaggedWeapon *tagged = &turret->tagged[turret->tagged_count++];
        print_to(tagged->tag, NAME_SIZE, "%s", lua_tostring(lua, -1));
        lua_pushvalue(lua, -2);
        read_named(reader, tagged->tag, &tagged->weapon);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    qsort(turret->tagged, (size_t)turret->tagged_count, sizeof *turret->tagged, compare_tags);
}

static void write_number(lua_State *lua, const char *key, double number, double usual) {
    if (number == usual) return;
    lua_pushnumber(lua, number);
    lua_setfield(lua, -2, key);
}

static void write_vector(lua_State *lua, const char *key, Vec vector) {
    const double numbers[] = {vector.x, vector.y, vector.z};
    if (vector.x == 0 && vector.y == 0 && vector.z == 0) return;
    lua_newtable(lua);
    for (int i = 0; i < COUNT(numbers); i++) {
        lua_pushnumber(lua, numbers[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, key);
}

static void write_choice(lua_State *lua, const char *key, const char *const *names, int choice) {
    lua_pushstring(lua, choice > 0 ? names[choice] : NULL);
    lua_setfield(lua, -2, key);
}

void push_weapon(lua_State *lua, const Weapon *weapon) {
    const aim_weapon *physics = &weapon->physics, defaults = aim_default_weapon();
    lua_newtable(lua);
    for (int i = 0; i < COUNT(NUMBERS); i++) {
        double number, usual;
        memcpy(&number, (const char *)physics + NUMBERS[i].offset, sizeof number);
        memcpy(&usual, (const char *)&defaults + NUMBERS[i].offset, sizeof usual);
        write_number(lua, NUMBERS[i].name, number, usual);
    }
    write_vector(lua, "gravity", physics->gravity);
    write_vector(lua, "wind", physics->wind);
    write_choice(lua, "arc", ARCS, (int)physics->arc);
    write_choice(lua, "integrator", INTEGRATORS, (int)physics->integrator);
    write_number(lua, "pellets", physics->pellets, defaults.pellets);
    write_number(lua, "burst", weapon->burst, 0);
    write_number(lua, "rest", weapon->rest, 0);
    if (!physics->hitscan) return;
    lua_pushboolean(lua, true);
    lua_setfield(lua, -2, "hitscan");
}
