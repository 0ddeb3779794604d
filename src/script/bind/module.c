/* The table that `require "aimkit"` gives, in a behaviour and in plain Lua. */
#include "script/bind/module.h"

#include <string.h>

#include "predict/solve/intercept.h"
#include "predict/solve/turret.h"
#include "script/bind/arguments.h"
#include "script/bind/options.h"
#include "script/bind/spending.h"
#include "script/bind/tracker.h"
#include "script/bind/vector.h"
#include "script/prices.h"

static void read_problem(lua_State *L, aim_problem *p) {
    static const char *const arcs[] = {"low", "high", NULL};
    static const char *const integrators[] = {"exact", "explicit", "semi-implicit", NULL};
    int arc = AIM_ARC_LOW, integrator = AIM_EXACT;
    ak_option options[40] = {{"position", AK_VECTOR, &p->target.position, .required = true},
                             {"velocity", AK_VECTOR, .value = &p->target.velocity},
                             {"acceleration", AK_VECTOR, .value = &p->target.acceleration},
                             {"turn_rate", AK_NUMBER, .value = &p->target.turn_rate},
                             {"axis", AK_VECTOR, .value = &p->target.axis},
                             {"from", AK_VECTOR, .value = &p->from},
                             {"shooter_velocity", AK_VECTOR, .value = &p->shooter_velocity},
                             {"up", AK_VECTOR, .value = &p->up},
                             {"gravity", AK_VECTOR, .value = &p->weapon.gravity},
                             {"wind", AK_VECTOR, .value = &p->weapon.wind},
                             {"hitscan", AK_FLAG, .value = &p->weapon.hitscan},
                             {"arc", AK_CHOICE, &arc, .choices = arcs},
                             {"integrator", AK_CHOICE, &integrator, .choices = integrators}};
    ak_option *next = options;
    while (next->name) next++;
    const ak_weapon_number *number = NULL;
    for (size_t n = 0; (number = ak_weapon_number_at(n)); n++) {
        *next++ =
            (ak_option){number->name, AK_NUMBER, .value = (char *)&p->weapon + number->offset};
    }
    ak_read_options(L, "aimkit.intercept", options);
    p->weapon.arc = (aim_arc)arc;
    p->weapon.integrator = (aim_integrator)integrator;
}

static void set_vec_field(lua_State *L, const char *name, aim_vec3 v) {
    ak_push_vec(L, v);
    lua_setfield(L, -2, name);
}

static int module_intercept(lua_State *L) {
    aim_problem problem = aim_default_problem();
    read_problem(L, &problem);
    const char *error = aim_weapon_error(&problem.weapon);
    if (error) luaL_error(L, "aimkit.intercept: %s", luaL_gsub(L, error, "weapon.", ""));
    if (!ak_is_direction(problem.up)) luaL_error(L, "aimkit.intercept: up must not be zero");
    ak_effort effort = {0};
    aim_shot shot = ak_solve(&problem, &effort);
    ak_module_spend(L, ak_price_of_effort(&effort));
    if (shot.status != AIM_OK) {
        lua_pushnil(L);
        lua_pushstring(L, aim_status_text(shot.status));
    }
    lua_createtable(L, 0, 4);
    lua_pushnumber(L, problem.weapon.windup + shot.flight_time);
    lua_setfield(L, -2, "time");
    set_vec_field(L, "point", shot.point);
    set_vec_field(L, "velocity", shot.velocity);
    set_vec_field(L, "direction", shot.direction);
    return shot.status == AIM_OK ? 1 : 3;
}

static int module_predict(lua_State *L) {
    aim_motion motion = {.axis = {0, 0, 1}};
    double seconds = 0, linear = 1, angular = 1;
    const ak_option options[] = {{"position", AK_VECTOR, &motion.position, .required = true},
                                 {"seconds", AK_NUMBER, &seconds, .required = true},
                                 {"velocity", AK_VECTOR, .value = &motion.velocity},
                                 {"acceleration", AK_VECTOR, .value = &motion.acceleration},
                                 {"turn_rate", AK_NUMBER, .value = &motion.turn_rate},
                                 {"up", AK_VECTOR, .value = &motion.axis},
                                 {"linear", AK_NUMBER, .value = &linear},
                                 {"angular", AK_NUMBER, .value = &angular},
                                 {0}};
    ak_read_options(L, "aimkit.predict", options);
    if (!ak_is_direction(motion.axis)) luaL_error(L, "aimkit.predict: up must not be zero");
    return ak_push_vec(L, aim_predict(&motion, seconds, linear, angular));
}

static int module_turn(lua_State *L) {
    static const double on_target = 1e-9; /* radians */
    double angle = 0, toward = 0, step = AIM_HUGE, min = -AIM_HUGE, max = AIM_HUGE;
    const ak_option options[] = {{"angle", AK_NUMBER, &angle, .required = true},
                                 {"toward", AK_NUMBER, &toward, .required = true},
                                 {"step", AK_NUMBER, .value = &step},
                                 {"min", AK_NUMBER, .value = &min},
                                 {"max", AK_NUMBER, .value = &max},
                                 {0}};
    ak_read_options(L, "aimkit.turn", options);
    if (step < 0) luaL_error(L, "aimkit.turn: step must not be negative");
    if (min > max) luaL_error(L, "aimkit.turn: min must not be over max");
    aim_joint joint = {angle * AK_DEGREE, 0, min * AK_DEGREE, max * AK_DEGREE};
    double off = ak_joint_turn(&joint, toward * AK_DEGREE, step * AK_DEGREE);
    lua_pushnumber(L, joint.angle / AK_DEGREE);
    lua_pushboolean(L, off <= on_target);
    return 2;
}

/* A name that is near none of ours is nil, so that a script can ask for a later release's. */
static int module_index(lua_State *L) {
    ak_nearest nearest = ak_nearest_to(ak_key_name(L, 2));
    luaL_checktype(L, 1, LUA_TTABLE);
    ak_nearest_key(L, 1, &nearest);
    return nearest.best ? ak_raise_unknown(L, "aimkit", "field", &nearest) : 0;
}

void ak_push_module(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"intercept", module_intercept}, {"predict", module_predict}, {"tracker", ak_lua_tracker},
        {"turn", module_turn},           {"vec", ak_lua_vec},         {NULL, NULL}};
    luaL_newlib(L, functions);
    lua_pushliteral(L, AIM_VERSION);
    lua_setfield(L, -2, "version");
    lua_createtable(L, 0, 2);
    lua_pushcfunction(L, module_index);
    lua_setfield(L, -2, "__index");
    lua_pushliteral(L, "aimkit");
    lua_setfield(L, -2, "__metatable");
    lua_setmetatable(L, -2);
}
