/* The `string` and `table` functions that loop in C, where no hook runs: each pays by size first.
 */
#include "script/sandbox/loops.h"

#include <string.h>

#include "math/vec.h"
#include "script/prices.h"
#include "script/sandbox/meter.h"
#include "script/sandbox/text.h"
#include "script/sandbox/wrap.h"

static void spend_steps(lua_State *L, double steps) {
    ak_spend(L, steps < (double)(SIZE_MAX / 2) ? (size_t)ak_max(steps, 0) : SIZE_MAX / 2);
}

static int charged_rep(lua_State *L) {
    size_t piece = 0, separator = 0;
    luaL_checklstring(L, 1, &piece);
    luaL_optlstring(L, 3, "", &separator);
    spend_steps(L, (double)luaL_checkinteger(L, 2) * (0.5 + (double)(piece + separator) / 32));
    return ak_call_original(L);
}

static int charged_byte(lua_State *L) {
    int count = ak_call_original(L);
    luaL_checkstack(L, 2, NULL);
    spend_steps(L, count);
    return count;
}

static int charged_format(lua_State *L) {
    size_t size = 0;
    const char *format = luaL_checklstring(L, 1, &size), *end = format + size;
    spend_steps(L, (double)size + AK_PRICE_FORMAT * (double)lua_gettop(L));
    for (const char *at = format; at < end && (at = memchr(at, '%', (size_t)(end - at))); at++) {
        at += 1 + strspn(at + 1, "-+ #0123456789.");
        if (*at == 'p') luaL_error(L, "%%p is not available in a behaviour: addresses vary");
    }
    for (int i = 2; i <= lua_gettop(L); i++) {
        if (lua_type(L, i) < LUA_TTABLE) continue;
        ak_push_text(L, i);
        lua_replace(L, i);
    }
    return ak_call_original(L);
}

void ak_mend_string(lua_State *L) {
    static const luaL_Reg wrapped[] = {
        {"rep", charged_rep}, {"byte", charged_byte}, {"format", charged_format}, {NULL, NULL}};
    ak_wrap_functions(L, wrapped);
}

/* A __len could give one length to us and another to the function that we guard. */
static double plain_length(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    if (luaL_getmetafield(L, 1, "__len") != LUA_TNIL) {
        luaL_error(L, "table functions do not take a table with __len in a behaviour");
    }
    return (double)lua_rawlen(L, 1);
}

static double index_or(lua_State *L, int argument, double fallback) {
    return lua_isnoneornil(L, argument) ? fallback : (double)luaL_checkinteger(L, argument);
}

/* Two far indices can be the same double, so the rounding is paid for as well. */
static int charged_range(lua_State *L, double first, double last) {
    spend_steps(L, AK_PRICE_ELEMENT * (last - first + 1) + fabs(last) * 0x1p-50);
    return ak_call_original(L);
}

static int charged_insert(lua_State *L) {
    double length = plain_length(L);
    return charged_range(L, lua_gettop(L) > 2 ? ak_max(index_or(L, 2, 1), 1) : length, length);
}

static int charged_remove(lua_State *L) {
    double length = plain_length(L);
    return charged_range(L, ak_max(index_or(L, 2, length), 1), length);
}

static int charged_span(lua_State *L, int first_argument) {
    double length = plain_length(L), first = index_or(L, first_argument, 1);
    return charged_range(L, first, index_or(L, first_argument + 1, length));
}

static int charged_move_or_unpack(lua_State *L) {
    return charged_span(L, 2);
}

static int charged_concat(lua_State *L) {
    return charged_span(L, 3);
}

void ak_mend_table(lua_State *L) {
    static const luaL_Reg wrapped[] = {
        {"insert", charged_insert},       {"remove", charged_remove},
        {"move", charged_move_or_unpack}, {"unpack", charged_move_or_unpack},
        {"concat", charged_concat},       {NULL, NULL}};
    ak_wrap_functions(L, wrapped);
}
