/* The table that `require "aimkit"` gives, in a behaviour and in plain Lua. */
#include <string.h>

#include "predict/solve/solver.h"
#include "predict/track/tracker.h"
#include "script/bind/bindings.h"
#include "script/budgets.h"

/* ---- Tables of options ---- */

typedef enum option_kind { OPTION_NUMBER, OPTION_VECTOR, OPTION_FLAG, OPTION_CHOICE } option_kind;

/* One key of a table of options. A list of these ends with a NULL name. */
typedef struct named_option {
    const char *name;
    option_kind kind;
    void *value; /* Where the value goes: a double, an aim_vec3, a bool or an int, by its kind. */
    bool required;
    const char *const *choices;
} named_option;

static void check_option_keys(lua_State *L, const char *function, const named_option *options) {
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING) {
            luaL_error(L, "%s: expected named options, such as %s = ...", function, options->name);
        }
        const char *key = lua_tostring(L, -2);
        const named_option *option = options;
        while (option->name && strcmp(option->name, key) != 0) option++;
        if (option->name) continue;
        ak_nearest nearest = ak_nearest_to(key);
        for (option = options; option->name; option++) ak_nearest_try(&nearest, option->name);
        ak_raise_unknown(L, function, "option", &nearest);
    }
}

/* Reads the value on top of the stack. */
static void read_option(lua_State *L, const named_option *option) {
    int top = lua_gettop(L);
    switch (option->kind) {
    case OPTION_NUMBER:
        *(double *)option->value = ak_check_number(L, top, option->name);
        break;
    case OPTION_VECTOR:
        *(aim_vec3 *)option->value = ak_check_vec(L, top, option->name);
        break;
    case OPTION_CHOICE:
        *(int *)option->value = ak_check_choice(L, top, option->name, option->choices);
        break;
    case OPTION_FLAG:
        if (!lua_isboolean(L, top)) {
            luaL_error(L, "%s: expected true or false, got %s", option->name,
                       luaL_typename(L, top));
        }
        *(bool *)option->value = lua_toboolean(L, top);
        break;
    }
}

/* Reads the table that is argument 1, and refuses any key that is not in the list. */
static void read_named_options(lua_State *L, const char *function, const named_option *options) {
    if (!lua_istable(L, 1)) {
        luaL_error(L, "%s: expected a table of options, got %s", function, luaL_typename(L, 1));
    }
    ak_module_charge(L, AK_PRICE_OPTIONS);
    check_option_keys(L, function, options);
    for (const named_option *option = options; option->name; option++) {
        if (lua_getfield(L, 1, option->name) != LUA_TNIL) {
            read_option(L, option);
        } else if (option->required) {
            luaL_error(L, "%s: expected the option '%s', got nil", function, option->name);
        }
        lua_pop(L, 1);
    }
}

/* ---- The module's functions ---- */

/* The options are those listed here, and then each of the weapon's numbers. */
static void read_problem(lua_State *L, aim_problem *p) {
    static const char *const arcs[] = {"low", "high", NULL};
    static const char *const integrators[] = {"exact", "explicit", "semi-implicit", NULL};
    int arc = AIM_ARC_LOW, integrator = AIM_EXACT;
    named_option options[40] = {{"position", OPTION_VECTOR, &p->target.position, .required = true},
                                {"velocity", OPTION_VECTOR, .value = &p->target.velocity},
                                {"acceleration", OPTION_VECTOR, .value = &p->target.acceleration},
                                {"turn_rate", OPTION_NUMBER, .value = &p->target.turn_rate},
                                {"axis", OPTION_VECTOR, .value = &p->target.axis},
                                {"from", OPTION_VECTOR, .value = &p->from},
                                {"shooter_velocity", OPTION_VECTOR, .value = &p->shooter_velocity},
                                {"up", OPTION_VECTOR, .value = &p->up},
                                {"gravity", OPTION_VECTOR, .value = &p->weapon.gravity},
                                {"wind", OPTION_VECTOR, .value = &p->weapon.wind},
                                {"hitscan", OPTION_FLAG, .value = &p->weapon.hitscan},
                                {"arc", OPTION_CHOICE, &arc, .choices = arcs},
                                {"integrator", OPTION_CHOICE, &integrator, .choices = integrators}};
    named_option *next = options;
    while (next->name) next++;
    const ak_weapon_number *number = NULL;
    for (size_t n = 0; (number = ak_weapon_number_at(n)); n++) {
        *next++ = (named_option){number->name, OPTION_NUMBER,
                                 .value = (char *)&p->weapon + number->offset};
    }
    read_named_options(L, "aimkit.intercept", options);
    p->weapon.arc = (aim_arc)arc;
    p->weapon.integrator = (aim_integrator)integrator;
}

/* The weight of the option `position`, which has been checked. A point that is worked out from a
 * place is a place too. */
static double weight_of_position(lua_State *L) {
    lua_getfield(L, 1, "position");
    const ak_script_vec *position = luaL_testudata(L, -1, AK_VEC_TYPE);
    lua_pop(L, 1);
    return position ? position->weight : 0;
}

