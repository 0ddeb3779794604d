/* Refuses to compile with a Lua that would not do. make and CMake try this file before any other.
 */
#ifndef AK_LUA_VERSION_H
#define AK_LUA_VERSION_H

#include <lua.h>

#if LUA_VERSION_NUM > 504
#error "aimkit needs Lua 5.4, and this is Lua 5.5 or later"
#elif LUA_VERSION_NUM < 504
#error "aimkit needs Lua 5.4, and this is Lua 5.3 or earlier"
#elif defined(LUAI_MAXCSTACK) /* The only macro that tells these two from later releases. */
#error "aimkit needs Lua 5.4.2 or later, and this is Lua 5.4.0 or 5.4.1"
#elif LUA_FLOAT_TYPE != LUA_FLOAT_DOUBLE || LUA_MAXINTEGER != 0x7FFFFFFFFFFFFFFF
#error                                                                                             \
    "aimkit needs Lua's doubles and 64-bit integers, and this Lua has LUA_32BITS or other numbers"
#endif

#endif
