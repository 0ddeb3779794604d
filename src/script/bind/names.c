/* Names and short texts that a script hands to the world. */
#include "script/bind/names.h"

#include <string.h>

#include "script/prices.h"
#include "script/state.h"

static const char *check_text(lua_State *L, int index, const char *what, size_t *size) {
    if (lua_type(L, index) != LUA_TSTRING)
        luaL_error(L, "%s: expected a string, got %s", what, luaL_typename(L, index));
    return lua_tolstring(L, index, size);
}

const char *ak_check_name(lua_State *L, int index, const char *what) {
    size_t size = 0;
    const char *name = check_text(L, index, what, &size);
    if (size == 0 || size > AK_LONGEST_NAME || strlen(name) != size)
        luaL_error(L, "%s: a name must have from 1 to %d bytes", what, AK_LONGEST_NAME);
    return name;
}

const char *ak_optional_kept_name(lua_State *L, int index, const char *what) {
    if (lua_isnoneornil(L, index)) return NULL;
    ak_names *names = &ak_diagnostics_of(L)->host->names;
    ak_spend_on_verb(L, AK_PRICE_NAME);
    const char *kept = ak_keep_name(names, ak_check_name(L, index, what));
    if (kept) return kept;
    if (names->texts.count < AK_MOST_NAMES) luaL_error(L, "%s: not enough memory", what);
    luaL_error(L, "%s: a world can have %d different tags and claims", what, AK_MOST_NAMES);
    return NULL;
}

void ak_optional_text(lua_State *L, int index, const char *what, char *text, size_t size) {
    size_t length = 0;
    const char *given = lua_isnoneornil(L, index) ? "" : check_text(L, index, what, &length);
    if (length > 0 && length >= size) {
        length = size - 1;
        while (length > 0 && (given[length] & 0xc0) == 0x80) length--; /* within a UTF-8 letter */
    }
    memcpy(text, given, length);
    text[length] = '\0';
}
