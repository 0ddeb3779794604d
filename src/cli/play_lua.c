/* The Lua side of a test's `play`: the table that it takes, and the tables that it returns.
 * docs/command.md describes both. */
#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

#include "base/names.h"
#include "cli/play.h"
#include "playtest/scene/scene_file.h"
#include "playtest/score.h"

/* ---- Reading the table that play was given ---- */

/* The keys that are not rows of the command's table of flags. read_settings and read_files read
 * them. */
static const flag own_keys[] = {
    {.name = "scene", .value = "FILE", .subcommands = PLAY_SCENE},
    {.name = "trace", .value = "FILE", .subcommands = PLAY_TRACE},
    {.name = "recording", .value = "FILE", .subcommands = PLAY_RECORDING},
    {.name = "behaviour", .value = "FILE", .subcommands = PLAY_ANY},
    {.name = "set", .value = "TABLE", .subcommands = PLAY_ANY},
};

enum { MOST_KEYS = 64 };

typedef struct play_key {
    char name[NAME_SIZE]; /* The flag's name, with _ in place of -. */
    const flag *row;
    size_t offset; /* Where the key's field is in play_args. */
} play_key;

typedef struct key_list {
    play_key at[MOST_KEYS];
    int count;
} key_list;

/* Adds each row that play accepts. The rows' offsets count from `base` within play_args. */
static void add_keys(key_list *keys, const flag *rows, size_t count, size_t base) {
    for (const flag *row = rows; row < rows + count && keys->count < MOST_KEYS; row++) {
        if (!(row->subcommands & PLAY_ANY)) continue;
        play_key *key = &keys->at[keys->count++];
        *key = (play_key){"", row, base + row->offset};
        print_to(key->name, sizeof key->name, "%s", row->name);
        for (char *dash; (dash = strchr(key->name, '-'));) *dash = '_';
    }
}

/* Raises an error unless the value at `index` is the name of a key. */
static void check_key(lua_State *lua, int index, const key_list *keys) {
    if (lua_type(lua, index) != LUA_TSTRING)
        luaL_error(lua, "play takes only key = value, as in play { scene = \"yard.lua\" }");
    const char *name = lua_tostring(lua, index);
    ak_nearest nearest = ak_nearest_to(name);
    for (int i = 0; i < keys->count; i++) {
        if (strcmp(keys->at[i].name, name) == 0) return;
        ak_nearest_try(&nearest, keys->at[i].name);
    }
    luaL_error(lua, "play has no key %s%s", name,
               did_you_mean("", strcmp(name, "params") == 0 ? "set" : nearest.best).text);
}

static const char *kind_name(flag_use kind) {
    return kind == PLAY_SCENE ? "scene" : kind == PLAY_TRACE ? "trace" : "recording";
}

/* Pushes a value as it would be typed after a flag, so that the flag's own reader can read it. A
 * number has all its digits, and a list has commas between its items. */
static const char *push_text(lua_State *lua, int index, bool outermost) {
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (lua_type(lua, index) == LUA_TNUMBER && !lua_isinteger(lua, index))
        return lua_pushstring(lua, formatted("%.17g", lua_tonumber(lua, index)).text);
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

static void read_key(lua_State *lua, play_args *args, const play_key *key) {
    void *field = (char *)args + key->offset;
    if (lua_getfield(lua, 1, key->name) == LUA_TNIL) return;
    if (!(key->row->subcommands & args->kind))
        luaL_error(lua, "play: %s does not go with a %s", key->name, kind_name(args->kind));
    const char *text = push_text(lua, -1, true), *wanted = NULL;
    if (key->row->read) wanted = key->row->read(text, field);
    if (!key->row->value) {
        *(bool *)field = lua_toboolean(lua, -2);
        if (!lua_isboolean(lua, -2)) wanted = "true or false";
    }
    if (wanted) luaL_error(lua, "play: %s must be %s, not \"%s\"", key->name, wanted, text);
}

static void read_settings(lua_State *lua, play_args *args) {
    if (lua_getfield(lua, 1, "set") == LUA_TNIL) return;
    if (!lua_istable(lua, -1)) luaL_error(lua, "play: set must be a table of name = value");
    int table = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, table);) {
        if (lua_type(lua, -2) != LUA_TSTRING)
            luaL_error(lua, "play: set must hold only name = value");
        const char *name = lua_tostring(lua, -2), *value = push_text(lua, -1, true);
        const char *wanted =
            read_setting(lua_pushfstring(lua, "%s=%s", name, value), &args->call.settings);
        if (wanted) luaL_error(lua, "play: %s in set must be %s", name, wanted);
        /* The setting points into the text that was pushed, so nothing is popped. */
        lua_pushvalue(lua, -4); /* Copies the key to the top for lua_next. */
    }
}

