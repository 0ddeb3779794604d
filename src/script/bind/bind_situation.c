/* What the shot and the gun have in common: the checks of a verb's arguments, the verbs random,
 * claim and cast, and the way that both look up a name. */
#include "script/bind/bind_situation.h"

#include <stdio.h>
#include <string.h>

#include "math/random.h"
#include "script/budgets.h"

/* ---- Arguments of verbs ---- */

void ak_refuse_verb_call(lua_State *L, const void *owner, const char *usage, int most) {
    static const char *const counts[] = {"no arguments", "one argument", "at most two arguments"};
    if (lua_touserdata(L, 1) != owner) luaL_error(L, "call it with a colon: %s(...)", usage);
    luaL_error(L, "%s: expected %s, got %d", usage, counts[most], lua_gettop(L) - 1);
}

static int ask_if_line_writes_nil(lua_State *L) {
    const ak_place *place = lua_touserdata(L, 1);
    ak_push_lua_function(L, "versions", "line_writes_nil");
    lua_pushstring(L, place->path);
    lua_pushinteger(L, place->line);
    lua_call(L, 2, 1);
    return 1;
}

/* The first question about a file scans its text, which no script should pay for. A line that does
 * write nil asks again on every shot, so the version remembers a few such lines. */
static bool line_writes_nil(lua_State *L, ak_place place) {
    uint64_t hash = ak_hash((uint64_t)place.line, place.path, strlen(place.path));
    uint64_t *known = &ak_script_of(L)->version.nil_lines[hash % AK_REMEMBERED_NIL_LINES];
    if (*known == hash) return true;
    lua_pushcfunction(L, ask_if_line_writes_nil);
    lua_pushlightuserdata(L, &place);
    if (!ak_call_off_budget(L, 1)) lua_error(L);
    bool writes_nil = lua_toboolean(L, -1);
    lua_pop(L, 1);
    if (writes_nil) *known = hash;
    return writes_nil;
}

void ak_warn_of_nil(lua_State *L, const char *what) {
    ak_place here = ak_place_here(L);
    if (line_writes_nil(L, here)) return;
    char text[320];
    snprintf(text, sizeof text,
             "%s is nil, so the default is used (if that is meant, write the default; a param "
             "is self.NAME, another behaviour is run by shot:run, and a game's number is nil "
             "until it is set)",
             what);
    ak_warn(L, here, NULL, text);
}

/* ---- The verbs that both have ---- */

/* If the verb was called with a dot, argument 1 is neither the shot nor the gun. The method in
 * progress then decides which of them the error names. */
static ak_call *check_shared_verb_call(lua_State *L, const char *on_shot, const char *on_gun,
                                       int most) {
    const ak_script *script = ak_script_of(L);
    const void *given = lua_touserdata(L, 1);
    bool is_gun = given == script->gun ||
                  (given != script->shot && script->call && script->call->method != AK_AIM);
    return ak_check_verb_call(L, is_gun ? script->gun : script->shot, is_gun ? on_gun : on_shot,
                              most);
}

static int situation_random(lua_State *L) {
    check_shared_verb_call(L, "shot:random", "gun:random", 0);
    lua_pushnumber(L, ak_next_draw(ak_script_of(L)));
    return 1;
}

static int situation_claim(lua_State *L) {
    ak_call *call = check_shared_verb_call(L, "shot:claim", "gun:claim", 2);
    const ak_shot_context *ctx = &call->context;
    double seconds = ak_check_range(
        L, 2, call->method == AK_AIM ? "shot:claim: seconds" : "gun:claim: seconds", 0, AIM_HUGE);
    ak_bid bid = {"",
                  ctx->now,
                  seconds,
                  ctx->shooter_key,
                  ctx->volley_key,
                  .queues = call->method != AK_CHOOSE};
    if (!lua_isnoneornil(L, 3)) {
        const char *name = ak_check_name(L, 3, "claim: name");
        ak_charge_verb(L, (size_t)AK_PRICE_NAME * (1 + ctx->target->claims.named.count / 16));
        memcpy(bid.name, name, strlen(name));
    }
    if (!ak_has_room_to_claim(&ctx->target->claims, &bid))
        luaL_error(L, "claim: a target can have %d claims in use", AK_MOST_NAMED_CLAIMS);
    bid.won = ak_may_claim(&ctx->target->claims, &bid);
    if (!ak_pending_bid(&call->pending, &bid))
        luaL_error(L, "claim: one call can win at most %d", AK_MOST_CLAIMS);
    lua_pushboolean(L, bid.won);
    return 1;
}

static int situation_cast(lua_State *L) {
    const ak_level *level = check_shared_verb_call(L, "shot:cast", "gun:cast", 2)->context.level;
    aim_vec3 from = ak_check_vec(L, 2, "cast: from"), to = ak_check_vec(L, 3, "cast: to");
    ak_charge_verb(L, ak_price_of_effort(&(ak_task_counts){.counts[AK_TASK_CALLBACK] = 1}));
    lua_pushnumber(L, level->ray_cast ? level->ray_cast(level->user, from, to) : 1);
    return 1;
}

const char *ak_optional_tag(lua_State *L, int index, const char *what) {
    if (lua_isnoneornil(L, index)) return NULL;
    ak_names *names = &ak_script_of(L)->host->names;
    ak_charge_verb(L, AK_PRICE_NAME);
    const char *kept = ak_keep_name(names, ak_check_name(L, index, what));
    if (kept) return kept;
    if (names->texts.count < AK_MOST_NAMES) luaL_error(L, "%s: not enough memory", what);
    luaL_error(L, "%s: a world can have %d different tags", what, AK_MOST_NAMES);
    return NULL;
}

