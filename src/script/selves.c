/* Owns each shooter's `self`. */
#include "script/selves.h"

#include <string.h>

#include "script/overrides.h"
#include "script/runtime.h"
#include "script/sandbox/text.h"
#include "script/state.h"

void ak_open_selves(ak_script *script) {
    int *tables[] = {&script->selves.own, &script->selves.records, &script->selves.provisional};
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
    clear_slot(script->meter.lua, script->selves.records, self->slot);
    clear_slot(script->meter.lua, script->selves.provisional, self->slot);
}

bool ak_script_in_use(const ak_script *script) {
    return script->selves.shooters > 0;
}

void ak_script_inspect(ak_script *script) {
    if (script->version.number) ak_run_runtime(&script->meter, "inspect", 0);
}

typedef struct self_showing {
    const ak_self *self;
    char *text;
    size_t capacity;
} self_showing;

static int show_self(lua_State *L) {
    const self_showing *asked = lua_touserdata(L, 1);
    lua_pushcfunction(L, ak_lua_table_contents);
    ak_push_runtime(L, "copy_of_self");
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
