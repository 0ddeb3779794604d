/* shot.target. */
#ifndef AK_BIND_TARGET_H
#define AK_BIND_TARGET_H

#include <stdbool.h>

struct lua_State; /* The world reads this header too, and knows no Lua. */

int ak_index_target(struct lua_State *L);

/* Whether it has a field of this name, which would hide a host's number. */
bool ak_is_target_field(const char *name);

#endif
