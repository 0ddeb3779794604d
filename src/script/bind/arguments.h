/* Checks arguments. Like every binding, these may raise a Lua error. `what` names the argument. */
#ifndef AK_BIND_ARGUMENTS_H
#define AK_BIND_ARGUMENTS_H

#include <lauxlib.h>
#include <lua.h>

#include "base/nearest.h"
#include "math/vec.h"

/* Raises the error for what is not a finite number. */
double ak_refuse_number(lua_State *L, int index, const char *what);

static inline double ak_check_number(lua_State *L, int index, const char *what) {
    double value = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : NAN;
    return ak_sane(value) ? value : ak_refuse_number(L, index, what);
}

double ak_check_range(lua_State *L, int index, const char *what, double min, double max);
double ak_optional_number(lua_State *L, int index, const char *what, double fallback);

/* The place of a string among `choices`, which end with NULL. */
int ak_check_choice(lua_State *L, int index, const char *what, const char *const *choices);

/* Tries each string key of a table. */
void ak_nearest_key(lua_State *L, int table, ak_nearest *nearest);

/* Raises "<owner> has no <kind> 'typed'; did you mean ...?". */
int ak_raise_unknown(lua_State *L, const char *owner, const char *kind, const ak_nearest *nearest);

/* The key at `index` as a name, for messages. */
const char *ak_key_name(lua_State *L, int index);

/* Makes the table on top the metatable of read-only values, and hides it from scripts. */
void ak_seal_metatable(lua_State *L, const char *type);

#endif
