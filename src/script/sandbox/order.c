/* `next` and `pairs` in one order on every run: numbers, strings, booleans, then the rest. Lua's
 * own order depends on a random seed and on addresses. */
#include "script/sandbox/order.h"

#include <string.h>

#include "script/prices.h"
#include "script/sandbox/meter.h"

static int rank_of_type(int type) {
    return type == LUA_TNUMBER ? 0 : (type == LUA_TSTRING ? 1 : (type == LUA_TBOOLEAN ? 2 : 3));
}

bool ak_key_precedes(lua_State *L, int a, int b) {
    int type = lua_type(L, a), rank = rank_of_type(type), other = rank_of_type(lua_type(L, b));
    if (rank != other) return rank < other;
    if (type == LUA_TNUMBER) return lua_compare(L, a, b, LUA_OPLT);
    if (type == LUA_TBOOLEAN) return lua_toboolean(L, a) < lua_toboolean(L, b);
    if (type != LUA_TSTRING) return (uintptr_t)lua_topointer(L, a) < (uintptr_t)lua_topointer(L, b);
    size_t m = 0, n = 0;
    const char *first = lua_tolstring(L, a, &m), *second = lua_tolstring(L, b, &n);
    int order = memcmp(first, second, m < n ? m : n);
    return order != 0 ? order < 0 : m < n;
}

/* A table that was once large may be mostly empty slots, which a walk must still pass. */
static void spend_on_keys(lua_State *L, size_t comparisons) {
    const ak_extremes *largest = &ak_meter_of(L)->largest;
    ak_spend(L, comparisons * AK_PRICE_KEY);
    ak_spend_overhead(L, comparisons * (largest->string / 1024) +
                             largest->block / AK_BYTES_PER_EMPTY_STEP);
}

int ak_ordered_next(lua_State *L) {
    enum { TABLE = 1, AFTER, BEST, KEY };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, AFTER);
    lua_settop(L, KEY);
    size_t count = 0;
    for (; lua_next(L, TABLE); count++) {
        lua_pop(L, 1);
        if (!lua_isnil(L, AFTER) && !ak_key_precedes(L, AFTER, KEY)) continue;
        if (lua_isnil(L, BEST) || ak_key_precedes(L, KEY, BEST)) lua_copy(L, KEY, BEST);
    }
    spend_on_keys(L, count);
    if (lua_isnil(L, BEST)) return 1;
    lua_pushvalue(L, BEST);
    lua_rawget(L, TABLE);
    return 2;
}

static bool entry_precedes(lua_State *L, int list, lua_Integer a, lua_Integer b) {
    lua_rawgeti(L, list, a);
    lua_rawgeti(L, list, b);
    bool precedes = ak_key_precedes(L, -2, -1);
    lua_pop(L, 2);
    return precedes;
}

static void swap_entries(lua_State *L, int list, lua_Integer a, lua_Integer b) {
    lua_rawgeti(L, list, a);
    lua_rawgeti(L, list, b);
    lua_rawseti(L, list, a);
    lua_rawseti(L, list, b);
}

static void sift_down(lua_State *L, int list, lua_Integer at, lua_Integer count) {
    for (lua_Integer child = 2 * at; child <= count; at = child, child *= 2) {
        if (child < count && entry_precedes(L, list, child, child + 1)) child++;
        if (!entry_precedes(L, list, at, child)) return;
        swap_entries(L, list, at, child);
    }
}

/* The charge depends on the keys alone, and not on the order that Lua happened to store them in.
 */
int ak_ordered_keys(lua_State *L) {
    enum { TABLE = 1, LIST };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, TABLE);
    lua_newtable(L);
    lua_Integer count = 0;
    lua_Integer highest = 0;
    bool is_list = true, in_order = true;
    for (lua_pushnil(L); lua_next(L, TABLE); lua_rawseti(L, LIST, ++count)) {
        lua_Integer key = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
        in_order = in_order && key == count + 1;
        is_list = is_list && key > 0;
        if (key > highest) highest = key;
        lua_copy(L, -2, -1);
    }
    is_list = is_list && highest == count;
    size_t comparisons = (size_t)count;
    for (lua_Integer left = is_list ? 0 : count; left > 1; left /= 2) comparisons += (size_t)count;
    spend_on_keys(L, comparisons);
    for (lua_Integer n = 1; is_list && !in_order && n <= count; n++) {
        lua_pushinteger(L, n);
        lua_rawseti(L, LIST, n);
    }
    if (is_list) return 1;
    for (lua_Integer at = count / 2; at >= 1; at--) sift_down(L, LIST, at, count);
    for (lua_Integer last = count; last > 1; last--) {
        swap_entries(L, LIST, 1, last);
        sift_down(L, LIST, 1, last - 1);
    }
    return 1;
}

static int next_pair(lua_State *L) {
    const int table = lua_upvalueindex(1), keys = lua_upvalueindex(2), done = lua_upvalueindex(3);
    for (lua_Integer at = lua_tointeger(L, done) + 1;; at++) {
        lua_pushinteger(L, at);
        lua_replace(L, done);
        if (lua_rawgeti(L, keys, at) == LUA_TNIL) return 1;
        lua_pushvalue(L, -1);
        if (lua_rawget(L, table) != LUA_TNIL) return 2;
        lua_pop(L, 2);
    }
}

int ak_ordered_pairs(lua_State *L) {
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    ak_ordered_keys(L);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, next_pair, 3);
    return 1;
}
