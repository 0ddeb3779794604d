/* Checks the Lua that the linker chose. */
#include "script/linked_lua.h"

#include "script/lua_version.h"

/* Refuses the first allocation, and notes what Lua said it was for. */
static void *note_first_request(void *user, void *block, size_t type, size_t size) {
    (void)block;
    (void)size;
    *(size_t *)user = type;
    return NULL;
}

/* Only from 5.2 on does Lua name the type, and only then is lua_version sure to be its own. */
bool ak_lua_is_right(void) {
    size_t type = 0;
    lua_newstate(note_first_request, &type);
    return type == LUA_TTHREAD && lua_version(NULL) == LUA_VERSION_NUM;
}
