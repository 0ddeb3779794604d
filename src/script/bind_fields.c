/* What a script can read from the shot: its own fields, the target, the weapon and the host's
 * numbers. */
#include <string.h>

#include "aim/lead.h"
#include "script/prices.h"
#include "script/sandbox.h"

static const ak_aim *plan_so_far(lua_State *L, ak_call *call) {
    ak_effort effort = {0};
    call->situation.gun.effort = &effort;
    if (!call->resolved) ak_plan_resolve(&call->plan, &call->situation, &call->decision, NULL);
    call->situation.gun.effort = NULL;
    call->resolved = true;
    ak_spend(L, 10 + ak_price_of_effort(&effort));
    return &call->decision.aim;
}

static bool is_blocked(lua_State *L, ak_call *call) {
    const ak_aim *aim = plan_so_far(L, call);
    ak_effort effort = {0};
    call->situation.gun.effort = &effort;
    bool blocked = ak_aim_blocked(&call->situation, aim);
    call->situation.gun.effort = NULL;
    ak_spend(L, ak_price_of_effort(&effort));
    return blocked;
}

#define SHOT_FIELDS(X)                                                                             \
    X(point, ak_push_vec(L, plan_so_far(L, call)->point))                                          \
    X(flight_time, lua_pushnumber(L, plan_so_far(L, call)->time))                                  \
    X(reachable, lua_pushboolean(L, ak_aim_reaches(plan_so_far(L, call))))                         \
    X(blocked, lua_pushboolean(L, is_blocked(L, call)))                                            \
    X(now, lua_pushnumber(L, s->now))                                                              \
    X(from, ak_push_vec(L, s->from))                                                               \
    X(distance, lua_pushnumber(L, ak_distance(ak_target_motion(s, 0).position, s->from)))          \
    X(up, ak_push_vec(L, s->gun.up))                                                               \
    X(preview, lua_pushboolean(L, s->preview))                                                     \
    X(visible, lua_pushboolean(L, s->visible))                                                     \
    X(index, lua_pushinteger(L, (lua_Integer)s->index))                                            \
    X(engaged_for, lua_pushnumber(L, s->engaged_for))                                              \
    X(total, lua_pushinteger(L, (lua_Integer)s->total))                                            \
    X(pellet, lua_pushinteger(L, s->pellet))                                                       \
    X(pellets, lua_pushinteger(L, s->pellets))

#define FIELD_ENUM(name, push) FIELD_##name,
#define FIELD_NAME(name, push) #name,
#define FIELD_CASE(name, push)                                                                     \
    case FIELD_##name:                                                                             \
        (push);                                                                                    \
        return 1;

enum { SHOT_FIELDS(FIELD_ENUM) FIELD_COUNT };

/* Argument 1 is the table of verbs; the upvalue gives each field's number. */
static int shot_field(lua_State *L) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TNUMBER) {
        ak_call *call = ak_current_call(L);
        const ak_situation *s = &call->situation;
        switch (lua_tointeger(L, -1)) {
            SHOT_FIELDS(FIELD_CASE)
        default:
            break;
        }
    }
    ak_nearest nearest = ak_nearest_to(ak_key_name(L, 2));
    ak_spend(L, 500);
    ak_nearest_key(L, 1, &nearest);
    ak_nearest_key(L, lua_upvalueindex(1), &nearest);
    return ak_raise_unknown(L, "shot", "field or verb", &nearest);
}

static int push_number(lua_State *L, double value) {
    lua_pushnumber(L, value);
    return 1;
}

static int push_hosts_number(lua_State *L, const ak_numbers *numbers) {
    const ak_number *number = ak_numbers_find(numbers, ak_key_name(L, 2));
    ak_spend(L, numbers->count);
    if (number) return push_number(L, number->value);
    ak_note_missing(ak_script_of(L), ak_key_name(L, 2),
                    "is nil until the game sets it; allow for that with `or`");
    return 0;
}

static int game_field(lua_State *L) {
    return push_hosts_number(L, ak_current_call(L)->situation.game_numbers);
}

static int shooter_field(lua_State *L) {
    return push_hosts_number(L, ak_current_call(L)->situation.shooter_numbers);
}

static int target_predict(lua_State *L) {
    if (!lua_isuserdata(L, 1)) luaL_error(L, "call it with a colon: shot.target:predict(...)");
    aim_motion motion = ak_target_motion(&ak_current_call(L)->situation, 0);
    return ak_push_prediction(L, &motion);
}

