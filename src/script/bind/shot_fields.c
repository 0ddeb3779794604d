/* The shot's own fields. */
#include "script/bind/shot_fields.h"

#include "script/bind/common.h"
#include "script/bind/vector.h"
#include "script/prices.h"

static const ak_aim *plan_so_far(lua_State *L, ak_call *call) {
    ak_effort effort = {0};
    call->situation.gun.effort = &effort;
    if (!call->resolved) ak_plan_resolve(&call->plan, &call->situation, &call->decision, NULL);
    call->situation.gun.effort = NULL;
    call->resolved = true;
    ak_spend_on_verb(L, AK_PRICE_PLAN_READ + ak_price_of_effort(&effort));
    return &call->decision.aim;
}

static bool plan_is_blocked(const ak_call *call) {
    return ak_aim_blocked(&call->situation, &call->decision.aim);
}

static bool plan_has_ally_in_line(const ak_call *call) {
    return call->situation.allies.in_line(call->situation.allies.user, &call->decision.aim);
}

static bool plan_is_meant_to_hit(const ak_call *call) {
    return ak_plan_means_to_hit(&call->plan, &call->situation, &call->decision);
}

static bool plan_is_aimed(const ak_plan *plan) {
    return ak_plan_has(plan, AK_LEAD) || ak_plan_has(plan, AK_GUESS) || ak_plan_has(plan, AK_AT) ||
           ak_plan_has(plan, AK_HEADING) || ak_plan_has(plan, AK_MISS);
}

static bool ask_of_plan(lua_State *L, ak_call *call, bool (*question)(const ak_call *)) {
    plan_so_far(L, call);
    ak_effort effort = {0};
    call->situation.gun.effort = &effort;
    bool answer = question(call);
    call->situation.gun.effort = NULL;
    ak_spend_on_verb(L, ak_price_of_effort(&effort));
    return answer;
}

#define SHOT_FIELDS(X)                                                                             \
    X(point, ak_push_vec(L, plan_so_far(L, call)->point))                                          \
    X(flight_time, lua_pushnumber(L, plan_so_far(L, call)->time))                                  \
    X(reachable, lua_pushboolean(L, ak_aim_reaches(plan_so_far(L, call))))                         \
    X(blocked, lua_pushboolean(L, ask_of_plan(L, call, plan_is_blocked)))                          \
    X(ally_in_line, lua_pushboolean(L, ask_of_plan(L, call, plan_has_ally_in_line)))               \
    X(means_to_hit, lua_pushboolean(L, ask_of_plan(L, call, plan_is_meant_to_hit)))                \
    X(aimed, lua_pushboolean(L, plan_is_aimed(&call->plan)))                                       \
    AK_COMMON_FIELDS(X)                                                                            \
    X(preview, lua_pushboolean(L, s->preview))                                                     \
    X(round, lua_pushinteger(L, s->round))                                                         \
    X(tag, lua_pushstring(L, s->tag))                                                              \
    X(index, lua_pushinteger(L, (lua_Integer)s->index))                                            \
    X(engaged_for, lua_pushnumber(L, s->engaged_for))                                              \
    X(total, lua_pushinteger(L, (lua_Integer)s->total))                                            \
    X(pellet, lua_pushinteger(L, s->pellet))                                                       \
    X(pellets, lua_pushinteger(L, s->pellets))

#define FIELD_ENUM(name, push) FIELD_##name,
#define FIELD_CASE(name, push) AK_FIELD_CASE(FIELD_##name, push)

enum { SHOT_FIELDS(FIELD_ENUM) };

static int shot_field(lua_State *L) {
    int field = ak_field_asked_for(L, "shot");
    ak_call *call = ak_current_shot(L);
    const ak_situation *s = &call->situation;
    switch (field) {
        SHOT_FIELDS(FIELD_CASE)
    default:
        return 0;
    }
}

const void *ak_push_shot_with_fields(lua_State *L) {
    static const char *const names[] = {SHOT_FIELDS(AK_FIELD_NAME) NULL};
    return ak_push_owner(L, "shot", names, shot_field);
}
