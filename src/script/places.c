/* Moves the places that a script remembers when the game shifts its origin. They are the vecs and
 * trackers with a weight (see ak_script_vec), in any `self` or any of the files' own variables. */
#include "script/bind/bindings.h"
#include "script/budgets.h"
#include "script/script_internal.h"

/* Pops a value, and adds it to the walk's list if it is new and may be or lead to a place. */
static void list_if_new(lua_State *L, int list) {
    if (lua_type(L, -1) >= LUA_TTABLE && ak_walk_visit(L, lua_topointer(L, -1))) {
        ak_walk_append(L, list);
    } else {
        lua_pop(L, 1);
    }
}

static void list_contents(lua_State *L, int list, int table) {
    ak_table_kind kind = ak_kind_of_table(L, table);
    if (kind == AK_LIBRARY) return;
    if (kind == AK_OBJECT && lua_getmetatable(L, table)) list_if_new(L, list);
    for (lua_pushnil(L); lua_next(L, table); list_if_new(L, list)) {
        list_if_new(L, list);
        lua_pushvalue(L, -1);
    }
}

static int list_all_values(lua_State *L) {
    const ak_walk *walk = &ak_script_of(L)->walk;
    const int list = ak_walk_push_list(L), value = list + 1;
    ak_push_lua_function(L, "self_state", "roots");
    lua_call(L, 0, LUA_MULTRET);
    while (lua_gettop(L) > list) list_if_new(L, list);
    for (uint32_t place = 1; place <= walk->listed; place++, lua_settop(L, list)) {
        int type = lua_rawgeti(L, list, place);
        if (type == LUA_TTABLE) list_contents(L, list, value);
        if (type != LUA_TFUNCTION || !ak_has_script_upvalues(L, value)) continue;
        for (int n = 1; lua_getupvalue(L, value, n); n++) list_if_new(L, list);
    }
    return 0;
}

bool ak_script_find_places(ak_script *script) {
    bool has_run = script->version.number != 0 && script->most_shooters > 0;
    return !has_run || ak_protected_run(script, list_all_values, NULL, 0, false) == AIM_OK;
}

/* A place that would go out of bounds stays where it is. */
static void move_if_place(lua_State *L, aim_vec3 offset) {
    ak_script_vec *vec = luaL_testudata(L, -1, AK_VEC_TYPE);
    ak_script_tracker *kept = vec ? NULL : luaL_testudata(L, -1, AK_TRACKER_TYPE);
    if (vec && vec->weight != 0) {
        aim_vec3 moved = ak_along(vec->value, offset, vec->weight);
        if (ak_sane_vec(moved)) vec->value = moved;
    } else if (kept && kept->weight != 0) {
        aim_vec3 by = ak_scale(offset, kept->weight);
        if (ak_sane_vec(by) && ak_tracker_can_shift(&kept->tracker, by))
            ak_tracker_shift(&kept->tracker, by);
    }
}

/* Nothing here allocates, so it needs no protected call. */
void ak_script_move_places(ak_script *script, const aim_vec3 *offset) {
    lua_State *L = script->lua;
    lua_rawgeti(L, LUA_REGISTRYINDEX, script->walk.list);
    for (uint32_t place = 1; offset && place <= script->walk.listed; place++, lua_pop(L, 1)) {
        if (lua_rawgeti(L, -1, place) == LUA_TUSERDATA) move_if_place(L, *offset);
    }
    lua_pop(L, 1);
    ak_walk_end(L);
}
