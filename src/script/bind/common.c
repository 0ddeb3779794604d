/* What a shot and a gun have in common. */
#include "script/bind/common.h"

#include <string.h>

#include "script/bind/arguments.h"
#include "script/bind/names.h"
#include "script/bind/vector.h"
#include "script/bind/views.h"
#include "script/prices.h"

void ak_refuse_method_call(lua_State *L, const void *owner, const char *usage, int most) {
    static const char *const counts[] = {"no arguments", "one argument", "at most two arguments"};
    if (lua_touserdata(L, 1) != owner) luaL_error(L, "call it with a colon: %s(...)", usage);
    luaL_error(L, "%s: expected %s, got %d", usage, counts[most], lua_gettop(L) - 1);
}

static ak_call *call_of_either(lua_State *L, const char *on_shot, const char *on_gun, int most) {
    const ak_script *script = ak_script_of(L);
    bool of_gun =
        lua_touserdata(L, 1) == script->gun ||
        (lua_touserdata(L, 1) != script->shot && script->call && script->call->method != AK_AIM);
    return ak_call_of_method(L, of_gun ? script->gun : script->shot, of_gun ? on_gun : on_shot,
                             most);
}

static int common_random(lua_State *L) {
    call_of_either(L, "shot:random", "gun:random", 0);
    lua_pushnumber(L, ak_next_draw(ak_script_of(L)));
    return 1;
}

static int common_claim(lua_State *L) {
    ak_call *call = call_of_either(L, "shot:claim", "gun:claim", 2);
    const ak_situation *s = &call->situation;
    double seconds = ak_check_range(
        L, 2, call->method == AK_AIM ? "shot:claim: seconds" : "gun:claim: seconds", 0, AIM_HUGE);
    ak_claim claim = {ak_optional_kept_name(L, 3, "claim: name"), s->now, s->volley_key};
    bool won = ak_may_claim(&s->target->claims, claim, seconds);
    if (won && !ak_effects_claim(&call->effects, claim))
        luaL_error(L, "claim: one call can win at most %d", AK_MOST_CLAIMS);
    if (!won) call->effects.claim_refused = true;
    lua_pushboolean(L, won);
    return 1;
}

static int common_cast(lua_State *L) {
    const ak_level *level = call_of_either(L, "shot:cast", "gun:cast", 2)->situation.level;
    aim_vec3 from = ak_check_vec(L, 2, "cast: from"), to = ak_check_vec(L, 3, "cast: to");
    ak_spend_on_verb(L, ak_price_of_effort(&(ak_effort){.counts[AK_TASK_CALLBACK] = 1}));
    lua_pushnumber(L, level->ray_cast ? level->ray_cast(level->user, from, to) : 1);
    return 1;
}

void ak_add_common_members(lua_State *L) {
    static const luaL_Reg verbs[] = {
        {"random", common_random}, {"claim", common_claim}, {"cast", common_cast}, {NULL, NULL}};
    luaL_setfuncs(L, verbs, 0);
    ak_add_views(L);
}

/* Members are found in a plain table, which is the fast way; fields fall through from it to C. */
const void *ak_push_owner(lua_State *L, const char *type, const char *const *field_names,
                          lua_CFunction field) {
    lua_createtable(L, 0, 1);
    lua_newtable(L);
    for (int i = 0; field_names[i]; i++) {
        lua_pushinteger(L, i);
        lua_setfield(L, -2, field_names[i]);
    }
    lua_pushcclosure(L, field, 1);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, type);

    const void *owner = lua_newuserdatauv(L, 1, 0);
    lua_newtable(L);
    lua_rotate(L, -3, -1);
    lua_setfield(L, -2, "__index");
    ak_seal_metatable(L, type);
    lua_setmetatable(L, -2);
    return owner;
}

/* Whether the shot or the gun has a member or a field by the name that is argument 2. */
static bool owner_has(lua_State *L, const char *type) {
    lua_getfield(L, LUA_REGISTRYINDEX, type);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, -2) != LUA_TNIL) return true;
    luaL_getmetafield(L, -2, "__index");
    lua_getupvalue(L, -1, 1);
    lua_pushvalue(L, 2);
    return lua_rawget(L, -2) != LUA_TNIL;
}

/* Argument 1 is the table of members. */
int ak_field_asked_for(lua_State *L, const char *type) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TNUMBER) return (int)lua_tointeger(L, -1);
    ak_nearest nearest = ak_nearest_to(ak_key_name(L, 2));
    ak_spend_on_verb(L, AK_PRICE_SUGGESTION);
    bool of_gun = strcmp(type, "gun") == 0;
    if (owner_has(L, of_gun ? "shot" : "gun"))
        return luaL_error(L, "%s has no field or verb '%s'; that belongs to the %s", type,
                          nearest.typed, of_gun ? "shot, in :aim()" : "gun, in :attack()");
    if (of_gun && strcmp(nearest.typed, "shoot") == 0) nearest = (ak_nearest){"shoot", "fire", 0};
    ak_nearest_key(L, 1, &nearest);
    ak_nearest_key(L, lua_upvalueindex(1), &nearest);
    return ak_raise_unknown(L, type, "field or verb", &nearest);
}
