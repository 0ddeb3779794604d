/* How the bindings that also serve plain Lua tell a sandbox of their work. */
#ifndef AK_BIND_SPENDING_H
#define AK_BIND_SPENDING_H

#include <lua.h>

typedef struct ak_spenders {
    void (*work)(lua_State *L, size_t work);
    void (*overhead)(lua_State *L, size_t work); /* For what a cache may have saved. */
} ak_spenders;

void ak_set_spenders(lua_State *L, ak_spenders spenders);

/* These do nothing in plain Lua. */
void ak_module_spend(lua_State *L, size_t work);
void ak_module_spend_overhead(lua_State *L, size_t work);

#endif
