/* A version's params and presets as plain C, for the host to list. */
#ifndef AK_SCRIPT_LISTING_H
#define AK_SCRIPT_LISTING_H

#include <lua.h>

#include "script/call.h"

typedef struct ak_preset_value {
    const char *preset, *string;
    double value;
    int param; /* Its place in the listing. */
} ak_preset_value;

/* Params and presets are in order of name. It lasts until the version is swapped out. */
typedef struct ak_listing {
    int param_count, preset_count, value_count;
    aim_any_param *params;   /* At their defaults. */
    const char **presets;    /* With those of the behaviours that it runs. */
    ak_preset_value *values; /* Of its own presets, in the order of the params. */
} ak_listing;

/* Gives a new state an empty listing. */
void ak_open_listing(lua_State *L);

/* Pushes the listing of the version at an index, which keeps its strings alive. */
void ak_push_listing(lua_State *L, int version);

/* Makes the listing at an index the script's. Allocates nothing. */
void ak_adopt_listing(lua_State *L, int index);

const ak_listing *ak_script_listing(const ak_script *script);

#endif
