/* Reads a scene from Lua source, in a state with no libraries and tight limits. */
#include "playtest/scene/scene_file.h"

#include <lauxlib.h>
#include <lua.h>
#include <stdlib.h>
#include <string.h>

#include "playtest/scene/bom.h"
#include "playtest/scene/reader.h"
#include "playtest/scene/weapon_table.h"

/* Some fifty times what the largest possible scene needs. */
enum { INSTRUCTION_LIMIT = 100000, MEMORY_LIMIT = 1 << 20 };

enum { MAX_ALLIES = 10, MAX_CREEPS = MAX_BODIES - MAX_ALLIES - 2 };
#define MOST 1e6 /* Of health, or of seconds. */

/* Lua gives a syntax error's line only as text. With no chunk name, that text starts ":line: ". */
#define NAMELESS "="

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    Reader *reader = user;
    size_t others = reader->memory - (block ? old_size : 0);
    void *resized = NULL;
    if (new_size == 0) free(block);
    if (new_size > 0 && new_size <= MEMORY_LIMIT - others) resized = realloc(block, new_size);
    if (resized || new_size == 0) reader->memory = others + new_size;
    return resized;
}

static void stop_runaway(lua_State *lua, lua_Debug *at) {
    lua_getinfo(lua, "l", at);
    lua_pushfstring(lua, ":%d: the scene runs for more than %d instructions", at->currentline,
                    INSTRUCTION_LIMIT);
    lua_error(lua);
}

static Vec take_place(Reader *reader, const char *key) {
    Vec corner = xy(FIELD_HALF_WIDTH, FIELD_HALF_HEIGHT);
    return take_pair(reader, key, times(corner, -1), corner);
}

static Vec read_place(Reader *reader) {
    lua_getfield(reader->lua, -1, "at");
    return take_place(reader, "at");
}

static Datum take_datum(Reader *reader) {
    lua_State *lua = reader->lua;
    if (lua_type(lua, -1) == LUA_TNUMBER) return number_datum(lua_tonumber(lua, -1));
    if (lua_isboolean(lua, -1)) return boolean_datum(lua_toboolean(lua, -1));
    if (!lua_isstring(lua, -1) || lua_rawlen(lua, -1) >= STRING_SIZE)
        reject(reader, "params", "must hold numbers, booleans and strings of up to 63 bytes");
    return string_datum(lua_tostring(lua, -1));
}

static void read_params(Reader *reader, Values *params) {
    lua_State *lua = reader->lua;
    if (!push_field(reader, "params", LUA_TTABLE)) return;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING)
            reject(reader, "params", "must hold only name = value");
        if (!values_set(params, lua_tostring(lua, -2), take_datum(reader)))
            reject(reader, "params", "has over 32 names, or one of over 31 bytes");
    }
    lua_pop(lua, 1);
}

static Path find_script(const Reader *reader, const char *name) {
    if (!path_ends(name, ".lua")) return path_of("%s/%s.lua", reader->behaviours, name);
    if (path_is_whole(name)) return path_of("%s", name);
    return path_of("%s/%s", path_folder(reader->path).text, name);
}

static void read_turret(Reader *reader) {
    static const char *const keys[] = {"at", "behaviour", "weapon", "params", "health", "drain"};
    check_keys(reader, keys, COUNT(keys));
    Path script = find_script(reader, read_string(reader, "behaviour", "lead"));
    TurretDef *turret = &reader->scene.turrets[reader->scene.turret_count++];
    *turret = turret_def(script.text, read_place(reader));
    turret->health = read_amount(reader, "health", 0, 1, 1);
    turret->drain = read_amount(reader, "drain", 0, 1, 0);
    read_weapon(reader, &turret->weapon);
    read_params(reader, &turret->params);
}

static void read_wall(Reader *reader) {
    static const char *const keys[] = {"at", "size"};
    check_keys(reader, keys, COUNT(keys));
    Vec centre = read_place(reader);
    lua_getfield(reader->lua, -1, "size");
    Vec size = take_pair(reader, "size", xy(1, 1), xy(2 * FIELD_HALF_WIDTH, 2 * FIELD_HALF_HEIGHT));
    Walls *walls = &reader->scene.walls;
    walls->at[walls->count++] =
        (Wall){minus(centre, times(size, 0.5)), plus(centre, times(size, 0.5))};
}

static void read_patrol(Reader *reader, BodyDef *body) {
    lua_State *lua = reader->lua;
    if (!push_field(reader, "patrol", LUA_TTABLE)) return;
    if (lua_rawlen(lua, -1) > MAX_STOPS)
        reject(reader, "patrol", lua_pushfstring(lua, "can hold at most %d", MAX_STOPS));
    for (body->stop_count = 0; body->stop_count < (int)lua_rawlen(lua, -1); body->stop_count++) {
        lua_rawgeti(lua, -1, body->stop_count + 1);
        body->stops[body->stop_count] = take_place(reader, "each place of patrol");
    }
    lua_pop(lua, 1);
}

