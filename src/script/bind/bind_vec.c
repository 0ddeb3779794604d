/* The Lua type vec: a vector that has arithmetic and cannot be changed. */
#include <string.h>

#include "script/bind/bindings.h"

/* ---- Making and reading vecs ---- */

int ak_push_weighted_vec(lua_State *L, aim_vec3 v, double weight) {
    if (!isfinite(ak_size(v))) luaL_error(L, "the vec would not be finite (a division by zero?)");
    ak_script_vec *vec = lua_newuserdatauv(L, sizeof *vec, 0);
    *vec = (ak_script_vec){v, ak_sane(weight) ? weight : 0};
    luaL_setmetatable(L, AK_VEC_TYPE);
    return 1;
}

static aim_vec3 vec_from_table(lua_State *L, int index, const char *what) {
    static const char *const names[] = {"x", "y", "z"};
    double parts[3] = {0, 0, 0};
    bool listed = lua_geti(L, index, 1) != LUA_TNIL;
    lua_pop(L, 1);
    for (int i = 0; i < 3; i++) {
        int type = listed ? lua_geti(L, index, i + 1) : lua_getfield(L, index, names[i]);
        if (type != LUA_TNUMBER && (type != LUA_TNIL || i < 2)) {
            luaL_error(L, "%s: expected a vector, {x, y [, z]}, but its %s is %s", what, names[i],
                       lua_typename(L, type));
        }
        parts[i] = ak_optional_number(L, -1, what, 0);
        lua_pop(L, 1);
    }
    return ak_vec(parts[0], parts[1], parts[2]);
}

aim_vec3 ak_check_vec(lua_State *L, int index, const char *what) {
    if (lua_istable(L, index)) return vec_from_table(L, index, what);
    const aim_vec3 *v = luaL_testudata(L, index, AK_VEC_TYPE);
    if (v && ak_sane_vec(*v)) return *v;
    const char *got = v ? "one over 1e50" : luaL_typename(L, index);
    if (lua_isnone(L, index)) got = index == 1 ? "nothing (a dot in place of a colon?)" : "nothing";
    if (!v && lua_isuserdata(L, index) && luaL_getmetafield(L, index, "__name")) {
        got = lua_pushfstring(L, "%s (its .position is one)", lua_tostring(L, -1));
        if (!strstr(got, "target") && !strstr(got, "tracker")) got = lua_tostring(L, -2);
    }
    luaL_error(L, "%s: expected a vector, {x, y [, z]}, got %s", what, got);
    return ak_vec(0, 0, 0);
}

int ak_lua_vec(lua_State *L) {
    if (lua_gettop(L) == 1 && !lua_isnumber(L, 1)) {
        aim_vec3 v = ak_check_vec(L, 1, "aimkit.vec");
        return ak_push_weighted_vec(L, v, ak_weight_of(L, 1));
    }
    double x = ak_check_number(L, 1, "aimkit.vec: x"), y = ak_check_number(L, 2, "aimkit.vec: y");
    return ak_push_vec(L, ak_vec(x, y, ak_optional_number(L, 3, "aimkit.vec: z", 0)));
}

/* ---- Operators and methods ---- */

static int vec_add(lua_State *L) {
    aim_vec3 a = ak_check_vec(L, 1, "vec + vec"), b = ak_check_vec(L, 2, "vec + vec");
    return ak_push_weighted_vec(L, ak_add(a, b), ak_weight_of(L, 1) + ak_weight_of(L, 2));
}

static int vec_subtract(lua_State *L) {
    aim_vec3 a = ak_check_vec(L, 1, "vec - vec"), b = ak_check_vec(L, 2, "vec - vec");
    return ak_push_weighted_vec(L, ak_sub(a, b), ak_weight_of(L, 1) - ak_weight_of(L, 2));
}

static int vec_cross(lua_State *L) {
    aim_vec3 a = ak_check_vec(L, 1, "vec:cross"), b = ak_check_vec(L, 2, "vec:cross");
    return ak_push_vec(L, ak_cross(a, b));
}

