#include <lua.h>
static inline void ak_push_gun(lua_State *L) {
    lua_pushnil(L);
}