static void try_target_fields(ak_nearest *nearest) {
    static const char *const own[] = {"radius",    "max_speed", "unseen",
                                      "last_seen", "predict",   NULL};
    const char *const *lists[] = {own, ak_motion_fields()};
    for (int i = 0; i < 2; i++) {
        for (const char *const *field = lists[i]; *field; field++) ak_nearest_try(nearest, *field);
    }
}

bool ak_is_target_field(const char *name) {
    ak_nearest nearest = {name, NULL, 0};
    try_target_fields(&nearest);
    return nearest.best && strcmp(nearest.best, name) == 0;
}

/* Any other name may be a number that the host has not set, so only a very near one is a slip. */
static int refuse_target_slip(lua_State *L, const char *name) {
    ak_nearest nearest = ak_very_nearest_to(name);
    ak_spend(L, 50);
    try_target_fields(&nearest);
    return nearest.best ? ak_raise_unknown(L, "shot.target", "field", &nearest) : 0;
}

static int target_field(lua_State *L) {
    const ak_situation *s = &ak_current_call(L)->situation;
    const char *name = ak_key_name(L, 2);
    if (strcmp(name, "radius") == 0) return push_number(L, s->target->radius);
    if (strcmp(name, "max_speed") == 0) return push_number(L, s->target->max_speed);
    if (strcmp(name, "unseen") == 0) return push_number(L, ak_unseen(s));
    if (strcmp(name, "last_seen") == 0)
        return ak_push_vec(L, ak_tracker_newest(&s->target->tracker)->position);
    if (strcmp(name, "predict") == 0) {
        lua_pushcfunction(L, target_predict);
        return 1;
    }
    for (const char *const *field = ak_motion_fields(); *field; field++) {
        if (strcmp(name, *field) != 0) continue;
        aim_motion motion = ak_target_motion(s, 0);
        return ak_push_motion_field(L, &motion, name);
    }
    return push_hosts_number(L, &s->target->numbers) ? 1 : refuse_target_slip(L, name);
}

static int weapon_field(lua_State *L) {
    const aim_weapon *weapon = ak_current_call(L)->situation.gun.weapon;
    const char *name = ak_key_name(L, 2);
    const ak_weapon_number *number = NULL;
    for (size_t n = 0; (number = ak_weapon_number_at(n)); n++) {
        if (strcmp(name, number->name) != 0) continue;
        return push_number(L, *(const double *)((const char *)weapon + number->offset));
    }
    if (strcmp(name, "gravity") == 0) return ak_push_vec(L, weapon->gravity);
    if (strcmp(name, "hitscan") == 0) {
        lua_pushboolean(L, weapon->hitscan);
        return 1;
    }
    if (strcmp(name, "arc") == 0) {
        lua_pushstring(L, weapon->arc == AIM_ARC_HIGH ? "high" : "low");
        return 1;
    }
    ak_nearest nearest = ak_nearest_to(name);
    ak_spend(L, 500);
    for (size_t n = 0; (number = ak_weapon_number_at(n)); n++)
        ak_nearest_try(&nearest, number->name);
    ak_nearest_try(&nearest, "gravity");
    ak_nearest_try(&nearest, "hitscan");
    ak_nearest_try(&nearest, "arc");
    return ak_raise_unknown(L, "shot.weapon", "field", &nearest);
}

/* A view holds nothing: it reads from whichever call is in progress. */
static void add_view(lua_State *L, const char *name, const char *type, lua_CFunction index) {
    lua_newuserdatauv(L, 1, 0);
    lua_newtable(L);
    lua_pushcfunction(L, index);
    lua_setfield(L, -2, "__index");
    ak_seal_metatable(L, type);
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, name);
}

void ak_add_shot_fields(lua_State *L) {
    static const char *const names[] = {SHOT_FIELDS(FIELD_NAME)};
    add_view(L, "target", "shot.target", target_field);
    add_view(L, "weapon", "shot.weapon", weapon_field);
    add_view(L, "game", "shot.game", game_field);
    add_view(L, "shooter", "shot.shooter", shooter_field);
    lua_createtable(L, 0, 1);
    lua_createtable(L, 0, FIELD_COUNT);
    for (int i = 0; i < FIELD_COUNT; i++) {
        lua_pushinteger(L, i);
        lua_setfield(L, -2, names[i]);
    }
    lua_pushcclosure(L, shot_field, 1);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
}
