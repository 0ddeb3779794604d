/* The entry point of aimkit.so, the module for plain Lua. It has a file of its own so that the C
 * library, which shares the bindings, does not export it. */
#include "script/bind/bindings.h"

#ifdef _WIN32
__declspec(dllexport)
#endif
    AIM_API int luaopen_aimkit(lua_State *L) {
    ak_open_vec(L);
    ak_open_tracker(L);
    ak_push_module(L);
    return 1;
}
