/* What the bindings share. All of these may raise a Lua error. `what` names an argument in one. */
#ifndef AK_BIND_H
#define AK_BIND_H

#include <lauxlib.h>
#include <lua.h>

#include "base/nearest.h"
#include "predict/track/tracker.h"

#define AK_VEC_TYPE "aimkit.vec"
#define AK_TRACKER_TYPE "aimkit.tracker"

/* ---- bind_arguments.c ---- */

double ak_check_number(lua_State *L, int index, const char *what);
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

typedef enum ak_option_type { AK_NUMBER, AK_VECTOR, AK_FLAG, AK_CHOICE } ak_option_type;

/* One key of an options table, and where its value goes. A list ends with a NULL name. */
typedef struct ak_option {
    const char *name;
    ak_option_type type;
    void *value; /* double, aim_vec3, bool or int */
    bool required;
    const char *const *choices;
} ak_option;

/* Reads argument 1, and refuses keys that are not in the list. */
void ak_read_options(lua_State *L, const char *function, const ak_option *options);

/* Makes the table on top the metatable of read-only values, and hides it from scripts. */
void ak_seal_metatable(lua_State *L, const char *type);

/* ---- bind_vec.c ---- */

void ak_open_vec(lua_State *L);
int ak_push_vec(lua_State *L, aim_vec3 v);
aim_vec3 ak_check_vec(lua_State *L, int index, const char *what);
int ak_lua_vec(lua_State *L);

/* ---- bind_tracker.c ---- */

void ak_open_tracker(lua_State *L);
aim_tracker *ak_push_tracker(lua_State *L, const aim_tracker_def *def);
int ak_lua_tracker(lua_State *L);

/* What a tracker and shot.target have in common. The names end with NULL. Pushing gives 0 if the
 * name is not one of them; the prediction takes its arguments from 2 on. */
const char *const *ak_motion_fields(void);
int ak_push_motion_field(lua_State *L, const aim_motion *motion, const char *name);
int ak_push_prediction(lua_State *L, const aim_motion *motion);

/* ---- bind_module.c ---- */

/* How a sandbox is told of the work done in C. NULL in plain Lua. */
typedef void (*ak_spender)(lua_State *L, size_t work);

/* Pushes a new `aimkit` table. */
void ak_push_module(lua_State *L, ak_spender spender);
void ak_module_spend(lua_State *L, size_t work);

#endif
