/* shot.weapon, and the weapon that :arm() is given, whose fields can also be set. The plain numbers
 * come from the table in src/predict/solve/weapon.c, and each other field has a row here. */
#include <string.h>

#include "script/bind/bind_situation.h"
#include "script/budgets.h"

/* ---- The fields ---- */

typedef enum field_type { A_NUMBER, A_VECTOR, A_FLAG, THE_ARC, THE_PELLETS, THE_TAG } field_type;

typedef struct weapon_field {
    const char *name;
    field_type type;
    size_t offset;
} weapon_field;

/* The name is NULL after the last field. */
static weapon_field weapon_field_at(size_t n) {
#define WEAPON_FIELD(name, type)                                                                   \
    { #name, type, offsetof(aim_weapon, name) }
    static const weapon_field others[] = {WEAPON_FIELD(gravity, A_VECTOR),
                                          WEAPON_FIELD(wind, A_VECTOR),
                                          WEAPON_FIELD(hitscan, A_FLAG),
                                          WEAPON_FIELD(bursts_at_aim, A_FLAG),
                                          WEAPON_FIELD(passes_walls, A_FLAG),
                                          WEAPON_FIELD(passes_bodies, A_FLAG),
                                          WEAPON_FIELD(arc, THE_ARC),
                                          WEAPON_FIELD(pellets, THE_PELLETS),
                                          {"tag", THE_TAG, 0}};
    const size_t count = sizeof others / sizeof *others;
    if (n < count) return others[n];
    const ak_weapon_number *number = ak_weapon_number_at(n - count);
    return number ? (weapon_field){number->name, A_NUMBER, number->offset} : (weapon_field){0};
}

/* The field that argument 2 names. `owner` is for the error if there is none. */
static weapon_field weapon_field_asked_for(lua_State *L, const char *owner) {
    const char *name = ak_key_name(L, 2);
    weapon_field field;
    for (size_t n = 0; (field = weapon_field_at(n)).name; n++) {
        if (field.name[0] == name[0] && strcmp(field.name, name) == 0) return field;
    }
    ak_nearest nearest = ak_nearest_to(name);
    ak_charge_verb(L, AK_PRICE_SUGGESTION);
    for (size_t n = 0; (field = weapon_field_at(n)).name; n++) ak_nearest_try(&nearest, field.name);
    ak_raise_unknown(L, owner, "field", &nearest);
    return field;
}

static const char *const arc_names[] = {[AIM_ARC_LOW] = "low", [AIM_ARC_HIGH] = "high", NULL};

static int push_weapon_field(lua_State *L, const aim_weapon *weapon, const char *tag,
                             weapon_field field) {
    const void *value = (const char *)weapon + field.offset;
    if (field.type == A_NUMBER) lua_pushnumber(L, *(const double *)value);
    if (field.type == A_VECTOR) ak_push_vec(L, *(const aim_vec3 *)value);
    if (field.type == A_FLAG) lua_pushboolean(L, *(const bool *)value);
    if (field.type == THE_ARC) lua_pushstring(L, arc_names[weapon->arc]);
    if (field.type == THE_PELLETS) lua_pushinteger(L, weapon->pellets > 0 ? weapon->pellets : 1);
    if (field.type == THE_TAG) lua_pushstring(L, tag);
    return 1;
}

/* ---- shot.weapon ---- */

static int index_weapon(lua_State *L) {
    const ak_shot_context *ctx = &ak_current_call(L)->context;
    return push_weapon_field(L, ctx->weapon, ctx->tag, weapon_field_asked_for(L, "shot.weapon"));
}

/* ---- The weapon that :arm() is given ---- */

static ak_arming *current_arming(lua_State *L) {
    ak_arming *arming = ak_script_of(L)->arming;
    if (!arming) luaL_error(L, "this weapon can only be used during :arm()");
    return arming;
}

static int index_arming(lua_State *L) {
    const ak_arming *arming = current_arming(L);
    return push_weapon_field(L, &arming->weapon, arming->tag, weapon_field_asked_for(L, "weapon"));
}

/* If the field is one of the five ways to launch, and is now set, this clears the other four. */
static void keep_one_launch(aim_weapon *weapon, const void *field) {
    double *ways[] = {&weapon->speed, &weapon->flight_time, &weapon->apex, &weapon->ground_speed};
    bool is_set = field == &weapon->hitscan && weapon->hitscan;
    for (int i = 0; i < 4; i++) is_set |= field == ways[i] && *ways[i] > 0;
    if (!is_set) return;
    weapon->hitscan = field == &weapon->hitscan;
    for (int i = 0; i < 4; i++) *ways[i] = field == ways[i] ? *ways[i] : 0;
}

static int set_arming(lua_State *L) {
    aim_weapon *weapon = &current_arming(L)->weapon;
    weapon_field field = weapon_field_asked_for(L, "weapon");
    void *value = (char *)weapon + field.offset;
    const char *what = lua_pushfstring(L, "weapon.%s", field.name);
    if (field.type == THE_TAG) luaL_error(L, "weapon.tag is read-only");
    if (field.type == A_FLAG && !lua_isboolean(L, 3))
        luaL_error(L, "%s: expected true or false, got %s", what, luaL_typename(L, 3));
    if (field.type == A_NUMBER) *(double *)value = ak_check_number(L, 3, what);
    if (field.type == A_VECTOR) *(aim_vec3 *)value = ak_check_vec(L, 3, what);
    if (field.type == A_FLAG) *(bool *)value = lua_toboolean(L, 3);
    if (field.type == THE_ARC) weapon->arc = (aim_arc)ak_check_choice(L, 3, what, arc_names);
    if (field.type == THE_PELLETS) weapon->pellets = ak_check_pellets(L, 3, what);
    keep_one_launch(weapon, value);
    return 0;
}

void ak_push_arming(lua_State *L) {
    static const char key = 0;
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &key) != LUA_TNIL) return;
    lua_pop(L, 1);
    lua_newuserdatauv(L, 1, 0);
    lua_newtable(L);
    lua_pushcfunction(L, index_arming);
    lua_setfield(L, -2, "__index");
    ak_seal_metatable(L, "weapon");
    lua_pushcfunction(L, set_arming);
    lua_setfield(L, -2, "__newindex");
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &key);
}

void ak_open_weapon(lua_State *L) {
    ak_push_proxy(L, "weapon", index_weapon);
    ak_set_situation_member(L, "weapon");
}
