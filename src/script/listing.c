/* Copies a version's params and presets out of Lua. */
#include "script/listing.h"

#include <string.h>

#include "script/state.h"

static const char listing_key = 0; /* Its address is the key in the registry. */

/* Zeroed memory that lives as long as the table at `keeper`. */
static void *kept_block(lua_State *L, int keeper, size_t count, size_t size) {
    void *block = memset(lua_newuserdatauv(L, count * size, 0), 0, count * size);
    lua_rawseti(L, keeper, (lua_Integer)lua_rawlen(L, keeper) + 1);
    return block;
}

static const char *text_field(lua_State *L, const char *name) {
    lua_getfield(L, -1, name);
    const char *text = lua_tostring(L, -1);
    lua_pop(L, 1);
    return text;
}

static double number_field(lua_State *L, const char *name) {
    lua_getfield(L, -1, name);
    double number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return number;
}

static aim_param_kind value_field(lua_State *L, const char *name, double *value,
                                  const char **string) {
    int type = lua_getfield(L, -1, name);
    *value =
        type == LUA_TNUMBER ? lua_tonumber(L, -1) : type == LUA_TBOOLEAN && lua_toboolean(L, -1);
    *string = type == LUA_TSTRING ? lua_tostring(L, -1) : "";
    lua_pop(L, 1);
    if (type == LUA_TNUMBER) return AIM_NUMBER;
    return type == LUA_TBOOLEAN ? AIM_BOOLEAN : AIM_STRING;
}

/* NULL if the field is nil. */
static const char **strings_field(lua_State *L, int keeper, const char *name, int *count) {
    lua_getfield(L, -1, name);
    *count = (int)lua_rawlen(L, -1);
    const char **strings =
        *count ? (const char **)kept_block(L, keeper, (size_t)*count, sizeof *strings) : NULL;
    for (int i = 0; i < *count; i++) {
        lua_rawgeti(L, -1, i + 1);
        strings[i] = lua_tostring(L, -1);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return strings;
}

static aim_any_param listed_param(lua_State *L, int keeper) {
    aim_any_param param = {.name = text_field(L, "name"), .doc = text_field(L, "doc")};
    param.kind = value_field(L, "default", &param.value, &param.string);
    param.choices = strings_field(L, keeper, "choices", &param.choice_count);
    if (param.kind == AIM_BOOLEAN) param.max = param.step = 1;
    if (param.kind != AIM_NUMBER) return param;
    param.min = number_field(L, "min");
    param.max = number_field(L, "max");
    param.step = number_field(L, "step");
    return param;
}

static void list_params(lua_State *L, int keeper, ak_listing *listing) {
    lua_getfield(L, -1, "listed_params");
    listing->param_count = (int)lua_rawlen(L, -1);
    listing->params = kept_block(L, keeper, lua_rawlen(L, -1), sizeof *listing->params);
    for (int i = 0; i < listing->param_count; i++) {
        lua_rawgeti(L, -1, i + 1);
        listing->params[i] = listed_param(L, keeper);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static void list_preset_values(lua_State *L, int keeper, ak_listing *listing) {
    lua_getfield(L, -1, "preset_values");
    listing->value_count = (int)lua_rawlen(L, -1);
    listing->values = kept_block(L, keeper, lua_rawlen(L, -1), sizeof *listing->values);
    for (int i = 0; i < listing->value_count; i++) {
        ak_preset_value *item = &listing->values[i];
        lua_rawgeti(L, -1, i + 1);
        item->preset = text_field(L, "preset");
        item->param = (int)number_field(L, "place") - 1;
        value_field(L, "value", &item->value, &item->string);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

void ak_open_listing(lua_State *L) {
    *(ak_listing *)lua_newuserdatauv(L, sizeof(ak_listing), 0) = (ak_listing){0};
    lua_rawsetp(L, LUA_REGISTRYINDEX, &listing_key);
}

void ak_push_listing(lua_State *L, int version) {
    ak_listing *listing = lua_newuserdatauv(L, sizeof *listing, 1);
    lua_newtable(L);
    int keeper = lua_gettop(L);
    lua_pushvalue(L, version);
    list_params(L, keeper, listing);
    list_preset_values(L, keeper, listing);
    listing->presets = strings_field(L, keeper, "preset_names", &listing->preset_count);
    lua_setfield(L, keeper, "version");
    lua_setiuservalue(L, -2, 1);
}

void ak_adopt_listing(lua_State *L, int index) {
    lua_pushvalue(L, index);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &listing_key);
}

const ak_listing *ak_script_listing(const ak_script *script) {
    lua_State *L = script->meter.lua;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &listing_key);
    const ak_listing *listing = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return listing;
}
