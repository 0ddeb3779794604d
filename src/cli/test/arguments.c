/* Turns each key of play's table into text, and reads that as the command reads a flag. */
#include "cli/test/arguments.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

#include "base/nearest.h"
#include "cli/flags.h"
#include "cli/values.h"
#include "playtest/scene/scene_file.h"

enum { MOST_KEYS = 64, ANY = PLAY_SCENE | PLAY_TRACE | PLAY_RECORDING };
#define DEFAULT_SECONDS 60

#define AT(field) offsetof(request, field)

typedef struct key {
    char name[NAME_SIZE];
    flag_reader *read; /* NULL for one that has a function of its own, or is a switch. */
    size_t offset;
    unsigned kinds;
    bool is_switch;
} key;

static const char *read_count(const char *text, void *field) {
    return !read_seed(text, field) && *(uint64_t *)field > 0 ? NULL : "a whole number above 0";
}

static const key OWN_KEYS[] = {
    {"scene", .kinds = PLAY_SCENE},
    {"trace", .kinds = PLAY_TRACE},
    {"recording", .kinds = PLAY_RECORDING},
    {"behaviour", .kinds = ANY},
    {"set", .kinds = ANY},
    {"preset", read_text, AT(call.preset), ANY, false},
    {"in_place_of", read_text, AT(in_place_of), PLAY_RECORDING, false},
    {"seconds", read_positive, AT(seconds), PLAY_SCENE, false},
    {"seed", read_seed, AT(call.seed), PLAY_SCENE | PLAY_TRACE, false},
    {"seeds", read_count, AT(seeds), PLAY_SCENE | PLAY_TRACE, false},
};

/* Its own, and each of eval's flags that sets up the duel, with _ for -. */
static int list_keys(key keys[MOST_KEYS]) {
    int count = COUNT(OWN_KEYS);
    memcpy(keys, OWN_KEYS, sizeof OWN_KEYS);
    command_syntax eval = flags_of(FOR_EVAL, "eval");
    for (const flag *f = eval.flags; f < eval.flags + eval.flag_count && count < MOST_KEYS; f++) {
        if (!flag_is_of_duel(f)) continue;
        key *added = &keys[count++];
        *added = (key){"", f->read, AT(call) + f->offset, PLAY_TRACE, !f->value};
        print_to(added->name, NAME_SIZE, "%s", f->name);
        for (char *dash; (dash = strchr(added->name, '-'));) *dash = '_';
    }
    return count;
}

static const char *kind_name(play_kind kind) {
    return kind == PLAY_SCENE ? "scene" : kind == PLAY_TRACE ? "trace" : "recording";
}

static key find_key(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TSTRING)
        luaL_error(lua, "play takes only key = value, as in play { scene = \"yard.lua\" }");
    const char *name = lua_tostring(lua, index);
    key keys[MOST_KEYS];
    ak_nearest nearest = ak_nearest_to(name);
    for (int i = 0, count = list_keys(keys); i < count; i++) {
        if (strcmp(keys[i].name, name) == 0) return keys[i];
        ak_nearest_try(&nearest, keys[i].name);
    }
    luaL_error(lua, "play has no key %s%s", name,
               did_you_mean("", strcmp(name, "params") ? nearest.best : "set").text);
    return keys[0];
}

/* Pushes a value as it would be typed: a number with all its digits, and a list with commas. */
static const char *push_text(lua_State *lua, int index, bool outermost) {
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (lua_type(lua, index) == LUA_TNUMBER && !lua_isinteger(lua, index))
        return lua_pushstring(lua, path_of("%.17g", lua_tonumber(lua, index)).text);
    if (!lua_istable(lua, index) || !outermost) return luaL_tolstring(lua, index, NULL);
    lua_pushliteral(lua, "");
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(lua, index); i++) {
        lua_pushstring(lua, i > 1 ? "," : "");
        lua_rawgeti(lua, index, i);
        push_text(lua, -1, false);
        lua_remove(lua, -2);
        lua_concat(lua, 3);
    }
    return lua_tostring(lua, -1);
}

