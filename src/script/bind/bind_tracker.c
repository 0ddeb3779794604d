/* The Lua type tracker, which turns the positions that a script gives it into a motion. */
#include <string.h>

#include "predict/track/tracker.h"
#include "script/bind/bindings.h"
#include "script/budgets.h"

const char *const *ak_motion_fields(void) {
    static const char *const names[] = {"position", "velocity", "speed", "turn_rate", "axis", NULL};
    return names;
}

int ak_push_motion_field(lua_State *L, const aim_motion *motion, double weight, const char *name) {
    if (strcmp(name, "position") == 0) return ak_push_weighted_vec(L, motion->position, weight);
    if (strcmp(name, "velocity") == 0) return ak_push_vec(L, motion->velocity);
    if (strcmp(name, "axis") == 0) return ak_push_vec(L, motion->axis);
    bool is_speed = strcmp(name, "speed") == 0;
    if (!is_speed && strcmp(name, "turn_rate") != 0) return 0;
    lua_pushnumber(L, is_speed ? ak_length(motion->velocity) : motion->turn_rate);
    return 1;
}

static aim_tracker *check_tracker(lua_State *L, const char *method) {
    aim_tracker *tracker = luaL_testudata(L, 1, AK_TRACKER_TYPE);
    if (!tracker) luaL_error(L, "call it with a colon: tracker:%s(...)", method);
    return tracker;
}

/* Argument 1 must be a tracker. */
static double *weight_of_tracker(lua_State *L) {
    return &((ak_script_tracker *)lua_touserdata(L, 1))->weight;
}

/* Fitting the samples is charged as overhead, because an earlier read may have cached the fit.
 * Following slopes and jumps is done on every read, so that is charged as work. */
static void read_course(lua_State *L, aim_tracker *tracker, ak_course *course) {
    if (!tracker->fitted)
        ak_module_charge_overhead(L, AK_PRICE_TRACKER_FIT +
                                         (size_t)tracker->run * AK_PRICE_TRACKER_SAMPLE);
    if (tracker->def.flat || tracker->stored == 0) {
        ak_course_init(course, ak_tracker_latest(tracker));
        return;
    }
    ak_module_charge(L, AK_PRICE_TRACKER_FIT);
    ak_tracker_course(tracker, course);
}

static int tracker_observe(lua_State *L) {
    aim_tracker *tracker = check_tracker(L, "observe");
    double time = ak_check_number(L, 2, "tracker:observe: t");
    aim_vec3 position = ak_check_vec(L, 3, "tracker:observe: position"), velocity = {0, 0, 0};
    bool given = !lua_isnoneornil(L, 4);
    if (given) velocity = ak_check_vec(L, 4, "tracker:observe: velocity");
    ak_module_before_change(L, 1);
    bool taken = aim_tracker_observe(tracker, time, position, given ? &velocity : NULL) == AIM_OK;
    if (taken) *weight_of_tracker(L) = ak_weight_of(L, 3);
    lua_pushboolean(L, taken);
    return 1;
}

static int tracker_jump(lua_State *L) {
    aim_tracker *tracker = check_tracker(L, "jump");
    ak_module_before_change(L, 1);
    aim_tracker_jump(tracker);
    return 0;
}

static int tracker_predict(lua_State *L) {
    ak_course course;
    read_course(L, check_tracker(L, "predict"), &course);
    double seconds = ak_check_number(L, 2, "predict: seconds");
    double linear = ak_optional_number(L, 3, "predict: linear", 1);
    double angular = ak_optional_number(L, 4, "predict: angular", 1);
    double weight = *weight_of_tracker(L);
    if ((!course.walks && course.dash_left == 0) || seconds < 0)
        return ak_push_weighted_vec(L, aim_predict(&course.motion, seconds, linear, angular),
                                    weight);
    ak_course_scale(&course, linear, angular);
    aim_vec3 position = ak_course_at(&course, seconds).position;
    return ak_push_weighted_vec(L, ak_sane_vec(position) ? position : course.motion.position,
                                weight);
}

/* Upvalue 1 is the table of methods. */
static int tracker_index(lua_State *L) {
    const char *name = ak_key_name(L, 2);
    if (lua_getfield(L, lua_upvalueindex(1), name) != LUA_TNIL) return 1;
    ak_course course;
    read_course(L, lua_touserdata(L, 1), &course);
    if (ak_push_motion_field(L, &course.motion, *weight_of_tracker(L), name)) return 1;
    ak_nearest nearest = ak_nearest_to(name);
    ak_nearest_key(L, lua_upvalueindex(1), &nearest);
    for (const char *const *field = ak_motion_fields(); *field; field++)
        ak_nearest_try(&nearest, *field);
    return ak_raise_unknown(L, "a tracker", "field", &nearest);
}

aim_tracker *ak_push_tracker(lua_State *L, const aim_tracker_def *def) {
    ak_module_charge(L, AK_PRICE_TRACKER);
    ak_script_tracker *made = lua_newuserdatauv(L, sizeof *made, 0);
    ak_tracker_init(&made->tracker, def);
    made->weight = 0;
    luaL_setmetatable(L, AK_TRACKER_TYPE);
    return &made->tracker;
}

void ak_open_tracker(lua_State *L) {
    static const luaL_Reg methods[] = {{"observe", tracker_observe},
                                       {"jump", tracker_jump},
                                       {"predict", tracker_predict},
                                       {NULL, NULL}};
    luaL_newmetatable(L, AK_TRACKER_TYPE);
    luaL_newlib(L, methods);
    lua_pushcclosure(L, tracker_index, 1);
    lua_setfield(L, -2, "__index");
    ak_seal_metatable(L, "tracker");
    lua_pop(L, 1);
}