/* Finds the file that a key names, in the test file's folder or else in the stock. A `kind` of
 * STOCK_KINDS means that the stock has no such files. Gives "" if the key is left out. */
static file_path find_file(lua_State *lua, const play_context *context, const char *name,
                           stock_kind kind) {
    if (lua_getfield(lua, 1, name) == LUA_TNIL) return (file_path){""};
    if (lua_type(lua, -1) != LUA_TSTRING) luaL_error(lua, "play: %s must be a file's name", name);
    const char *given = lua_tostring(lua, -1);
    file_path path = path_beside(context->path, given);
    if (path_kind_of(path.text) == PATH_FILE) return path;
    char *found = kind == STOCK_KINDS ? NULL : stock_find(context->stock, kind, path.text);
    if (!found && kind != STOCK_KINDS) found = stock_path(context->stock, kind, given);
    if (!found)
        luaL_error(lua, "play: there is no %s %s%s", name, path.text,
                   kind == STOCK_KINDS ? "" : stock_hint(context->stock, kind, kind, given).text);
    path = formatted("%s", found);
    free(found);
    return path;
}

static void read_files(lua_State *lua, const play_context *context, play_args *args) {
    args->behaviour = find_file(lua, context, "behaviour", STOCK_BEHAVIOUR);
    if (args->kind == PLAY_TRACE && !*args->behaviour.text)
        luaL_error(lua, "play: a trace needs a behaviour");
    if (lua_getfield(lua, 1, "scene") == LUA_TTABLE) {
        args->scene = scene_push(lua, lua_gettop(lua), context->path,
                                 context->stock->folders[STOCK_BEHAVIOUR]);
        return;
    }
    stock_kind kind = args->kind == PLAY_SCENE   ? STOCK_SCENE
                      : args->kind == PLAY_TRACE ? STOCK_TRACE
                                                 : STOCK_KINDS;
    args->file = find_file(lua, context, kind_name(args->kind), kind);
}

/* Reads the table at index 1, or raises an error. *args points into the strings and the scene that
 * this leaves on the stack. */
static void read_args(lua_State *lua, const play_context *context, play_args *args) {
    if (!lua_istable(lua, 1))
        luaL_error(lua, "play takes a table, as in play { scene = \"yard.lua\" }");
    *args = (play_args){.call = command_line_default()};
    args->call.seconds = DEFAULT_SECONDS;
    args->call.seeds = 1;
    key_list keys = {0};
    command_syntax command = flags_of(FOR_TEST, "test");
    add_keys(&keys, own_keys, COUNT_OF(own_keys), 0);
    add_keys(&keys, command.flags, command.flag_count, offsetof(play_args, call));
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) check_key(lua, -2, &keys);

    /* If several sources are given, the last one found here wins and read_key refuses the rest. */
    static const flag_use kinds[] = {PLAY_RECORDING, PLAY_TRACE, PLAY_SCENE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (lua_getfield(lua, 1, kind_name(kinds[i])) != LUA_TNIL) args->kind = kinds[i];
    if (!args->kind) luaL_error(lua, "play needs a scene, a recording, or a behaviour and a trace");

    luaL_checkstack(lua, 2 * MOST_KEYS, NULL);
    for (int i = 0; i < keys.count; i++) read_key(lua, args, &keys.at[i]);
    message_text why;
    if (!flags_agree(&args->call.duel, "", &why)) luaL_error(lua, "play: %s", why.text);
    read_settings(lua, args);
    read_files(lua, context, args);
}

/* ---- The results, as Lua tables ---- */

