/* Warns of a nil that reaches a verb. */
#include "script/bind/nil_argument.h"

#include <stdio.h>

#include "script/runtime.h"

void ak_warn_of_nil(lua_State *L, const char *what) {
    ak_diagnostics *diagnostics = ak_diagnostics_of(L);
    ak_place here = ak_place_here(diagnostics, L);
    ak_push_from_helper(L, "selves", "written_nils");
    bool meant = lua_rawgeti(L, -1, ak_place_key(here)) != LUA_TNIL;
    lua_pop(L, 2);
    if (meant) return;
    char text[320];
    snprintf(text, sizeof text,
             "%s is nil, so the default is used (if that is meant, write the default; a param "
             "is self.NAME, another behaviour is run by shot:run, and a game's number is nil "
             "until it is set)",
             what);
    ak_warn(diagnostics, L, here, NULL, text);
}

bool ak_nil_means_default(lua_State *L, const char *what) {
    if (ak_diagnostics_of(L)->hint[0]) return false;
    ak_warn_of_nil(L, what);
    return true;
}
