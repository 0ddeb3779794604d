/* Reads a scene from Lua source, in a state with only `math` and `ipairs`, and tight limits. */
#include "playtest/scene/scene_file.h"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdlib.h>
#include <string.h>

#include "playtest/load_lua.h"
#include "playtest/lua_memory.h"
#include "playtest/scene/body_table.h"
#include "playtest/scene/turret_table.h"

/* Dozens of times what a scene of MAX_TURRETS and MAX_WALLS needs. */
enum { INSTRUCTION_LIMIT = 5000000, MEMORY_LIMIT = 16 << 20 };
#define SMALLEST 1e-3 /* Of a field's sides. */

/* Lua gives a syntax error's line only as text. With no chunk name, that text starts ":line: ". */
#define NAMELESS "="

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    return lua_memory_resize(&((Reader *)user)->memory, MEMORY_LIMIT, block, old_size, new_size);
}

static void stop_runaway(lua_State *lua, lua_Debug *at) {
    lua_getinfo(lua, "l", at);
    lua_pushfstring(lua, ":%d: the scene runs for more than %d instructions", at->currentline,
                    INSTRUCTION_LIMIT);
    lua_error(lua);
}

static int seed_random(lua_State *lua) {
    luaL_checkinteger(lua, 1); /* With none, Lua would take the time of day. */
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, 0);
    return 0;
}

/* Pushes a scene's globals: `math` and `ipairs`. */
static void push_globals(lua_State *lua, uint32_t seed) {
    lua_newtable(lua);
    luaL_requiref(lua, LUA_GNAME, luaopen_base, false);
    lua_getfield(lua, -1, "ipairs");
    lua_setfield(lua, -3, "ipairs");
    lua_pop(lua, 1);
    luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, false);
    lua_getfield(lua, -1, "randomseed");
    lua_pushvalue(lua, -1);
    lua_pushinteger(lua, seed);
    lua_call(lua, 1, 0);
    lua_pushcclosure(lua, seed_random, 1);
    lua_setfield(lua, -2, "randomseed");
    lua_setfield(lua, -2, LUA_MATHLIBNAME);
}

void scene_run_source(lua_State *lua, Bytes source, uint32_t seed) {
    load_lua(lua, source, NAMELESS, "");
    push_globals(lua, seed);
    lua_setupvalue(lua, -2, 1);
    lua_call(lua, 0, 1);
    if (!lua_istable(lua, -1))
        luaL_error(lua, "a scene must end with: return { turrets = { ... } }");
}

static void read_wall(Reader *reader) {
    static const char *const keys[] = {"at", "size"};
    Field *field = &reader->scene.field;
    check_keys(reader, keys, COUNT(keys));
    Vec centre = read_place(reader);
    lua_getfield(reader->lua, -1, "size");
    Vec half = ak_scale(take_pair(reader, "size", xy(LEAST, LEAST), ak_scale(field->half, 2)), 0.5);
    field_add_wall(field, (Wall){ak_sub(centre, half), ak_add(centre, half)});
}

static void read_field(Reader *reader) {
    Field *field = &reader->scene.field;
    if (push_field(reader, "size", LUA_TTABLE))
        field_clear(field, take_pair(reader, "size", xy(SMALLEST, SMALLEST), xy(MOST, MOST)));
    field->wall_height = read_amount(reader, "wall_height", LEAST, MOST, field->wall_height);
    read_list(reader, "walls", MAX_WALLS, read_wall);
}

/* It comes first, since a newer scene may have keys that are unknown here. */
static void check_version(Reader *reader) {
    double version = read_amount(reader, "version", 1, MOST, 1);
    if (version <= SCENE_VERSION) return;
    Message fault;
    fail(&fault, "is %g, and aimkit %s reads scenes of version %d; upgrade", version, AIM_VERSION,
         SCENE_VERSION);
    reject(reader, "version", fault.text);
}

static void read_table(Reader *reader) {
    static const char *const keys[] = {
        "about", "preset", "radar",       "player", "partner", "creeps", "allies", "turrets",
        "size",  "walls",  "wall_height", "waves",  "start",   "won",    "lost",   "version"};
    check_version(reader);
    check_keys(reader, keys, COUNT(keys));
    read_line(reader, "about", reader->scene.about, "");
    const char *preset = read_string(reader, "preset", "");
    if (strlen(preset) >= NAME_SIZE) reject(reader, "preset", "has over 31 bytes");
    print_to(reader->scene.preset, NAME_SIZE, "%s", preset);
    reader->scene.radar = read_flag(reader, "radar", false);
    read_field(reader);
    read_waves(reader);
    read_bodies(reader);
    read_turrets(reader);
}

static int read_scene(lua_State *lua) {
    Reader *reader = lua_touserdata(lua, 1);
    scene_run_source(lua, reader->source, reader->scene.seed);
    read_table(reader);
    return 0;
}

const Scene *scene_push(lua_State *lua, int table, const char *path, const char *behaviours) {
    Reader *reader = memset(lua_newuserdatauv(lua, sizeof *reader, 0), 0, sizeof *reader);
    reader->lua = lua;
    reader->path = path;
    reader->behaviours = behaviours;
    scene_clear(&reader->scene);
    lua_pushvalue(lua, table);
    read_table(reader);
    lua_pop(lua, 1);
    return &reader->scene;
}

static bool take_error(SceneError *error, const char *text) {
    char *end = NULL;
    if (*text == ':') error->line = (int)strtol(text + 1, &end, 10);
    return fail(&error->what, "%s", end ? end + strspn(end, ": ") : text);
}

static bool run_reader(Reader *reader, SceneError *error) {
    lua_State *lua = reader->lua = lua_newstate(allocate, reader);
    if (!lua) return take_error(error, "out of memory");
    lua_sethook(lua, stop_runaway, LUA_MASKCOUNT, INSTRUCTION_LIMIT);
    lua_pushcfunction(lua, read_scene);
    lua_pushlightuserdata(lua, reader);
    int status = lua_pcall(lua, 1, 0, 0);
    if (status != LUA_OK)
        take_error(error, status == LUA_ERRMEM ? "the scene needs more than 16 MB of memory"
                                               : lua_tostring(lua, -1));
    lua_close(lua);
    return status == LUA_OK;
}

bool scene_parse_seeded(Scene *scene, const char *path, Bytes source, const char *behaviours,
                        uint32_t seed, SceneError *error) {
    *error = (SceneError){0};
    Reader *reader = calloc(1, sizeof *reader);
    if (!reader) return take_error(error, "out of memory");
    reader->path = path;
    reader->behaviours = behaviours;
    reader->source = source;
    scene_clear(&reader->scene);
    reader->scene.seed = seed;
    bool ok = run_reader(reader, error);
    if (ok) *scene = reader->scene;
    free(reader);
    return ok;
}

bool scene_parse(Scene *scene, const char *path, Bytes source, const char *behaviours,
                 SceneError *error) {
    return scene_parse_seeded(scene, path, source, behaviours, 0, error);
}
