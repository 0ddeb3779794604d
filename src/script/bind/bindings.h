/* The bindings that work in plain Lua as well as in a behaviour, and the helpers that every binding
 * uses. Any of these functions may raise a Lua error. */
#ifndef AK_BINDINGS_H
#define AK_BINDINGS_H

#include <lauxlib.h>
#include <lua.h>

#include "base/names.h"
#include "math/vec.h"
#include "predict/track/tracker.h"

/* ---- Checking arguments (bindings.c) ----
 * `what` names the argument in an error, as in "shot:miss: gap". */

/* Raises the error for an argument that is not a finite number. */
double ak_refuse_number(lua_State *L, int index, const char *what);

static inline double ak_check_number(lua_State *L, int index, const char *what) {
    double value = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : NAN;
    return ak_sane(value) ? value : ak_refuse_number(L, index, what);
}

double ak_check_range(lua_State *L, int index, const char *what, double min, double max);
double ak_optional_number(lua_State *L, int index, const char *what, double fallback);

/* Returns the index of the argument among `choices`, a list that ends with NULL. */
int ak_check_choice(lua_State *L, int index, const char *what, const char *const *choices);

/* Checks a string that is short enough to be a tag, a claim's name or a shared number's name. */
const char *ak_check_name(lua_State *L, int index, const char *what);

/* Copies a string into `text`, or "" for nil. A long string is cut between two UTF-8 letters. */
void ak_optional_text(lua_State *L, int index, const char *what, char *text, size_t size);

/* ---- Unknown names and read-only values (bindings.c) ---- */

/* The string at an index; or for any other key, the name of its type. */
const char *ak_key_name(lua_State *L, int index);

/* Tries each string key of a table as the name that was meant. */
void ak_nearest_key(lua_State *L, int table, ak_nearest *nearest);

/* Raises "OWNER has no KIND 'typed'", and suggests the nearest name if the search has found one. */
int ak_raise_unknown(lua_State *L, const char *owner, const char *kind, const ak_nearest *nearest);

/* Makes the metatable on top of the stack refuse assignments, and hides it from scripts. */
void ak_seal_metatable(lua_State *L, const char *type);

/* ---- Charging for work (bindings.c) ----
 * The plain Lua module has no budgets, and does not link budgets.c. So these bindings charge
 * through pointers that a behaviour's state sets, and in plain Lua the charges do nothing. */

typedef struct ak_module_chargers {
    void (*work)(lua_State *L, size_t work);
    void (*overhead)(lua_State *L, size_t overhead);
    void (*before_change)(lua_State *L, int index);
} ak_module_chargers;

void ak_set_module_chargers(lua_State *L, ak_module_chargers chargers);
void ak_module_charge(lua_State *L, size_t work);
void ak_module_charge_overhead(lua_State *L, size_t overhead);

/* Call this before changing the userdata at an index, so that a preview can undo the change. */
void ak_module_before_change(lua_State *L, int index);

/* ---- Vecs (bind_vec.c) ---- */

#define AK_VEC_TYPE "aimkit.vec"

/* A vec's `weight` is how far it moves when the world is shifted by 1. It is 1 for a place, and 0
 * for a direction, a velocity, or a vec made from numbers. Arithmetic treats the weight as a fourth
 * coordinate, so the midpoint of two places is a place, and their difference is not. */
typedef struct ak_script_vec {
    aim_vec3 value;
    double weight;
} ak_script_vec;

void ak_open_vec(lua_State *L);

/* These three return 1, so that a Lua function can return their result. */
int ak_push_weighted_vec(lua_State *L, aim_vec3 v, double weight);

static inline int ak_push_vec(lua_State *L, aim_vec3 v) {
    return ak_push_weighted_vec(L, v, 0);
}

static inline int ak_push_place(lua_State *L, aim_vec3 v) {
    return ak_push_weighted_vec(L, v, 1);
}

/* The weight of a value that ak_check_vec has accepted. A table's is 0. */
static inline double ak_weight_of(lua_State *L, int index) {
    const ak_script_vec *vec = lua_touserdata(L, index);
    return vec ? vec->weight : 0;
}

/* Takes a vec, {x, y [, z]} or {x=, y= [, z=]}. */
aim_vec3 ak_check_vec(lua_State *L, int index, const char *what);

/* The Lua function aimkit.vec. */
int ak_lua_vec(lua_State *L);

/* ---- Trackers (bind_tracker.c) ---- */

#define AK_TRACKER_TYPE "aimkit.tracker"

typedef struct ak_script_tracker {
    aim_tracker tracker;
    double weight; /* Of the position that it last observed: see ak_script_vec. */
} ak_script_tracker;

void ak_open_tracker(lua_State *L);
aim_tracker *ak_push_tracker(lua_State *L, const aim_tracker_def *def);

/* The names of the fields that a tracker and shot.target have in common, ending with NULL. */
const char *const *ak_motion_fields(void);

/* Pushes one of those fields and returns 1, or returns 0 for any other name. `weight` is that of
 * the motion's position. */
int ak_push_motion_field(lua_State *L, const aim_motion *motion, double weight, const char *name);

/* ---- The module (bind_module.c) ---- */

/* Pushes a new copy of the table that `require "aimkit"` gives. */
void ak_push_module(lua_State *L);

#endif
