/* The gun that :attack() and :choose() are given. Each of its steps checks its arguments and adds
 * itself to the attack, which the world plays later. */
#include "script/bind/bind_situation.h"
#include "script/budgets.h"

/* ---- Steps ---- */

static ak_call *call_of_step(lua_State *L, const char *usage, int most) {
    ak_call *call = ak_check_verb_call(L, ak_script_of(L)->gun, usage, most);
    if (call->method != AK_ATTACK) luaL_error(L, "%s is for :attack(), not :choose()", usage);
    return call;
}

/* Returns the gun, so that steps chain. */
static int add_step(lua_State *L, ak_call *call, ak_step step) {
    if (call->attack->steps.count == AK_MOST_STEPS)
        luaL_error(L,
                   "an attack can have at most %d steps (it is listed again when it ends, so needs "
                   "no endless loop)",
                   AK_MOST_STEPS);
    if (!ak_attack_add(call->attack, call->context.allocator, step))
        luaL_error(L, "not enough memory");
    lua_pushvalue(L, 1);
    return 1;
}

static int step_fire(lua_State *L) {
    ak_call *call = call_of_step(L, "gun:fire", 2);
    int pellets = 0; /* 0 stands for the number that the weapon fires. */
    if (lua_type(L, 2) == LUA_TSTRING && lua_isnone(L, 3))
        luaL_error(L, "gun:fire: the tag comes after the pellets, as in gun:fire(1, \"%s\")",
                   lua_tostring(L, 2));
    if (!ak_is_left_out(L, 2, "gun:fire: pellets"))
        pellets = ak_check_pellets(L, 2, "gun:fire: pellets");
    const char *tag = ak_optional_tag(L, 3, "gun:fire: tag");
    ak_script_of(L)->unfired_step.path = NULL;
    return add_step(L, call, (ak_step){AIM_STEP_FIRE, pellets, .tag = tag});
}

static int step_beam(lua_State *L) {
    ak_call *call = call_of_step(L, "gun:beam", 2);
    double seconds = ak_check_range(L, 2, "gun:beam: seconds", 0, AIM_HUGE);
    const char *tag = ak_optional_tag(L, 3, "gun:beam: tag");
    ak_script_of(L)->unfired_step.path = NULL;
    return add_step(L, call, (ak_step){AIM_STEP_BEAM, 1, tag, .end = seconds});
}

/* The rate takes effect with the next step. math.huge turns at once. */
static int step_turn(lua_State *L) {
    ak_call *call = call_of_step(L, "gun:turn", 1);
    bool at_once = lua_type(L, 2) == LUA_TNUMBER && lua_tonumber(L, 2) >= AIM_HUGE;
    call->attack->listed_turn = (ak_turn){
        true, at_once
                  ? AIM_HUGE
                  : ak_check_range(L, 2, "gun:turn: degrees_per_second", 0, AIM_HUGE) * AK_DEGREE};
    lua_pushvalue(L, 1);
    return 1;
}

static int add_timed_step(lua_State *L, aim_step_kind kind, const char *usage, const char *what) {
    ak_call *call = call_of_step(L, usage, 1);
    double seconds = ak_check_range(L, 2, what, 0, AIM_HUGE);
    if (kind != AIM_STEP_WAIT) ak_script_of(L)->unfired_step = ak_place_here(L);
    return add_step(L, call, (ak_step){kind, .end = seconds});
}

static int step_wait(lua_State *L) {
    return add_timed_step(L, AIM_STEP_WAIT, "gun:wait", "gun:wait: seconds");
}

/* Whether the newest step comes after a lock, with nothing but waits between them. */
static bool last_step_follows_a_lock(const ak_attack *attack) {
    for (uint32_t i = attack->steps.count - 1; i > 0; i--) {
        aim_step_kind kind = ak_step_at(attack, i - 1)->kind;
        if (kind != AIM_STEP_WAIT) return kind == AIM_STEP_LOCK;
    }
    return false;
}

static int step_track(lua_State *L) {
    int results = add_timed_step(L, AIM_STEP_TRACK, "gun:track", "gun:track: seconds");
    if (last_step_follows_a_lock(ak_current_gun_call(L)->attack))
        luaL_error(L, "gun:track: this volley is locked already; put the track before the lock");
    return results;
}

static int step_lock(lua_State *L) {
    return add_timed_step(L, AIM_STEP_LOCK, "gun:lock", "gun:lock: seconds");
}

/* ---- Fields ---- */

#define GUN_FIELDS(X)                                                                              \
    AK_SITUATION_FIELDS(X)                                                                         \
    X(hidden_for, lua_pushnumber(L, ctx->hidden_for))

#define GUN_ENUM(name, push) GUN_##name,
#define GUN_CASE(name, push) AK_FIELD_CASE(GUN_##name, push)

enum { GUN_FIELDS(GUN_ENUM) };

static int gun_field(lua_State *L) {
    int field = ak_field_asked_for(L, "gun");
    const ak_shot_context *ctx = &ak_current_gun_call(L)->context;
    switch (field) {
        GUN_FIELDS(GUN_CASE)
    default:
        return 0;
    }
}

void ak_push_gun(lua_State *L) {
    static const luaL_Reg steps[] = {
        {"fire", step_fire}, {"wait", step_wait}, {"track", step_track}, {"lock", step_lock},
        {"beam", step_beam}, {"turn", step_turn}, {NULL, NULL}};
    static const char *const fields[] = {GUN_FIELDS(AK_FIELD_NAME) NULL};
    luaL_newlib(L, steps);
    ak_script_of(L)->gun = ak_push_shot_or_gun(L, "gun", fields, gun_field);
}
