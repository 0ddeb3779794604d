/* The entry point of aimkit.so, for plain Lua. It is no part of the C library. */
#include "script/bind/module.h"
#include "script/bind/tracker.h"
#include "script/bind/vector.h"

#ifdef _WIN32
__declspec(dllexport)
#endif
    AIM_API int luaopen_aimkit(lua_State *L) {
    ak_open_vec(L);
    ak_open_tracker(L);
    ak_push_module(L);
    return 1;
}
