#include <lua.h>
static inline void ak_push_target_view(lua_State *L) {
    lua_pushnil(L);
}