static void read_body(Reader *reader, BodyDef *body) {
    static const char *const keys[] = {"at",      "pilot", "movement", "speed", "health",
                                       "healing", "dies",  "respawn",  "patrol"};
    bool yours = body == &reader->scene.bodies[YOU];
    const char *pilots[PILOT_COUNT];
    for (int i = 0; i < PILOT_COUNT; i++)
        pilots[i] = i == PILOT_YOU && !yours ? "still" : PILOT_NAMES[i];

    check_keys(reader, keys, yours ? COUNT(keys) - 1 : COUNT(keys)); /* You do not patrol. */
    if (lua_getfield(reader->lua, -1, "at") == LUA_TNIL && yours)
        lua_pop(reader->lua, 1);
    else
        body->start = take_place(reader, "at");
    body->pilot = (Pilot)read_choice(reader, "pilot", pilots, PILOT_COUNT, PILOT_YOU);
    body->movement =
        (Movement)read_choice(reader, "movement", MOVEMENT_NAMES, MOVEMENT_COUNT, MOVE_STRAFE);
    body->speed = read_amount(reader, "speed", 1, 2 * PLAYER_SPEED, body->speed);
    body->health = read_amount(reader, "health", 0, MOST, body->health);
    body->healing = read_amount(reader, "healing", 0, MOST, body->healing);
    body->dies = read_flag(reader, "dies", body->dies);
    body->respawn = read_amount(reader, "respawn", 0, MOST, body->respawn);
    read_patrol(reader, body);
}

static BodyDef *add_body(Scene *scene, Role role) {
    scene->bodies[scene->body_count] = body_def(role);
    return &scene->bodies[scene->body_count++];
}

static void read_creep(Reader *reader) {
    read_body(reader, add_body(&reader->scene, ROLE_CREEP));
}

static void read_ally(Reader *reader) {
    read_body(reader, add_body(&reader->scene, ROLE_ALLY));
}

static void read_players(Reader *reader) {
    static const char *const keys[] = {"player", "partner"};
    Scene *scene = &reader->scene;
    for (int i = 0; i < COUNT(keys); i++) {
        reader->where[0] = '\0';
        if (!push_field(reader, keys[i], LUA_TTABLE)) continue;
        print_to(reader->where, sizeof reader->where, "%s: ", keys[i]);
        read_body(reader, i == YOU ? &scene->bodies[YOU] : add_body(scene, ROLE_PLAYER));
        lua_pop(reader->lua, 1);
    }
}

static void run_source(Reader *reader) {
    lua_State *lua = reader->lua;
    const char *text = reader->source.data + bytes_bom(reader->source);
    size_t size = reader->source.size - bytes_bom(reader->source);
    if (memchr(text, '\0', size))
        reject(reader, "the file", "is UTF-16 or binary; save it as UTF-8");
    if (luaL_loadbufferx(lua, text, size, NAMELESS, "t") != LUA_OK) lua_error(lua);
    lua_call(lua, 0, 1);
    if (!lua_istable(lua, -1))
        reject(reader, "a scene", "must end with: return { turrets = { ... } }");
}

static int read_scene(lua_State *lua) {
    static const char *const keys[] = {"about",  "preset", "radar",   "player", "partner",
                                       "creeps", "allies", "turrets", "walls"};
    Reader *reader = lua_touserdata(lua, 1);
    run_source(reader);
    check_keys(reader, keys, COUNT(keys));
    print_to(reader->scene.about, sizeof reader->scene.about, "%s",
             read_string(reader, "about", ""));
    const char *preset = read_string(reader, "preset", "");
    if (strlen(preset) >= NAME_SIZE) reject(reader, "preset", "has over 31 bytes");
    print_to(reader->scene.preset, NAME_SIZE, "%s", preset);
    reader->scene.radar = read_flag(reader, "radar", false);
    read_players(reader);
    read_list(reader, "creeps", MAX_CREEPS, read_creep);
    read_list(reader, "allies", MAX_ALLIES, read_ally);
    read_list(reader, "turrets", MAX_TURRETS, read_turret);
    read_list(reader, "walls", MAX_WALLS, read_wall);
    return 0;
}

static bool take_error(SceneError *error, const char *text) {
    char *end = NULL;
    if (*text == ':') error->line = (int)strtol(text + 1, &end, 10);
    return fail(&error->what, "%s", end ? end + strspn(end, ": ") : text);
}

bool scene_parse(Scene *scene, const char *path, Bytes source, const char *behaviours,
                 SceneError *error) {
    Reader reader = {.path = path, .behaviours = behaviours, .source = source};
    *error = (SceneError){0};
    scene_clear(&reader.scene);
    lua_State *lua = reader.lua = lua_newstate(allocate, &reader);
    if (!lua) return take_error(error, "out of memory");
    lua_sethook(lua, stop_runaway, LUA_MASKCOUNT, INSTRUCTION_LIMIT);
    lua_pushcfunction(lua, read_scene);
    lua_pushlightuserdata(lua, &reader);

    int status = lua_pcall(lua, 1, 0, 0);
    if (status == LUA_OK)
        *scene = reader.scene;
    else
        take_error(error, status == LUA_ERRMEM ? "the scene needs more than 1 MB of memory"
                                               : lua_tostring(lua, -1));
    lua_close(lua);
    return status == LUA_OK;
}
