/* The values that a shot and a gun both lead to. A view holds nothing: it reads from whichever call
 * is in progress. */
#include "script/bind/views.h"

#include <string.h>

#include "script/bind/arguments.h"
#include "script/bind/host_numbers.h"
#include "script/bind/shared.h"
#include "script/bind/target.h"
#include "script/bind/weapon.h"
#include "script/state.h"

static const char views_key = 0; /* Its address is the key in the registry. */

/* Names the view as the method in progress reaches it. The upvalue is its own name. */
static int refuse_to_set_view(lua_State *L) {
    static const char *const owners[] = {
        [AK_AIM] = "shot.", [AK_ATTACK] = "gun.", [AK_CHOOSE] = "gun.", [AK_ENDED] = "outcome."};
    const char *name = lua_tostring(L, lua_upvalueindex(1));
    ak_method method = ak_current_call(L)->method;
    bool of_target = strcmp(name, "target") == 0;
    const char *owner = of_target && method == AK_CHOOSE ? "" : owners[method];
    return luaL_error(L, "%s%s is read-only: cannot set '%s'; scripts' numbers go in %s%sshared",
                      owner, name, ak_key_name(L, 2), owner, of_target ? "target." : "");
}

static void add_view(lua_State *L, const char *name, const char *type, lua_CFunction index) {
    lua_newuserdatauv(L, 1, 0);
    lua_newtable(L);
    lua_pushcfunction(L, index);
    lua_setfield(L, -2, "__index");
    ak_seal_metatable(L, type);
    lua_pushstring(L, name);
    lua_pushcclosure(L, refuse_to_set_view, 1);
    lua_setfield(L, -2, "__newindex");
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, name);
}

void ak_open_views(lua_State *L) {
    ak_open_shared(L);
    lua_newtable(L);
    add_view(L, "target", "shot.target", ak_index_target);
    add_view(L, "weapon", "shot.weapon", ak_index_weapon);
    add_view(L, "game", "shot.game", ak_index_game);
    add_view(L, "shooter", "shot.shooter", ak_index_shooter);
    ak_push_shared(L, AK_SHARED_BY_ALL);
    lua_setfield(L, -2, "shared");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &views_key);
}

void ak_add_views(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &views_key);
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -5);
    }
    lua_pop(L, 1);
}

void ak_push_view(lua_State *L, const char *name) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &views_key);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}