static void set_vec_field(lua_State *L, const char *name, aim_vec3 v, double weight) {
    ak_push_weighted_vec(L, v, weight);
    lua_setfield(L, -2, name);
}

static int module_intercept(lua_State *L) {
    aim_problem problem = aim_default_problem();
    read_problem(L, &problem);
    const char *error = aim_weapon_error(&problem.weapon);
    if (error) luaL_error(L, "aimkit.intercept: %s", luaL_gsub(L, error, "weapon.", ""));
    if (!ak_is_direction(problem.up)) luaL_error(L, "aimkit.intercept: up must not be zero");
    ak_task_counts effort = {0};
    aim_shot shot = ak_solve(&problem, &effort);
    ak_module_charge(L, ak_price_of_effort(&effort));
    if (shot.status != AIM_OK) {
        lua_pushnil(L);
        lua_pushstring(L, aim_status_text(shot.status));
    }
    lua_createtable(L, 0, 4);
    lua_pushnumber(L, problem.weapon.windup + shot.flight_time);
    lua_setfield(L, -2, "time");
    set_vec_field(L, "point", shot.point, weight_of_position(L));
    set_vec_field(L, "velocity", shot.velocity, 0);
    set_vec_field(L, "direction", shot.direction, 0);
    return shot.status == AIM_OK ? 1 : 3;
}

static int module_predict(lua_State *L) {
    aim_motion motion = {.axis = {0, 0, 1}};
    double seconds = 0, linear = 1, angular = 1;
    const named_option options[] = {{"position", OPTION_VECTOR, &motion.position, .required = true},
                                    {"seconds", OPTION_NUMBER, &seconds, .required = true},
                                    {"velocity", OPTION_VECTOR, .value = &motion.velocity},
                                    {"acceleration", OPTION_VECTOR, .value = &motion.acceleration},
                                    {"turn_rate", OPTION_NUMBER, .value = &motion.turn_rate},
                                    {"up", OPTION_VECTOR, .value = &motion.axis},
                                    {"linear", OPTION_NUMBER, .value = &linear},
                                    {"angular", OPTION_NUMBER, .value = &angular},
                                    {0}};
    read_named_options(L, "aimkit.predict", options);
    if (!ak_is_direction(motion.axis)) luaL_error(L, "aimkit.predict: up must not be zero");
    aim_vec3 point = aim_predict(&motion, seconds, linear, angular);
    return ak_push_weighted_vec(L, point, weight_of_position(L));
}

static int module_tracker(lua_State *L) {
    aim_tracker_def def = aim_default_tracker_def();
    double half_life = NAN;
    const named_option options[] = {{"half_life", OPTION_NUMBER, .value = &half_life},
                                    {"up", OPTION_VECTOR, .value = &def.up},
                                    {"teleport_speed", OPTION_NUMBER, .value = &def.teleport_speed},
                                    {"flies", OPTION_FLAG, .value = &def.flies},
                                    {"flat", OPTION_FLAG, .value = &def.flat},
                                    {"gravity", OPTION_NUMBER, .value = &def.gravity},
                                    {0}};
    if (!lua_isnoneornil(L, 1)) read_named_options(L, "aimkit.tracker", options);
    if (half_life < 0) luaL_error(L, "aimkit.tracker: half_life must not be negative");
    if (half_life >= 0) def.half_life = half_life;
    const char *error = ak_tracker_def_error(&def);
    if (error) luaL_error(L, "aimkit.tracker: %s", error);
    ak_push_tracker(L, &def);
    return 1;
}

static int module_turn(lua_State *L) {
    static const double on_target = 1e-9; /* radians */
    double angle = 0, toward = 0, step = AIM_HUGE, min = -AIM_HUGE, max = AIM_HUGE;
    const named_option options[] = {{"angle", OPTION_NUMBER, &angle, .required = true},
                                    {"toward", OPTION_NUMBER, &toward, .required = true},
                                    {"step", OPTION_NUMBER, .value = &step},
                                    {"min", OPTION_NUMBER, .value = &min},
                                    {"max", OPTION_NUMBER, .value = &max},
                                    {0}};
    read_named_options(L, "aimkit.turn", options);
    if (step < 0) luaL_error(L, "aimkit.turn: step must not be negative");
    if (min > max) luaL_error(L, "aimkit.turn: min must not be over max");
    aim_joint joint = {angle * AK_DEGREE, 0, min * AK_DEGREE, max * AK_DEGREE};
    double off = ak_joint_turn(&joint, toward * AK_DEGREE, step * AK_DEGREE);
    lua_pushnumber(L, joint.angle / AK_DEGREE);
    lua_pushboolean(L, off <= on_target);
    return 2;
}

/* A misspelt name is an error. Any other unknown name is nil, so that a script can test for a
 * function that only a later release has. */
static int module_index(lua_State *L) {
    ak_nearest nearest = ak_nearest_to(ak_key_name(L, 2));
    luaL_checktype(L, 1, LUA_TTABLE);
    ak_nearest_key(L, 1, &nearest);
    return nearest.best ? ak_raise_unknown(L, "aimkit", "field", &nearest) : 0;
}

void ak_push_module(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"intercept", module_intercept}, {"predict", module_predict}, {"tracker", module_tracker},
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
