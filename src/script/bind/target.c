/* shot.target: its own fields, those of its motion, and the host's numbers. */
#include "script/bind/target.h"

#include <string.h>

#include "aim/lead.h"
#include "script/bind/arguments.h"
#include "script/bind/host_numbers.h"
#include "script/bind/nil_argument.h"
#include "script/bind/shared.h"
#include "script/bind/tracker.h"
#include "script/bind/vector.h"
#include "script/prices.h"
#include "script/state.h"

static int target_predict(lua_State *L) {
    if (!lua_isuserdata(L, 1)) luaL_error(L, "call it with a colon: shot.target:predict(...)");
    const ak_situation *s = &ak_current_call(L)->situation;
    double seconds = ak_check_number(L, 2, "predict: seconds");
    if (lua_type(L, 3) == LUA_TNIL) ak_warn_of_nil(L, "predict: linear");
    if (lua_type(L, 4) == LUA_TNIL) ak_warn_of_nil(L, "predict: angular");
    double linear = ak_optional_number(L, 3, "predict: linear", 1);
    double angular = ak_optional_number(L, 4, "predict: angular", 1);
    if (s->level->ray_cast) ak_spend_on_verb(L, AK_PRICE_TERRAIN);
    return ak_push_vec(L, ak_target_predict(s, seconds, linear, angular));
}

#define TARGET_FIELDS(X)                                                                           \
    X(radius, lua_pushnumber(L, s->target->radius))                                                \
    X(max_speed, lua_pushnumber(L, s->target->max_speed))                                          \
    X(unseen, lua_pushnumber(L, s->now - s->target->tracker.observed))                             \
    X(last_seen, ak_push_vec(L, ak_tracker_newest(&s->target->tracker)->position))                 \
    X(predict, lua_pushcfunction(L, target_predict))

/* A game's number of the same name hides one of these, and a name that is near one is no slip. */
#define NEWER_TARGET_FIELDS(X)                                                                     \
    X(id, lua_pushinteger(L, (lua_Integer)s->target_id))                                           \
    X(facing, ak_push_vec(L, s->target->facing))                                                   \
    X(incoming, lua_pushnumber(L, s->target->incoming))                                            \
    X(shared, ak_push_shared(L, AK_SHARED_ON_TARGET))

/* The same, for those that need a shooter's pose. */
#define POSED_TARGET_FIELDS(X)                                                                     \
    X(distance, lua_pushnumber(L, ak_target_distance(s)))                                          \
    X(visible, lua_pushboolean(L, s->visible))                                                     \
    X(current, lua_pushboolean(L, s->current))

#define TRY_TARGET_FIELD(field, push) ak_nearest_try(nearest, #field);
#define PUSH_TARGET_FIELD(field, push)                                                             \
    if (strcmp(name, #field) == 0) {                                                               \
        (push);                                                                                    \
        return 1;                                                                                  \
    }

static void try_target_fields(ak_nearest *nearest) {
    TARGET_FIELDS(TRY_TARGET_FIELD)
    for (const char *const *field = ak_motion_fields(); *field; field++)
        ak_nearest_try(nearest, *field);
}

bool ak_is_target_field(const char *name) {
#define IS_TARGET_FIELD(field, push) || strcmp(name, #field) == 0
    for (const char *const *field = ak_motion_fields(); *field; field++) {
        if (strcmp(name, *field) == 0) return true;
    }
    return false TARGET_FIELDS(IS_TARGET_FIELD) NEWER_TARGET_FIELDS(IS_TARGET_FIELD)
        POSED_TARGET_FIELDS(IS_TARGET_FIELD);
}

/* Any other name may be a number that the host has not set, so only a very near one is a slip. */
static int refuse_target_slip(lua_State *L, const char *name) {
    ak_nearest nearest = ak_very_nearest_to(name);
    ak_spend_on_verb(L, AK_PRICE_SLIP_TEST);
    try_target_fields(&nearest);
    return nearest.best ? ak_raise_unknown(L, "shot.target", "field", &nearest) : 0;
}

static int push_newer_field(lua_State *L, const ak_call *call, const char *name) {
    const ak_situation *s = &call->situation;
    NEWER_TARGET_FIELDS(PUSH_TARGET_FIELD)
    if (call->method == AK_ENDED) return 0;
    POSED_TARGET_FIELDS(PUSH_TARGET_FIELD)
    return 0;
}

int ak_index_target(lua_State *L) {
    const ak_situation *s = &ak_current_call(L)->situation;
    const char *name = ak_key_name(L, 2);
    TARGET_FIELDS(PUSH_TARGET_FIELD)
    for (const char *const *field = ak_motion_fields(); *field; field++) {
        if (strcmp(name, *field) != 0) continue;
        aim_motion motion = ak_target_motion(s);
        return ak_push_motion_field(L, &motion, name);
    }
    if (push_newer_field(L, ak_current_call(L), name)) return 1;
    if (ak_is_target_field(name)) return 0;
    return ak_push_host_number(L, AK_OF_TARGET, &s->target->numbers) ? 1
                                                                     : refuse_target_slip(L, name);
}
