/* What a script can read from the shot: its own fields, the target, the weapon and the host's
 * numbers. */
#include "script/bind/shot_fields.h"

#include "aim/lead.h"
#include "script/bind/arguments.h"
#include "script/bind/host_numbers.h"
#include "script/bind/target.h"
#include "script/bind/vector.h"
#include "script/bind/weapon.h"
#include "script/prices.h"
#include "script/state.h"

static const ak_aim *plan_so_far(lua_State *L, ak_call *call) {
    ak_effort effort = {0};
    call->situation.gun.effort = &effort;
    if (!call->resolved) ak_plan_resolve(&call->plan, &call->situation, &call->decision, NULL);
    call->situation.gun.effort = NULL;
    call->resolved = true;
    ak_spend_on_verb(L, AK_PRICE_PLAN_READ + ak_price_of_effort(&effort));
    return &call->decision.aim;
}

static bool is_blocked(lua_State *L, ak_call *call) {
    const ak_aim *aim = plan_so_far(L, call);
    ak_effort effort = {0};
    call->situation.gun.effort = &effort;
    bool blocked = ak_aim_blocked(&call->situation, aim);
    call->situation.gun.effort = NULL;
    ak_spend_on_verb(L, ak_price_of_effort(&effort));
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
    ak_spend_on_verb(L, AK_PRICE_SUGGESTION);
    ak_nearest_key(L, 1, &nearest);
    ak_nearest_key(L, lua_upvalueindex(1), &nearest);
    return ak_raise_unknown(L, "shot", "field or verb", &nearest);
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
    add_view(L, "target", "shot.target", ak_index_target);
    add_view(L, "weapon", "shot.weapon", ak_index_weapon);
    add_view(L, "game", "shot.game", ak_index_game);
    add_view(L, "shooter", "shot.shooter", ak_index_shooter);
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
