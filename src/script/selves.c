/* Owns each shooter's `self`. */
#include "script/selves.h"

#include <string.h>

#include "script/overrides.h"
#include "script/runtime.h"
#include "script/sandbox/text.h"
#include "script/state.h"

void ak_open_selves(ak_script *script) {
    int *tables[] = {&script->selves.own, &script->selves.parts, &script->selves.provisional,
                     &script->selves.started};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        lua_newtable(script->meter.lua);
        *tables[i] = luaL_ref(script->meter.lua, LUA_REGISTRYINDEX);
    }
}

void ak_script_join(ak_script *script) {
    ak_selves *selves = &script->selves;
    if (++selves->shooters <= selves->most_shooters) return;
    selves->most_shooters = selves->shooters;
    script->meter.allowed = ak_memory_budget(script);
}

/* Clearing a key that is there allocates nothing, so this needs no protection. */
static void clear_slot(lua_State *L, int table, uint32_t slot) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, table);
    if (lua_rawgeti(L, -1, slot) != LUA_TNIL) {
        lua_pushnil(L);
        lua_rawseti(L, -3, slot);
    }
    lua_pop(L, 2);
}

void ak_script_leave(ak_script *script, const ak_self *self) {
    script->selves.shooters--;
    clear_slot(script->meter.lua, script->selves.own, self->slot);
    clear_slot(script->meter.lua, script->selves.parts, self->slot);
    clear_slot(script->meter.lua, script->selves.provisional, self->slot);
    clear_slot(script->meter.lua, script->selves.started, self->slot);
}

uint32_t ak_script_shooters(const ak_script *script) {
    return script->selves.shooters;
}

/* Whether the table on top holds a table or a function. It leaves things on the stack. */
static bool is_deep(lua_State *L) {
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        int type = lua_type(L, -1);
        if (type == LUA_TTABLE || type == LUA_TFUNCTION) return true;
    }
    return false;
}

/* One pass does both jobs, since visiting each `self` is most of an army's reload. */
int ak_lua_unbind_selves(lua_State *L) {
    enum { SELVES = 1, SLOT, SELF };
    bool any_deep = false;
    lua_settop(L, 0);
    lua_rawgeti(L, LUA_REGISTRYINDEX, ak_script_of(L)->selves.own);
    for (lua_pushnil(L); lua_next(L, SELVES); lua_settop(L, SLOT)) {
        lua_pushnil(L);
        lua_setmetatable(L, SELF);
        any_deep = any_deep || is_deep(L);
    }
    lua_pushboolean(L, any_deep);
    return 1;
}

/* Of the `self` on top, or of a part that its shooter has run. */
static bool has_deep_state(lua_State *L, int parts, lua_Integer slot) {
    if (is_deep(L)) return true;
    if (lua_rawgeti(L, parts, slot) == LUA_TNIL) return false;
    for (lua_Integer n = 1; lua_rawgeti(L, -1, n) != LUA_TNIL; n++, lua_pop(L, 2)) {
        lua_getfield(L, -1, "self");
        if (is_deep(L)) return true;
    }
    return false;
}

int ak_lua_deep_slots(lua_State *L) {
    enum { SELVES = 1, PARTS, FOUND, SLOT };
    lua_settop(L, PARTS);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, SELVES); lua_settop(L, SLOT)) {
        lua_Integer slot = lua_tointeger(L, SLOT);
        if (!has_deep_state(L, PARTS, slot)) continue;
        lua_pushboolean(L, true);
        lua_rawseti(L, FOUND, slot);
    }
    return 1;
}

void ak_script_inspect(ak_script *script) {
    if (script->version.number) ak_run_helper(&script->meter, "selves", "inspect", 0);
}

typedef struct self_showing {
    const ak_self *self;
    char *text;
    size_t capacity;
} self_showing;

static int show_self(lua_State *L) {
    const self_showing *asked = lua_touserdata(L, 1);
    lua_pushcfunction(L, ak_lua_table_contents);
    ak_push_from_helper(L, "showing", "copy_of_self");
    lua_pushinteger(L, asked->self->slot);
    ak_push_overrides(L, asked->self);
    lua_call(L, 2, 1);
    lua_call(L, 1, 1);
    size_t size = 0;
    const char *text = lua_tolstring(L, -1, &size);
    if (size >= asked->capacity) size = asked->capacity - 1;
    memcpy(asked->text, text, size);
    asked->text[size] = '\0';
    return 0;
}

bool ak_script_self_text(ak_script *script, const ak_self *self, char *text, size_t capacity) {
    self_showing asked = {.self = self, .capacity = capacity};
    asked.text = text;
    return ak_guarded_run(&script->meter, show_self, &asked, 0, false) == AIM_OK;
}
