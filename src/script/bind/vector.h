/* The vec: an immutable vector with arithmetic. */
#ifndef AK_BIND_VECTOR_H
#define AK_BIND_VECTOR_H

#include <lua.h>

#include "math/vec.h"

#define AK_VEC_TYPE "aimkit.vec"

void ak_open_vec(lua_State *L);
int ak_push_vec(lua_State *L, aim_vec3 v);
aim_vec3 ak_check_vec(lua_State *L, int index, const char *what);
int ak_lua_vec(lua_State *L);

#endif
