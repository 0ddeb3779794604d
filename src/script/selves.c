/* Saves and restores every `self` of a script. The encoding is in lua/state.lua. */
#include "script/sandbox.h"

static int write_selves(lua_State *L) {
    ak_serializer *io = lua_touserdata(L, 1);
    ak_push_runtime(L, "save");
    lua_call(L, 0, 1);
    size_t size = 0;
    const char *bytes = lua_tolstring(L, -1, &size);
    ak_serialize_span(io, &bytes, &size);
    return 0;
}

aim_status ak_script_save(ak_script *script, ak_serializer *io, const char **why) {
    aim_status status = ak_guarded_run(script, write_selves, io, 0, false);
    *why = ak_message_fields(&script->message).what;
    return status == AIM_SCRIPT_ERROR ? AIM_BAD_SAVE : status;
}

static int read_selves(lua_State *L) {
    const ak_file *saved = lua_touserdata(L, 1);
    ak_push_runtime(L, "decode");
    lua_pushlstring(L, saved->text, saved->size);
    lua_call(L, 1, 1);
    return 1;
}

aim_status ak_script_stage(ak_script *script, const char *bytes, size_t size) {
    ak_file saved = {AK_READ, bytes, size};
    aim_status status = ak_guarded_run(script, read_selves, &saved, 1, false);
    if (status == AIM_OK) lua_replace(script->lua, AK_STAGED_SLOT);
    return status == AIM_SCRIPT_ERROR ? AIM_BAD_SAVE : status;
}

/* The keys and their strings exist already, so nothing here can allocate or fail. */
void ak_script_adopt_staged(ak_script *script, bool adopt) {
    static const char *const names[] = {"selves", "extras"};
    lua_State *L = script->lua;
    for (int i = 0; i < 2 && adopt && lua_istable(L, AK_STAGED_SLOT); i++) {
        lua_rawgeti(L, AK_STAGED_SLOT, i + 1);
        lua_copy(L, -1, AK_SELVES_SLOT + i);
        lua_setfield(L, AK_RUNTIME_SLOT, names[i]);
    }
    lua_pushnil(L);
    lua_replace(L, AK_STAGED_SLOT);
}
