/* Hands a shooter's overrides to Lua. */
#include "script/overrides.h"

void ak_push_overrides(lua_State *L, const ak_self *self) {
    const ak_overrides *overrides = &self->overrides;
    const ak_override *items = overrides->items;
    if (overrides->count == 0) {
        lua_pushnil(L);
        return;
    }
    lua_newtable(L);
    for (uint32_t i = 0; i < overrides->count; i++) {
        if (items[i].is_string) {
            lua_pushstring(L, items[i].text);
        } else {
            lua_pushnumber(L, items[i].value);
        }
        lua_setfield(L, -2, items[i].name);
    }
}
