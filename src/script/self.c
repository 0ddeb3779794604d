/* The C side of each shooter's `self`: the tables that hold them, and the calls by which the world
 * adds, removes and looks at them. lua/self_state.lua does the work inside a `self`. */
#include <string.h>

#include "script/budgets.h"
#include "script/script_internal.h"

static int new_referenced_table(lua_State *L) {
    lua_newtable(L);
    return luaL_ref(L, LUA_REGISTRYINDEX);
}

void ak_open_self_tables(lua_State *L) {
    ak_self_tables *tables = &ak_script_of(L)->tables;
    tables->self_of = new_referenced_table(L);
    tables->children_of = new_referenced_table(L);
    tables->provisional_of = new_referenced_table(L);
    tables->has_run_init = new_referenced_table(L);
}

void ak_push_overrides(lua_State *L, const ak_self *self) {
    const ak_param_override *items = self->overrides.items;
    if (self->overrides.count == 0) {
        lua_pushnil(L);
        return;
    }
    lua_newtable(L);
    for (uint32_t i = 0; i < self->overrides.count; i++) {
        if (items[i].is_string) {
            lua_pushstring(L, items[i].text);
        } else {
            lua_pushnumber(L, items[i].value);
        }
        lua_setfield(L, -2, items[i].name);
    }
}

/* ---- Joining and leaving ---- */

/* The memory budget follows the most shooters that the script has had at once, because Lua's tables
 * do not shrink when shooters leave. */
void ak_script_join(ak_script *script) {
    if (++script->shooters <= script->most_shooters) return;
    script->most_shooters = script->shooters;
    script->usage.allowed_bytes = ak_memory_budget(script);
}

/* Setting a key that exists to nil allocates nothing, so this needs no protected call. */
static void clear_slot(lua_State *L, int table, uint32_t slot) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, table);
    if (lua_rawgeti(L, -1, slot) != LUA_TNIL) {
        lua_pushnil(L);
        lua_rawseti(L, -3, slot);
    }
    lua_pop(L, 2);
}

void ak_script_leave(ak_script *script, const ak_self *self) {
    script->shooters--;
    clear_slot(script->lua, script->tables.self_of, self->slot);
    clear_slot(script->lua, script->tables.children_of, self->slot);
    clear_slot(script->lua, script->tables.provisional_of, self->slot);
    clear_slot(script->lua, script->tables.has_run_init, self->slot);
}

void ak_drop_provisional(ak_script *script, ak_self *self) {
    clear_slot(script->lua, script->tables.provisional_of, self->slot);
    self->provisional_version = 0;
}

uint32_t ak_script_shooters(const ak_script *script) {
    return script->shooters;
}

/* ---- Looking into a `self` ---- */

void ak_script_inspect(ak_script *script) {
    if (script->version.number) ak_run_lua_function(script, "self_state", "inspect", 0);
}

static int push_self_text(lua_State *L) {
    const ak_self *self = lua_touserdata(L, 1);
    lua_pushcfunction(L, ak_lua_table_contents);
    ak_push_lua_function(L, "self_state", "copy_for_printing");
    lua_pushinteger(L, self->slot);
    ak_push_overrides(L, self);
    lua_call(L, 2, 1);
    lua_call(L, 1, 1);
    return 1;
}

bool ak_script_self_text(ak_script *script, const ak_self *self, char *text, size_t capacity) {
    if (ak_protected_run(script, push_self_text, (void *)self, 1, false) != AIM_OK) return false;
    size_t size = 0;
    const char *contents = lua_tolstring(script->lua, -1, &size);
    if (size >= capacity) size = capacity - 1;
    memcpy(text, contents, size);
    text[size] = '\0';
    lua_pop(script->lua, 1);
    return true;
}