static int vec_multiply(lua_State *L) {
    int at = lua_type(L, 1) == LUA_TNUMBER ? 2 : 1;
    aim_vec3 v = ak_check_vec(L, at, "vec * number");
    double k = ak_check_number(L, 3 - at, "vec * number");
    return ak_push_weighted_vec(L, ak_scale(v, k), ak_weight_of(L, at) * k);
}

static int vec_divide(lua_State *L) {
    aim_vec3 v = ak_check_vec(L, 1, "vec / number");
    double k = ak_check_number(L, 2, "vec / number");
    return ak_push_weighted_vec(L, ak_vec(v.x / k, v.y / k, v.z / k), ak_weight_of(L, 1) / k);
}

static int vec_negate(lua_State *L) {
    aim_vec3 v = ak_check_vec(L, 1, "-vec");
    return ak_push_weighted_vec(L, ak_sub(ak_vec(0, 0, 0), v), 0 - ak_weight_of(L, 1));
}

static int vec_equals(lua_State *L) {
    const aim_vec3 *a = luaL_testudata(L, 1, AK_VEC_TYPE), *b = luaL_testudata(L, 2, AK_VEC_TYPE);
    lua_pushboolean(L, a && b && a->x == b->x && a->y == b->y && a->z == b->z);
    return 1;
}

static int vec_text(lua_State *L) {
    const aim_vec3 *v = luaL_checkudata(L, 1, AK_VEC_TYPE);
    lua_pushfstring(L, "vec(%f, %f, %f)", v->x, v->y, v->z);
    return 1;
}

static int vec_length(lua_State *L) {
    lua_pushnumber(L, ak_length(ak_check_vec(L, 1, "vec:length")));
    return 1;
}

static int vec_unit(lua_State *L) {
    return ak_push_vec(L, ak_unit_or(ak_check_vec(L, 1, "vec:unit"), ak_vec(0, 0, 0)));
}

static int vec_dot(lua_State *L) {
    aim_vec3 a = ak_check_vec(L, 1, "vec:dot"), b = ak_check_vec(L, 2, "vec:dot");
    lua_pushnumber(L, ak_dot(a, b));
    return 1;
}

/* Gives v.x, v.y and v.z, the same parts as v[1] to v[3], and the methods in upvalue 1. No script
 * can get at the metatable, so argument 1 is always a vec and needs no check. */
static int vec_index(lua_State *L) {
    const aim_vec3 *v = lua_touserdata(L, 1);
    const double parts[] = {v->x, v->y, v->z};
    const char *name = ak_key_name(L, 2);
    lua_Integer part =
        name[0] && !name[1] ? name[0] - 'x' : (lua_isinteger(L, 2) ? lua_tointeger(L, 2) - 1 : -1);
    if (part >= 0 && part < 3) {
        lua_pushnumber(L, parts[part]);
        return 1;
    }
    if (lua_type(L, 2) == LUA_TNUMBER) return 0; /* v[4] is nil, so that ipairs(v) ends. */
    if (lua_getfield(L, lua_upvalueindex(1), name) != LUA_TNIL) return 1;
    ak_nearest nearest = ak_nearest_to(name);
    ak_nearest_key(L, lua_upvalueindex(1), &nearest);
    ak_nearest_try(&nearest, "x");
    ak_nearest_try(&nearest, "y");
    ak_nearest_try(&nearest, "z");
    return ak_raise_unknown(L, "a vec", "field", &nearest);
}

void ak_open_vec(lua_State *L) {
    static const luaL_Reg operators[] = {{"__add", vec_add},       {"__sub", vec_subtract},
                                         {"__mul", vec_multiply},  {"__div", vec_divide},
                                         {"__unm", vec_negate},    {"__eq", vec_equals},
                                         {"__tostring", vec_text}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"length", vec_length},
                                       {"unit", vec_unit},
                                       {"dot", vec_dot},
                                       {"cross", vec_cross},
                                       {NULL, NULL}};
    luaL_newmetatable(L, AK_VEC_TYPE);
    luaL_setfuncs(L, operators, 0);
    luaL_newlib(L, methods);
    lua_pushcclosure(L, vec_index, 1);
    lua_setfield(L, -2, "__index");
    ak_seal_metatable(L, "vec");
    lua_pop(L, 1);
}