int ak_check_pellets(lua_State *L, int index, const char *what) {
    double pellets = ak_check_range(L, index, what, 1, AK_MOST_PELLETS);
    if (pellets != floor(pellets))
        luaL_error(L, "%s: expected a whole number, got %f", what, pellets);
    return (int)pellets;
}

/* ---- The table of members ---- */

/* The address of this is the registry's key for the table of members. */
static const char situation_key = 0;

void ak_open_situation(lua_State *L) {
    static const luaL_Reg verbs[] = {{"random", situation_random},
                                     {"claim", situation_claim},
                                     {"cast", situation_cast},
                                     {NULL, NULL}};
    luaL_newlib(L, verbs);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &situation_key);
}

void ak_set_situation_member(lua_State *L, const char *name) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &situation_key);
    lua_insert(L, -2);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

void ak_push_situation_member(lua_State *L, const char *name) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &situation_key);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}

/* Upvalue 1 is the member's name. The error spells it as the method in progress would reach it:
 * shot.target in :aim(), gun.target in :attack(), and plain target in :choose(). */
static int refuse_to_set_member(lua_State *L) {
    static const char *const owners[] = {[AK_AIM] = "shot.",
                                         [AK_ATTACK] = "gun.",
                                         [AK_CHOOSE] = "gun.",
                                         [AK_ENDED] = "outcome.",
                                         [AK_ARM] = ""};
    const char *name = lua_tostring(L, lua_upvalueindex(1));
    ak_method method = ak_current_call(L)->method;
    bool of_target = strcmp(name, "target") == 0;
    const char *owner = of_target && method == AK_CHOOSE ? "" : owners[method];
    if (strcmp(name, "weapon") == 0)
        luaL_error(L, "%sweapon is read-only: set '%s' in :arm(weapon)", owner, ak_key_name(L, 2));
    return luaL_error(L, "%s%s is read-only: cannot set '%s'; scripts' numbers go in %s%sshared",
                      owner, name, ak_key_name(L, 2), owner, of_target ? "target." : "");
}

void ak_push_proxy(lua_State *L, const char *name, lua_CFunction index) {
    char type[AK_NAME_SIZE];
    snprintf(type, sizeof type, "shot.%s", name);
    lua_newuserdatauv(L, 1, 0);
    lua_newtable(L);
    lua_pushcfunction(L, index);
    lua_setfield(L, -2, "__index");
    ak_seal_metatable(L, type);
    lua_pushstring(L, name);
    lua_pushcclosure(L, refuse_to_set_member, 1);
    lua_setfield(L, -2, "__newindex");
    lua_setmetatable(L, -2);
}

/* ---- Looking up a name on the shot or the gun ----
 * Verbs and members are in a plain table, which is the quickest for Lua to search. A name that is
 * not there falls through to a C function, whose upvalue maps each field's name to its index. */

static void copy_members_into_top_table(lua_State *L) {
    const int table = lua_gettop(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &situation_key);
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, table);
    }
    lua_pop(L, 1);
}

const void *ak_push_shot_or_gun(lua_State *L, const char *type, const char *const *field_names,
                                lua_CFunction push_field) {
    copy_members_into_top_table(L);
    lua_createtable(L, 0, 1);
    lua_newtable(L);
    for (int i = 0; field_names[i]; i++) {
        lua_pushinteger(L, i);
        lua_setfield(L, -2, field_names[i]);
    }
    lua_pushcclosure(L, push_field, 1);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, type); /* For type_has_name. */

    const void *address = lua_newuserdatauv(L, 1, 0);
    lua_newtable(L);
    lua_rotate(L, -3, -1);
    lua_setfield(L, -2, "__index");
    ak_seal_metatable(L, type);
    lua_setmetatable(L, -2);
    return address;
}

/* Whether `type`, which is "shot" or "gun", has anything by the name that is argument 2. */
static bool type_has_name(lua_State *L, const char *type) {
    lua_getfield(L, LUA_REGISTRYINDEX, type);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, -2) != LUA_TNIL) return true;
    luaL_getmetafield(L, -2, "__index");
    lua_getupvalue(L, -1, 1);
    lua_pushvalue(L, 2);
    return lua_rawget(L, -2) != LUA_TNIL;
}

/* Argument 1 is the table of verbs and members, and argument 2 is the name. */
int ak_field_asked_for(lua_State *L, const char *type) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TNUMBER) return (int)lua_tointeger(L, -1);
    ak_nearest nearest = ak_nearest_to(ak_key_name(L, 2));
    ak_charge_verb(L, AK_PRICE_SUGGESTION);
    bool of_gun = strcmp(type, "gun") == 0;
    if (type_has_name(L, of_gun ? "shot" : "gun"))
        return luaL_error(L, "%s has no field or verb '%s'; that belongs to the %s", type,
                          nearest.typed, of_gun ? "shot, in :aim()" : "gun, in :attack()");
    /* "shoot" is the usual guess at gun:fire, and no search by spelling would find that. */
    if (of_gun && strcmp(nearest.typed, "shoot") == 0) nearest = (ak_nearest){"shoot", "fire", 0};
    ak_nearest_key(L, 1, &nearest);
    ak_nearest_key(L, lua_upvalueindex(1), &nearest);
    return ak_raise_unknown(L, type, "field or verb", &nearest);
}
