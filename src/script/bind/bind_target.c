/* shot.target: its built-in fields, the fields of its motion, and the host's numbers for it. */
#include <string.h>

#include "script/bind/bind_situation.h"
#include "script/budgets.h"

static int target_predict(lua_State *L) {
    if (!lua_isuserdata(L, 1)) luaL_error(L, "call it with a colon: shot.target:predict(...)");
    const ak_shot_context *ctx = &ak_current_call(L)->context;
    double seconds = ak_check_number(L, 2, "predict: seconds");
    if (lua_type(L, 3) == LUA_TNIL) ak_warn_of_nil(L, "predict: linear");
    if (lua_type(L, 4) == LUA_TNIL) ak_warn_of_nil(L, "predict: angular");
    double linear = ak_optional_number(L, 3, "predict: linear", 1);
    double angular = ak_optional_number(L, 4, "predict: angular", 1);
    if (ctx->level->ray_cast) ak_charge_verb(L, AK_PRICE_TERRAIN);
    if (ctx->level->rails)
        ak_charge_verb(L, ak_price_of_effort(&(ak_task_counts){.counts[AK_TASK_CALLBACK] = 2}));
    return ak_push_place(L, ak_target_predict(ctx, seconds, linear, angular));
}

static ak_course course_now(const ak_shot_context *ctx) {
    ak_course course;
    ak_seen_course(ctx, 0, AIM_AUTOMATIC, &course);
    return course;
}

static bool is_airborne(const ak_shot_context *ctx) {
    ak_course course = course_now(ctx);
    return ctx->target->tracker.def.flies || ak_course_is_airborne(&course);
}

/* Solves a lead, and charges for the solving. */
static bool is_reachable(lua_State *L, ak_shot_context *ctx) {
    ak_task_counts effort = {0};
    ctx->gun.effort = &effort;
    bool reachable = ak_target_reachable(ctx);
    ctx->gun.effort = NULL;
    ak_charge_verb(L, AK_PRICE_PLAN_READ + ak_price_of_effort(&effort));
    return reachable;
}

static double degrees_off(const ak_shot_context *ctx) {
    aim_vec3 to = ak_sub(ak_target_motion(ctx).position, ctx->from);
    return ak_atan2(ak_length(ak_cross(*ctx->barrel, to)), ak_dot(*ctx->barrel, to)) / AK_DEGREE;
}

/* The built-in fields, as X(name, how to push it). `ctx` is the call's context. */
#define TARGET_FIELDS(X)                                                                           \
    X(radius, lua_pushnumber(L, ak_target_shape(ctx)->radius))                                     \
    X(max_speed, lua_pushnumber(L, ctx->target->body.max_speed))                                   \
    X(unseen, lua_pushnumber(L, ctx->now - ctx->target->tracker.observed))                         \
    X(last_seen, ak_push_place(L, ak_tracker_newest(&ctx->target->tracker)->position))             \
    X(predict, lua_pushcfunction(L, target_predict))                                               \
    X(id, lua_pushinteger(L, (lua_Integer)ctx->target_id))                                         \
    X(facing, ak_push_vec(L, ctx->target->facing))                                                 \
    X(incoming, lua_pushnumber(L, ctx->target->incoming))                                          \
    X(shared, ak_push_target_shared(L))                                                            \
    X(dash_left, lua_pushnumber(L, course_now(ctx).dash_left))                                     \
    X(airborne, lua_pushboolean(L, is_airborne(ctx)))                                              \
    X(reachable, has_pose ? lua_pushboolean(L, is_reachable(L, ctx)) : lua_pushnil(L))             \
    X(distance, has_pose ? lua_pushnumber(L, ak_target_distance(ctx)) : lua_pushnil(L))            \
    X(visible, has_pose ? lua_pushboolean(L, ctx->visible) : lua_pushnil(L))                       \
    X(degrees_off, has_pose ? lua_pushnumber(L, degrees_off(ctx)) : lua_pushnil(L))                \
    X(current, has_pose ? lua_pushboolean(L, ctx->current) : lua_pushnil(L))

#define TARGET_ENUM(name, push) TARGET_##name,
#define TARGET_CASE(name, push) AK_FIELD_CASE(TARGET_##name, push)

enum { TARGET_FIELDS(TARGET_ENUM) };

static const char *const target_field_names[] = {TARGET_FIELDS(AK_FIELD_NAME) NULL};

/* The index of a name in a list that ends with NULL, or -1. */
static int index_of_field(const char *const *names, const char *name) {
    for (int i = 0; names[i]; i++) {
        if (names[i][0] == name[0] && strcmp(names[i], name) == 0) return i;
    }
    return -1;
}

bool ak_is_target_field(const char *name) {
    return index_of_field(target_field_names, name) >= 0 ||
           index_of_field(ak_motion_fields(), name) >= 0;
}

/* An unknown name may be a number that the host has not set yet. So only a name that is very near a
 * field's is an error, and any other is nil. The fields from `id` on are left out of the test,
 * since games have good uses for names that are near those, such as "invisible" and "currency". */
static int refuse_misspelt_field(lua_State *L, const char *name) {
    ak_nearest nearest = ak_very_nearest_to(name);
    ak_charge_verb(L, AK_PRICE_SPELLING_TEST);
    for (int field = 0; field < TARGET_id; field++)
        ak_nearest_try(&nearest, target_field_names[field]);
    for (const char *const *field = ak_motion_fields(); *field; field++)
        ak_nearest_try(&nearest, *field);
    return nearest.best ? ak_raise_unknown(L, "shot.target", "field", &nearest) : 0;
}

static int index_target(lua_State *L) {
    ak_call *call = ak_current_call(L);
    ak_shot_context *ctx = &call->context;
    const char *name = ak_key_name(L, 2);
    bool has_pose = call->method != AK_ENDED; /* When a shot ends, the host gives no pose. */
    switch (index_of_field(target_field_names, name)) {
        TARGET_FIELDS(TARGET_CASE)
    default:
        break;
    }
    if (index_of_field(ak_motion_fields(), name) >= 0) {
        aim_motion motion = ak_target_motion(ctx);
        return ak_push_motion_field(L, &motion, 1, name);
    }
    if (ak_push_host_number(L, AK_OF_TARGET, &ctx->target->numbers)) return 1;
    return refuse_misspelt_field(L, name);
}

void ak_open_target(lua_State *L) {
    ak_push_proxy(L, "target", index_target);
    ak_set_situation_member(L, "target");
}
