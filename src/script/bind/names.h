/* Names and short texts that a script hands to the world. */
#ifndef AK_BIND_NAMES_H
#define AK_BIND_NAMES_H

#include <lua.h>

const char *ak_check_name(lua_State *L, int index, const char *what);

/* The world's own copy, or NULL if the argument is nil or left out. */
const char *ak_optional_kept_name(lua_State *L, int index, const char *what);

/* Copies a string, or "" for nil, cut between two letters to fit. */
void ak_optional_text(lua_State *L, int index, const char *what, char *text, size_t size);

#endif
