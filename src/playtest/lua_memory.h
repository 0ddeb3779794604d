/* An allocator for a Lua state that may use only so much. */
#ifndef PLAYTEST_LUA_MEMORY_H
#define PLAYTEST_LUA_MEMORY_H

#include <stdlib.h>

/* As lua_Alloc. Keeps *used, and refuses to take it over `limit`. */
static inline void *lua_memory_resize(size_t *used, size_t limit, void *block, size_t old_size,
                                      size_t new_size) {
    size_t others = *used - (block ? old_size : 0);
    void *resized = NULL;
    if (new_size == 0) free(block);
    if (new_size > 0 && new_size <= limit - others) resized = realloc(block, new_size);
    if (resized || new_size == 0) *used = others + new_size;
    return resized;
}

#endif
