/* Saves and restores every shooter's `self`. */
#include "script/saving.h"

#include "script/encoder.h"
#include "script/runtime.h"
#include "script/state.h"

/* The bits of a part's `due`, as in lua/parts.lua. */
enum { PART_INIT_DUE = 1, PART_RELOADED_DUE = 2 };

/* Of the part on top, which it pops. */
static void write_part(ak_encoder *e) {
    lua_State *L = e->lua;
    lua_getfield(L, -1, "key");
    ak_encode(e);
    lua_getfield(L, -1, "self");
    ak_encode(e);
    lua_getfield(L, -1, "values");
    ak_encode_copy(e); /* So that the bytes do not show which parts share their overrides. */
    lua_getfield(L, -1, "due");
    ak_encode_boolean(e, !(lua_tointeger(L, -1) & PART_INIT_DUE));
    ak_encode_boolean(e, lua_tointeger(L, -1) & PART_RELOADED_DUE);
    lua_pop(L, 2);
}

/* Of the list or the nil on top. */
static void write_parts(ak_encoder *e) {
    lua_State *L = e->lua;
    lua_Integer parts = (lua_Integer)lua_rawlen(L, -1);
    ak_encode_integer(e, parts);
    for (lua_Integer n = 1; n <= parts; n++) {
        lua_rawgeti(L, -1, n);
        write_part(e);
    }
}

static void write_suspension(ak_encoder *e, const ak_version *version) {
    lua_pushliteral(e->lua, "suspended");
    ak_encode(e);
    ak_encode_integer(e, version->suspended);
    ak_encode_integer(e, (lua_Integer)version->hash);
}

typedef struct selves_saving {
    ak_serializer *io;
    uint32_t slots;
} selves_saving;

static int write_selves(lua_State *L) {
    enum { OWN = 2, PARTS, STARTED, IDS };
    const selves_saving *asked = lua_touserdata(L, 1);
    const ak_script *script = ak_script_of(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script->selves.own);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script->selves.parts);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script->selves.started);
    lua_createtable(L, 0, (int)script->selves.shooters);
    ak_encoder encoder = {L, asked->io, .ids = IDS};
    ak_serializer start = ak_begin_span(asked->io);
    if (script->version.suspended) write_suspension(&encoder, &script->version);
    for (uint32_t slot = 1; slot <= asked->slots; slot++, lua_settop(L, IDS)) {
        if (lua_rawgeti(L, OWN, slot) == LUA_TNIL) continue;
        ak_encode_integer(&encoder, slot);
        ak_encode(&encoder);
        ak_encode_boolean(&encoder, lua_rawgeti(L, STARTED, slot) != LUA_TNIL);
        lua_rawgeti(L, PARTS, slot);
        write_parts(&encoder);
    }
    ak_end_span(asked->io, start);
    return 0;
}

aim_status ak_script_save(ak_script *script, uint32_t slots, ak_serializer *io, const char **why) {
    selves_saving asked = {io, slots};
    aim_status status = ak_guarded_run(&script->meter, write_selves, &asked, 0, false);
    *why = ak_message_fields(&script->diagnostics.host->fault).what;
    return status == AIM_SCRIPT_ERROR ? AIM_BAD_SAVE : status;
}

static int read_selves(lua_State *L) {
    const ak_file *saved = lua_touserdata(L, 1);
    ak_push_from_helper(L, "saves", "read");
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
    if (diagnostics->has_error) return;
    ak_describe_at(diagnostics, diagnostics->path, script->version.aim_line,
                   "it broke a budget before the game was saved; suspended until the next reload");
    ak_keep_fault(diagnostics);
    ak_log_fault(diagnostics);
}

/* The registry has these keys already, so nothing here can allocate or fail. */
void ak_script_adopt_staged(ak_script *script, bool adopt) {
    lua_State *L = script->meter.lua;
    if (adopt && lua_istable(L, AK_STAGED_SLOT)) {
        for (int i = 1; i <= 5; i++) lua_rawgeti(L, AK_STAGED_SLOT, i);
        lua_Integer breach = lua_tointeger(L, -2), hash = lua_tointeger(L, -1);
        lua_pop(L, 2);
        lua_rawseti(L, LUA_REGISTRYINDEX, script->selves.started);
        lua_rawseti(L, LUA_REGISTRYINDEX, script->selves.parts);
        lua_copy(L, -1, AK_SELVES_SLOT);
        lua_rawseti(L, LUA_REGISTRYINDEX, script->selves.own);
        restore_suspension(script, breach, hash);
    }
    lua_pushnil(L);
    lua_replace(L, AK_STAGED_SLOT);
}
