/* Compiles one of a script's files. */
#ifndef AK_RELOAD_CHUNK_H
#define AK_RELOAD_CHUNK_H

#include <lua.h>

#include "script/reload/sources.h"

/* Pushes the compiled chunk of a file, and watches that file. The table at index `nils` gains the
 * ak_place_key of each line on which a nil is written out. */
void ak_push_chunk(lua_State *L, ak_sources *sources, const char *path, int nils);

#endif