static void set_integer(lua_State *lua, const char *key, lua_Integer value) {
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, key);
}

static void set_number(lua_State *lua, const char *key, double value) {
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, key);
}

static void set_boolean(lua_State *lua, const char *key, bool value) {
    lua_pushboolean(lua, value);
    lua_setfield(lua, -2, key);
}

static void set_string(lua_State *lua, const char *key, const char *value) {
    lua_pushstring(lua, value);
    lua_setfield(lua, -2, key);
}

/* The __index of the results' tables. It makes a misspelt name an error instead of nil. */
static int refuse_name(lua_State *lua) {
    static const char *const may_be_nil[] = {"gap",   "reason",     "stopped_by", "won",
                                             "lost",  "identical",  "origin",     "direction",
                                             "point", "flight_time"};
    if (lua_type(lua, 2) != LUA_TSTRING) return 0;
    const char *name = lua_tostring(lua, 2);
    for (size_t i = 0; i < COUNT_OF(may_be_nil); i++)
        if (strcmp(name, may_be_nil[i]) == 0) return 0;
    ak_nearest nearest = ak_nearest_to(name);
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING) ak_nearest_try(&nearest, lua_tostring(lua, -2));
    return luaL_error(lua, "the results have no %s%s", name, did_you_mean("", nearest.best).text);
}

/* The __tostring of the results' tables. It gives a list of shots only by its length. */
static const char show_fields[] =
    "local fields = {}\n"
    "for name, value in pairs(...) do\n"
    "  if type(value) == 'string' then value = ('%q'):format(value) end\n"
    "  if type(value) == 'table' and not getmetatable(value) then value = #value .. ' shots' end\n"
    "  fields[#fields + 1] = name .. ' = ' .. tostring(value)\n"
    "end\n"
    "table.sort(fields)\n"
    "return '{ ' .. table.concat(fields, ', ') .. ' }'";

static void push_strict_table(lua_State *lua, int fields) {
    lua_createtable(lua, 0, fields);
    if (luaL_newmetatable(lua, "results")) {
        lua_pushcfunction(lua, refuse_name);
        lua_setfield(lua, -2, "__index");
        if (luaL_loadstring(lua, show_fields) != LUA_OK) lua_error(lua);
        lua_setfield(lua, -2, "__tostring");
    }
    lua_setmetatable(lua, -2);
}

static void set_vector(lua_State *lua, const char *key, aim_vec3 vector) {
    push_strict_table(lua, 3);
    set_number(lua, "x", vector.x);
    set_number(lua, "y", vector.y);
    set_number(lua, "z", vector.z);
    lua_setfield(lua, -2, key);
}

static void push_shot(lua_State *lua, const run_shot *shot, uint64_t seed) {
    enum { FIELDS = 18 };
    push_strict_table(lua, FIELDS);
    set_integer(lua, "seed", (lua_Integer)seed);
    set_number(lua, "time", shot->launch);
    set_number(lua, "ended", shot_is_open(shot) ? INFINITY : shot->ended);
    set_integer(lua, "shooter", shot->shooter + 1);
    set_integer(lua, "target", shot->target + 1);
    set_integer(lua, "index", shot->aim.index);
    set_integer(lua, "round", shot->aim.round);
    set_string(lua, "tag", shot->aim.tag);
    set_boolean(lua, "hit", shot->outcome == AIM_HIT);
    set_boolean(lua, "direct", shot->direct);
    set_number(lua, "damage", shot->damage);
    if (shot->stopped_by != AIM_BY_NOTHING) set_string(lua, "stopped_by", shot_stopper_name(shot));
    set_boolean(lua, "scored", shot_is_scored(shot));
    set_string(lua, "status", shot->aim.fire ? shot_status_name(shot->aim.status) : "held");
    if (shot->aim.fire) {
        set_number(lua, "gap", shot->gap);
        set_vector(lua, "origin", shot->aim.origin);
        set_vector(lua, "direction", shot->aim.direction);
        set_vector(lua, "point", shot->aim.point);
        set_number(lua, "flight_time", shot->aim.flight_time);
    } else {
        set_string(lua, "reason", shot->reason);
    }
}

