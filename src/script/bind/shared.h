/* shot.shared and shot.target.shared: numbers that any behaviour can read and write. */
#ifndef AK_BIND_SHARED_H
#define AK_BIND_SHARED_H

#include <lua.h>

typedef enum ak_shared_scope { AK_SHARED_BY_ALL, AK_SHARED_ON_TARGET } ak_shared_scope;

void ak_open_shared(lua_State *L);
void ak_push_shared(lua_State *L, ak_shared_scope scope);

#endif
