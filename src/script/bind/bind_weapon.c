/* shot.weapon. Its plain numbers come from the table in src/predict/solve/weapon.c, and each of its
 * other fields has a row here. */
#include <string.h>

#include "script/bind/bind_situation.h"
#include "script/budgets.h"

static void push_gravity(lua_State *L, const aim_weapon *weapon) {
    ak_push_vec(L, weapon->gravity);
}

static void push_wind(lua_State *L, const aim_weapon *weapon) {
    ak_push_vec(L, weapon->wind);
}

static void push_hitscan(lua_State *L, const aim_weapon *weapon) {
    lua_pushboolean(L, weapon->hitscan);
}

static void push_bursts_at_aim(lua_State *L, const aim_weapon *weapon) {
    lua_pushboolean(L, weapon->bursts_at_aim);
}

static void push_passes_walls(lua_State *L, const aim_weapon *weapon) {
    lua_pushboolean(L, weapon->passes_walls);
}

static void push_passes_bodies(lua_State *L, const aim_weapon *weapon) {
    lua_pushboolean(L, weapon->passes_bodies);
}

static void push_pellets(lua_State *L, const aim_weapon *weapon) {
    lua_pushinteger(L, weapon->pellets > 0 ? weapon->pellets : 1);
}

static void push_arc(lua_State *L, const aim_weapon *weapon) {
    lua_pushstring(L, weapon->arc == AIM_ARC_HIGH ? "high" : "low");
}

static const struct {
    const char *name;
    void (*push)(lua_State *L, const aim_weapon *weapon);
} weapon_rows[] = {{"gravity", push_gravity},
                   {"wind", push_wind},
                   {"hitscan", push_hitscan},
                   {"arc", push_arc},
                   {"pellets", push_pellets},
                   {"bursts_at_aim", push_bursts_at_aim},
                   {"passes_walls", push_passes_walls},
                   {"passes_bodies", push_passes_bodies},
                   {NULL, NULL}};

static int refuse_weapon_field(lua_State *L, const char *name) {
    const ak_weapon_number *number = NULL;
    ak_nearest nearest = ak_nearest_to(name);
    ak_charge_verb(L, AK_PRICE_SUGGESTION);
    for (size_t n = 0; (number = ak_weapon_number_at(n)); n++)
        ak_nearest_try(&nearest, number->name);
    for (size_t n = 0; weapon_rows[n].name; n++) ak_nearest_try(&nearest, weapon_rows[n].name);
    return ak_raise_unknown(L, "shot.weapon", "field", &nearest);
}

static int index_weapon(lua_State *L) {
    const aim_weapon *weapon = ak_current_call(L)->context.weapon;
    const char *name = ak_key_name(L, 2);
    const ak_weapon_number *number = NULL;
    for (size_t n = 0; (number = ak_weapon_number_at(n)); n++) {
        if (strcmp(name, number->name) != 0) continue;
        lua_pushnumber(L, *(const double *)((const char *)weapon + number->offset));
        return 1;
    }
    for (size_t n = 0; weapon_rows[n].name; n++) {
        if (strcmp(name, weapon_rows[n].name) != 0) continue;
        weapon_rows[n].push(L, weapon);
        return 1;
    }
    return refuse_weapon_field(L, name);
}

void ak_open_weapon(lua_State *L) {
    ak_push_proxy(L, "weapon", index_weapon);
    ak_set_situation_member(L, "weapon");
}