static void read_key(lua_State *lua, request *asked, const key *known) {
    void *field = (char *)asked + known->offset;
    if (lua_getfield(lua, 1, known->name) == LUA_TNIL) return;
    if (!(known->kinds & asked->kind))
        luaL_error(lua, "play: %s does not go with a %s", known->name, kind_name(asked->kind));
    const char *text = push_text(lua, -1, true), *wanted = NULL;
    if (known->read) wanted = known->read(text, field);
    if (known->is_switch) {
        *(bool *)field = lua_toboolean(lua, -2);
        if (!lua_isboolean(lua, -2)) wanted = "true or false";
    }
    if (wanted) luaL_error(lua, "play: %s must be %s, not \"%s\"", known->name, wanted, text);
}

static void read_settings(lua_State *lua, request *asked) {
    if (lua_getfield(lua, 1, "set") == LUA_TNIL) return;
    if (!lua_istable(lua, -1)) luaL_error(lua, "play: set must be a table of name = value");
    int table = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, table);) {
        if (lua_type(lua, -2) != LUA_TSTRING)
            luaL_error(lua, "play: set must hold only name = value");
        const char *name = lua_tostring(lua, -2), *value = push_text(lua, -1, true);
        const char *wanted =
            read_setting(lua_pushfstring(lua, "%s=%s", name, value), &asked->call.settings);
        if (wanted) luaL_error(lua, "play: %s in set must be %s", name, wanted);
        lua_pushvalue(lua, -4);
    }
}

/* From the test file's folder, or else from the stock. Empty if the key is left out. */
static Path find_file(lua_State *lua, const play_context *context, const char *name,
                      stock_kind kind) {
    if (lua_getfield(lua, 1, name) == LUA_TNIL) return (Path){""};
    if (lua_type(lua, -1) != LUA_TSTRING) luaL_error(lua, "play: %s must be a file's name", name);
    const char *given = lua_tostring(lua, -1);
    Path path = path_beside(context->path, given);
    if (path_kind_of(path.text) == PATH_FILE) return path;
    char *found = kind == STOCK_KINDS ? NULL : stock_find(context->stock, kind, path.text);
    if (!found && kind != STOCK_KINDS) found = stock_path(context->stock, kind, given);
    if (!found)
        luaL_error(lua, "play: there is no %s %s%s", name, path.text,
                   kind == STOCK_KINDS ? "" : stock_hint(context->stock, kind, kind, given).text);
    path = path_of("%s", found);
    free(found);
    return path;
}

static void read_files(lua_State *lua, request *asked) {
    const play_context *context = asked->context;
    asked->behaviour = find_file(lua, context, "behaviour", STOCK_BEHAVIOUR);
    if (asked->kind == PLAY_TRACE && !*asked->behaviour.text)
        luaL_error(lua, "play: a trace needs a behaviour");
    if (lua_getfield(lua, 1, "scene") == LUA_TTABLE) {
        asked->scene = scene_push(lua, lua_gettop(lua), context->path,
                                  context->stock->folders[STOCK_BEHAVIOUR]);
        return;
    }
    stock_kind kind = asked->kind == PLAY_SCENE   ? STOCK_SCENE
                      : asked->kind == PLAY_TRACE ? STOCK_TRACE
                                                  : STOCK_KINDS;
    asked->file = find_file(lua, context, kind_name(asked->kind), kind);
}

void arguments_read(lua_State *lua, play_context *context, request *asked) {
    if (!lua_istable(lua, 1))
        luaL_error(lua, "play takes a table, as in play { scene = \"yard.lua\" }");
    *asked =
        (request){context, .seconds = DEFAULT_SECONDS, .seeds = 1,
                  .call = {.seed = aim_default_world_def().seed, .duel = duel_default_setup()}};
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) find_key(lua, -2);
    for (unsigned kind = PLAY_RECORDING; kind > 0; kind /= 2)
        if (lua_getfield(lua, 1, kind_name((play_kind)kind)) != LUA_TNIL)
            asked->kind = (play_kind)kind;
    if (!asked->kind)
        luaL_error(lua, "play needs a scene, a recording, or a behaviour and a trace");
    key keys[MOST_KEYS];
    luaL_checkstack(lua, 2 * MOST_KEYS, NULL);
    for (int i = 0, count = list_keys(keys); i < count; i++) read_key(lua, asked, &keys[i]);
    Message why;
    if (!flags_agree(&asked->call.duel, "", &why)) luaL_error(lua, "play: %s", why.text);
    read_settings(lua, asked);
    read_files(lua, asked);
}
