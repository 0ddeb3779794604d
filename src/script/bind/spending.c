/* Passes the bindings' work on to a sandbox, if there is one. */
#include "script/bind/spending.h"

#define SPENDERS_KEY "aimkit.spenders"

void ak_set_spenders(lua_State *L, ak_spenders spenders) {
    *(ak_spenders *)lua_newuserdatauv(L, sizeof spenders, 0) = spenders;
    lua_setfield(L, LUA_REGISTRYINDEX, SPENDERS_KEY);
}

static const ak_spenders *spenders_of(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, SPENDERS_KEY);
    const ak_spenders *spenders = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return spenders;
}

void ak_module_spend(lua_State *L, size_t work) {
    const ak_spenders *spenders = spenders_of(L);
    if (spenders) spenders->work(L, work);
}

void ak_module_spend_overhead(lua_State *L, size_t work) {
    const ak_spenders *spenders = spenders_of(L);
    if (spenders) spenders->overhead(L, work);
}
