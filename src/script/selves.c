/* Owns each shooter's `self`, and saves and restores them all. */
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

static int write_selves(lua_State *L) {
    ak_serializer *io = lua_touserdata(L, 1);
    ak_push_runtime(L, "save");
    lua_pushinteger(L, ak_script_of(L)->version.suspended);
    lua_pushinteger(L, (lua_Integer)ak_script_of(L)->version.hash);
    lua_call(L, 2, 1);
    size_t size = 0;
    const char *bytes = lua_tolstring(L, -1, &size);
    ak_serialize_span(io, &bytes, &size);
    return 0;
}

aim_status ak_script_save(ak_script *script, ak_serializer *io, const char **why) {
    aim_status status = ak_guarded_run(&script->meter, write_selves, io, 0, false);
    *why = ak_message_fields(&script->diagnostics.fault).what;
    return status == AIM_SCRIPT_ERROR ? AIM_BAD_SAVE : status;
}

static int read_selves(lua_State *L) {
    const ak_file *saved = lua_touserdata(L, 1);
    ak_push_runtime(L, "restore");
    lua_pushlstring(L, saved->text, saved->size);
    lua_call(L, 1, 1);
    return 1;
}

aim_status ak_script_stage(ak_script *script, const char *bytes, size_t size) {
    ak_file saved = {AK_READ, bytes, size};
    aim_status status = ak_guarded_run(&script->meter, read_selves, &saved, 1, false);
    if (status == AIM_OK) lua_replace(script->meter.lua, AK_STAGED_SLOT);
    return status == AIM_SCRIPT_ERROR ? AIM_BAD_SAVE : status;
}

/* A behaviour that was suspended stays so, unless its files have changed since. */
static void restore_suspension(ak_script *script, lua_Integer breach, lua_Integer hash) {
    ak_diagnostics *diagnostics = &script->diagnostics;
    bool suspended = breach != AK_WITHIN_BUDGET && hash == (lua_Integer)script->version.hash;
    script->version.suspended = AK_WITHIN_BUDGET;
    if (!suspended) return;
    script->version.suspended = breach == AK_OVER_MEMORY ? AK_OVER_MEMORY : AK_OVER_INSTRUCTIONS;
    if (diagnostics->error.text[0]) return;
    ak_describe_at(diagnostics, diagnostics->path, script->version.aim_line,
                   "it broke a budget before the game was saved; suspended until the next reload");
    diagnostics->error = diagnostics->fault;
    ak_log_fault(diagnostics);
}

/* The registry has these keys already, so nothing here can allocate or fail. */
void ak_script_adopt_staged(ak_script *script, bool adopt) {
    lua_State *L = script->meter.lua;
    if (adopt && lua_istable(L, AK_STAGED_SLOT)) {
        for (int i = 1; i <= 4; i++) lua_rawgeti(L, AK_STAGED_SLOT, i);
        lua_Integer breach = lua_tointeger(L, -2), hash = lua_tointeger(L, -1);
        lua_pop(L, 2);
        lua_rawseti(L, LUA_REGISTRYINDEX, script->selves.records);
        lua_rawseti(L, LUA_REGISTRYINDEX, script->selves.own);
        restore_suspension(script, breach, hash);
    }
    lua_pushnil(L);
    lua_replace(L, AK_STAGED_SLOT);
}
