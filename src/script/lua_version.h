/* Refuses to compile against the wrong Lua. make and CMake compile this file first, by itself, so
 * that its error is the only one that a user sees. */
#ifndef AK_LUA_VERSION_H
#define AK_LUA_VERSION_H

#include <lua.h>

#if LUA_VERSION_NUM > 504
#error "aimkit needs Lua 5.4, and this is Lua 5.5 or later"
#elif LUA_VERSION_NUM < 504
#error "aimkit needs Lua 5.4, and this is Lua 5.3 or earlier"
#elif defined(LUAI_MAXCSTACK) /* Only 5.4.0 and 5.4.1 define this in their headers. */
#error "aimkit needs Lua 5.4.2 or later, and this is Lua 5.4.0 or 5.4.1"
#elif LUA_FLOAT_TYPE != LUA_FLOAT_DOUBLE || LUA_MAXINTEGER != 0x7FFFFFFFFFFFFFFF
#error                                                                                             \
    "aimkit needs Lua's doubles and 64-bit integers, and this Lua has LUA_32BITS or other numbers"
#endif

#endif