/* Two scripts in different folders may share a name, and then their rates add up. */
static void set_scene_rates(lua_State *lua, const scene_runs *runs, const char *name) {
    double rate = 0, time = INFINITY;
    for (uint32_t i = 0; i < runs->scripts.count; i++) {
        const scene_damage *damage = &runs->scripts.items[i].damage;
        if (strcmp(path_stem(runs->scripts.items[i].path.text).text, name) != 0) continue;
        double own = time_to_kill(damage, tally_rate(&damage->player));
        rate += tally_rate(&damage->all);
        time = isinf(time) ? own : 1 / (1 / time + 1 / own);
    }
    set_number(lua, "damage_rate", rate);
    set_number(lua, "time_to_kill", time);
}

static void push_behaviour(lua_State *lua, const play_job *job, uint32_t behaviour) {
    push_strict_table(lua, 0);
    int fired = lua_gettop(lua) + 1, held = fired + 1;
    lua_newtable(lua);
    lua_newtable(lua);
    score total = {0};
    for (uint32_t i = 0; i < job->runs.count; i++) {
        const seeded_run *run = &job->runs.items[i];
        for (uint32_t j = 0; j < run->log.count; j++) {
            const run_shot *shot = &run->log.items[j];
            if (shot->behaviour != behaviour) continue;
            score_count(&total, shot);
            push_shot(lua, shot, run->seed);
            lua_rawseti(lua, shot->aim.fire ? fired : held,
                        (lua_Integer)(shot->aim.fire ? total.fired : total.held));
        }
    }
    lua_setfield(lua, -3, "held");
    lua_setfield(lua, -2, "shots");
    set_integer(lua, "hits", (lua_Integer)total.hits);
    set_integer(lua, "misses", (lua_Integer)(total.scored - total.hits));
    set_number(lua, "damage", total.damage);
    set_number(lua, "hit_rate", score_hit_rate(&total));
    if (job->args.kind == PLAY_SCENE) {
        set_scene_rates(lua, &job->scene, job->names.items[behaviour].text);
    } else {
        set_number(lua, "damage_rate", job->seconds > 0 ? total.damage / job->seconds : 0);
    }
}

/* Pushes play's two results: each behaviour's shots, and what is known of the call as a whole. */
static void push_results(lua_State *lua, const play_job *job) {
    push_strict_table(lua, 0);
    for (uint32_t i = 0; i < job->names.count; i++) {
        push_behaviour(lua, job, i);
        lua_setfield(lua, -2, job->names.items[i].text);
    }
    push_strict_table(lua, 0);
    if (job->args.kind == PLAY_RECORDING) set_boolean(lua, "identical", job->identical);
    if (job->args.kind != PLAY_SCENE) return;
    set_integer(lua, "won", job->scene.won);
    set_integer(lua, "lost", job->scene.lost);
    const scene_damage *damage = &job->scene.total;
    set_number(lua, "damage_rate", tally_rate(&damage->all));
    set_number(lua, "time_to_kill", time_to_kill(damage, tally_rate(&damage->player)));
}

/* ---- The function itself ---- */

static int close_job(lua_State *lua) {
    play_job_free(lua_touserdata(lua, 1));
    return 0;
}

/* Pushes the job as a to-be-closed value, so that it is freed even if Lua raises an error. */
static play_job *push_job(lua_State *lua) {
    play_job *job = lua_newuserdatauv(lua, sizeof *job, 0);
    memset(job, 0, sizeof *job);
    lua_newtable(lua);
    lua_pushcfunction(lua, close_job);
    lua_setfield(lua, -2, "__close");
    lua_setmetatable(lua, -2);
    lua_toclose(lua, -1);
    return job;
}

static int play(lua_State *lua) {
    play_job *job = push_job(lua);
    job->context = lua_touserdata(lua, lua_upvalueindex(1));
    read_args(lua, job->context, &job->args);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (!play_job_run(job)) return luaL_error(lua, "%s", job->why.text);
    push_results(lua, job);
    return 2;
}

void play_register(lua_State *lua, play_context *context) {
    lua_pushlightuserdata(lua, context);
    lua_pushcclosure(lua, play, 1);
    lua_setglobal(lua, "play");
}
