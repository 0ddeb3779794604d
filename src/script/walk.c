/* The list and the set of visited addresses that a walk over a script's values keeps. */
#include "script/walk.h"

#include <string.h>

#include "script/budgets.h"
#include "script/script_internal.h"

void ak_walk_open(lua_State *L) {
    ak_walk *walk = &ak_script_of(L)->walk;
    lua_newtable(L);
    walk->list = luaL_ref(L, LUA_REGISTRYINDEX);
    walk->number = 1;
}

void ak_walk_free(ak_walk *walk, const aim_allocator *allocator) {
    ak_array_free(&walk->visits, allocator, sizeof(ak_visit));
}

/* ---- Visits ---- */

/* The slot that holds an address, or else the free slot where it belongs. */
static ak_visit *slot_for_visit(const ak_walk *walk, const void *address) {
    const uint64_t golden = 0x9e3779b97f4a7c15U; /* Multiplying by it spreads nearby addresses. */
    ak_visit *slots = walk->visits.items;
    uint32_t mask = walk->visits.capacity - 1, at = (uint32_t)((uintptr_t)address * golden >> 32);
    while (slots[at & mask].walk == walk->number && slots[at & mask].address != address) at++;
    return &slots[at & mask];
}

ak_visit *ak_walk_find(const ak_walk *walk, const void *address) {
    ak_visit *slot = walk->visits.count ? slot_for_visit(walk, address) : NULL;
    return slot && slot->walk == walk->number ? slot : NULL;
}

/* Returns false if there is no memory. */
static bool grow_visits(ak_walk *walk, const aim_allocator *allocator) {
    ak_array old = walk->visits;
    uint32_t capacity = old.capacity ? 2 * old.capacity : 16;
    void *slots = ak_allocate_zeroed(allocator, capacity * sizeof(ak_visit));
    if (!slots) return false;
    walk->visits = (ak_array){slots, old.count, capacity};
    for (uint32_t i = 0; i < old.capacity; i++) {
        const ak_visit *visit = (const ak_visit *)old.items + i;
        if (visit->walk == walk->number) *slot_for_visit(walk, visit->address) = *visit;
    }
    ak_array_free(&old, allocator, sizeof(ak_visit));
    return true;
}

bool ak_walk_visit(lua_State *L, const void *address) {
    ak_script *script = ak_script_of(L);
    ak_walk *walk = &script->walk;
    bool is_full = walk->visits.count >= walk->visits.capacity / 2;
    if (is_full && !grow_visits(walk, &script->host->def.allocator)) ak_raise_no_memory(L);
    ak_visit *slot = slot_for_visit(walk, address);
    if (slot->walk == walk->number) return false;
    *slot = (ak_visit){address, walk->number, 0};
    walk->visits.count++;
    return true;
}

/* ---- The list ---- */

int ak_walk_push_list(lua_State *L) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_rawgeti(L, LUA_REGISTRYINDEX, ak_script_of(L)->walk.list);
    return lua_gettop(L);
}

void ak_walk_append(lua_State *L, int list) {
    ak_script *script = ak_script_of(L);
    ak_walk *walk = &script->walk;
    if (walk->listed < walk->most_listed) {
        lua_rawseti(L, list, ++walk->listed);
        return;
    }
    ak_usage before = script->usage;
    lua_rawseti(L, list, ++walk->listed);
    ak_excuse_growth(script, &before);
    walk->most_listed = walk->listed;
}

void ak_walk_end(lua_State *L) {
    ak_walk *walk = &ak_script_of(L)->walk;
    lua_rawgeti(L, LUA_REGISTRYINDEX, walk->list);
    for (; walk->listed > 0; walk->listed--) {
        lua_pushnil(L);
        lua_rawseti(L, -2, walk->listed);
    }
    lua_pop(L, 1);
    walk->visits.count = 0;
    walk->number++;
}

/* ---- Where a walk stops ---- */

/* aimkit's metatables hide behind a name, and lua/environment.lua has those of the libraries. */
ak_table_kind ak_kind_of_table(lua_State *L, int index) {
    static const struct {
        const char *name;
        ak_table_kind kind;
    } ours[] = {{"self", AK_SELF},    {"globals", AK_GLOBALS}, {"aimkit", AK_LIBRARY},
                {"math", AK_LIBRARY}, {"table", AK_LIBRARY},   {"string", AK_LIBRARY},
                {"outcome", AK_SELF}};
    if (!lua_getmetatable(L, index)) return AK_PLAIN_TABLE;
    lua_pushliteral(L, "__metatable");
    const char *name = lua_rawget(L, -2) == LUA_TSTRING ? lua_tostring(L, -1) : "";
    lua_pop(L, 2);
    for (size_t i = 0; name[0] && i < sizeof ours / sizeof *ours; i++) {
        if (strcmp(name, ours[i].name) == 0) return ours[i].kind;
    }
    return AK_OBJECT;
}

bool ak_has_script_upvalues(lua_State *L, int index) {
    if (!lua_getupvalue(L, index, 1)) return false;
    lua_Debug about;
    lua_copy(L, index < 0 ? index - 1 : index, -1);
    lua_getinfo(L, ">S", &about);
    return strcmp(about.source, AK_OWN_CHUNK_NAME) != 0;
}
