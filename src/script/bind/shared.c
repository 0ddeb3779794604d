/* shot.shared and shot.target.shared. */
#include "script/bind/shared.h"

#include "script/bind/arguments.h"
#include "script/bind/names.h"
#include "script/state.h"

static const char shared_keys[2] = {0}; /* Their addresses are keys in the registry. */

static ak_numbers *numbers_in_scope(lua_State *L) {
    const ak_situation *s = &ak_current_call(L)->situation;
    bool by_all = *(const ak_shared_scope *)lua_touserdata(L, 1) == AK_SHARED_BY_ALL;
    ak_numbers *numbers = by_all ? s->shared : &s->target->shared;
    ak_spend_on_verb(L, numbers->count);
    return numbers;
}

static int read_shared(lua_State *L) {
    const char *name = ak_check_name(L, 2, "shared");
    double value = ak_effects_read(&ak_current_call(L)->effects, numbers_in_scope(L), name);
    if (!isnan(value)) {
        lua_pushnumber(L, value);
        return 1;
    }
    ak_note_missing(ak_diagnostics_of(L), name,
                    "is nil until a script sets it; allow for that with `or`");
    return 0;
}

static int write_shared(lua_State *L) {
    const char *name = ak_check_name(L, 2, "shared");
    double value = lua_type(L, 3) == LUA_TNUMBER ? lua_tonumber(L, 3) : NAN;
    if (!ak_sane(value) && !lua_isnil(L, 3))
        ak_check_number(L, 3, lua_pushfstring(L, "shared.%s", name));
    if (ak_effects_write(&ak_current_call(L)->effects, numbers_in_scope(L), name, value)) return 0;
    return luaL_error(
        L, "shared: too many names (%d in one call, and %d in all); set unused ones to nil",
        AK_MOST_WRITES, AK_MOST_SHARED);
}

void ak_open_shared(lua_State *L) {
    lua_newtable(L);
    ak_seal_metatable(L, "shared");
    lua_pushcfunction(L, read_shared);
    lua_setfield(L, -2, "__index");
    lua_pushcfunction(L, write_shared);
    lua_setfield(L, -2, "__newindex");
    for (ak_shared_scope scope = AK_SHARED_BY_ALL; scope <= AK_SHARED_ON_TARGET; scope++) {
        *(ak_shared_scope *)lua_newuserdatauv(L, sizeof scope, 0) = scope;
        lua_pushvalue(L, -2);
        lua_setmetatable(L, -2);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &shared_keys[scope]);
    }
    lua_pop(L, 1);
}

void ak_push_shared(lua_State *L, ak_shared_scope scope) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &shared_keys[scope]);
}
