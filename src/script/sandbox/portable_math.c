/* A behaviour's `math`: the same bits on every platform, and keyed random draws. */
#include "script/sandbox/portable_math.h"

#include "math/trig.h"
#include "script/state.h"

#define MATH_FUNCTION(name, expression)                                                            \
    static int name(lua_State *L) {                                                                \
        double x = luaL_checknumber(L, 1);                                                         \
        lua_pushnumber(L, expression);                                                             \
        return 1;                                                                                  \
    }

MATH_FUNCTION(portable_sin, ak_sincos(x).sin)
MATH_FUNCTION(portable_cos, ak_sincos(x).cos)
MATH_FUNCTION(portable_tan, ak_sincos(x).sin / ak_sincos(x).cos)
MATH_FUNCTION(portable_asin, ak_asin(x))
MATH_FUNCTION(portable_acos, ak_acos(x))
MATH_FUNCTION(portable_atan, ak_atan2(x, luaL_optnumber(L, 2, 1)))
MATH_FUNCTION(portable_exp, ak_exp(x))

/* A whole power of the base gives a whole number, as scripts that count digits expect. */
static double log_to_base(double x, double base) {
    double result = ak_log(x) / ak_log(base), whole = floor(result + 0.5), power = 1;
    if (!(whole >= 0 && whole <= 64)) return result;
    for (int i = 0; i < (int)whole; i++) power *= base;
    return power == x ? whole : result;
}

MATH_FUNCTION(portable_log,
              lua_isnoneornil(L, 2) ? ak_log(x) : log_to_base(x, luaL_checknumber(L, 2)))

static int keyed_random(lua_State *L) {
    double draw = ak_next_draw(ak_script_of(L));
    int count = lua_gettop(L);
    if (count == 0) {
        lua_pushnumber(L, draw);
        return 1;
    }
    lua_Integer low = count > 1 ? luaL_checkinteger(L, 1) : 1;
    lua_Integer high = luaL_checkinteger(L, count > 1 ? 2 : 1);
    luaL_argcheck(L, low <= high, count > 1 ? 2 : 1, "interval is empty");
    lua_Unsigned span = (lua_Unsigned)high - (lua_Unsigned)low;
    lua_Unsigned step = (lua_Unsigned)(draw * ((double)span + 1));
    lua_pushinteger(L, (lua_Integer)((lua_Unsigned)low + (step < span ? step : span)));
    return 1;
}

void ak_mend_math(lua_State *L) {
    static const luaL_Reg replaced[] = {{"sin", portable_sin},    {"cos", portable_cos},
                                        {"tan", portable_tan},    {"asin", portable_asin},
                                        {"acos", portable_acos},  {"atan", portable_atan},
                                        {"exp", portable_exp},    {"log", portable_log},
                                        {"random", keyed_random}, {NULL, NULL}};
    luaL_setfuncs(L, replaced, 0);
}
