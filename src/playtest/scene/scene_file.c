/* Reads a scene from Lua source, in a state with no libraries and tight limits. */
#include "playtest/scene/scene_file.h"

#include <lauxlib.h>
#include <lua.h>
#include <stdlib.h>
#include <string.h>

#include "playtest/scene/bom.h"
#include "playtest/scene/weapons.h"

/* Some fifty times what the largest possible scene needs. */
enum { INSTRUCTION_LIMIT = 100000, MEMORY_LIMIT = 1 << 20 };

/* Lua gives a syntax error's line only as text. With no chunk name, that text starts ":line: ". */
#define NAMELESS "="

typedef struct Reader {
    lua_State *lua;
    const char *path, *behaviours;
    Bytes source;
    size_t memory;
    char where[48]; /* The table being read, such as "turret 2: ". */
    Scene scene;
} Reader;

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

static void reject(Reader *reader, const char *key, const char *fault) {
    luaL_error(reader->lua, "%s%s %s", reader->where, key, fault);
}

static const char *push_choices(Reader *reader, const char *start, const char *const *names,
                                int count) {
    lua_pushstring(reader->lua, start);
    for (int i = 0; i < count; i++) {
        lua_pushfstring(reader->lua, "%s%s",
                        i == 0          ? " "
                        : i < count - 1 ? ", "
                                        : " or ",
                        names[i]);
        lua_concat(reader->lua, 2);
    }
    return lua_tostring(reader->lua, -1);
}

static int index_of(const char *name, const char *const *names, int count) {
    for (int i = 0; i < count; i++)
        if (strcmp(name, names[i]) == 0) return i;
    return -1;
}

/* Here and below, the table being read is on top of the stack, and is left there. */
static void check_keys(Reader *reader, const char *const *keys, int count) {
    lua_State *lua = reader->lua;
    if (!lua_istable(lua, -1)) reject(reader, "it", "must be a table");
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "a bare value";
        if (index_of(key, keys, count) < 0)
            reject(reader, key, push_choices(reader, "is not a key here; use", keys, count));
    }
}

/* Pushes a field and returns true, or pushes nothing if the field is left out. */
static bool push_field(Reader *reader, const char *key, int type) {
    int found = lua_getfield(reader->lua, -1, key);
    if (found == LUA_TNIL) lua_pop(reader->lua, 1);
    if (found != LUA_TNIL && found != type)
        reject(reader, key,
               lua_pushfstring(reader->lua, "must be a %s", lua_typename(reader->lua, type)));
    return found != LUA_TNIL;
}

/* The text lives as long as the table does. */
static const char *read_string(Reader *reader, const char *key, const char *fallback) {
    if (!push_field(reader, key, LUA_TSTRING)) return fallback;
    const char *text = lua_tostring(reader->lua, -1);
    lua_pop(reader->lua, 1);
    return text;
}

static int read_choice(Reader *reader, const char *key, const char *const *names, int count,
                       int fallback) {
    int choice = index_of(read_string(reader, key, names[fallback]), names, count);
    if (choice < 0) reject(reader, key, push_choices(reader, "must be", names, count));
    return choice;
}

static Vec read_pair(Reader *reader, const char *key, Vec low, Vec high) {
    lua_State *lua = reader->lua;
    double numbers[2] = {NAN, NAN};
    int top = lua_gettop(lua);
    if (lua_getfield(lua, top, key) == LUA_TTABLE && lua_rawlen(lua, -1) == 2)
        for (int i = 0; i < 2; i++)
            if (lua_rawgeti(lua, top + 1, i + 1) == LUA_TNUMBER) numbers[i] = lua_tonumber(lua, -1);
    lua_settop(lua, top);

    Vec pair = xy(numbers[0], numbers[1]);
    if (!(pair.x >= low.x && pair.x <= high.x && pair.y >= low.y && pair.y <= high.y))
        reject(reader, key,
               lua_pushfstring(lua, "must be two numbers, from { %d, %d } to { %d, %d }",
                               (int)low.x, (int)low.y, (int)high.x, (int)high.y));
    return pair;
}

static Vec read_place(Reader *reader) {
    Vec corner = xy(FIELD_HALF_WIDTH, FIELD_HALF_HEIGHT);
    return read_pair(reader, "at", times(corner, -1), corner);
}

static void read_params(Reader *reader, Values *params) {
    lua_State *lua = reader->lua;
    if (!push_field(reader, "params", LUA_TTABLE)) return;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING || lua_type(lua, -1) != LUA_TNUMBER)
            reject(reader, "params", "must hold only name = number");
        if (!values_set(params, lua_tostring(lua, -2), lua_tonumber(lua, -1)))
            reject(reader, "params", "has over 32 names, or one of over 31 bytes");
    }
    lua_pop(lua, 1);
}

static Path find_script(const Reader *reader, const char *name) {
    if (!path_ends(name, ".lua")) return path_of("%s/%s.lua", reader->behaviours, name);
    if (name[0] == '/') return path_of("%s", name);
    return path_of("%s/%s", path_folder(reader->path).text, name);
}

static void read_turret(Reader *reader) {
    static const char *const keys[] = {"at", "behaviour", "weapon", "params"};
    const char *weapons[WEAPON_COUNT];
    for (int i = 0; i < WEAPON_COUNT; i++) weapons[i] = WEAPONS[i].name;

    check_keys(reader, keys, COUNT(keys));
    Path script = find_script(reader, read_string(reader, "behaviour", "lead"));
    TurretDef *turret = &reader->scene.turrets[reader->scene.turret_count++];
    *turret = turret_def(script.text, read_place(reader));
    turret->weapon = read_choice(reader, "weapon", weapons, WEAPON_COUNT, turret->weapon);
    read_params(reader, &turret->params);
}

static void read_wall(Reader *reader) {
    static const char *const keys[] = {"at", "size"};
    check_keys(reader, keys, COUNT(keys));
    Vec centre = read_place(reader);
    Vec size = read_pair(reader, "size", xy(1, 1), xy(2 * FIELD_HALF_WIDTH, 2 * FIELD_HALF_HEIGHT));
    Walls *walls = &reader->scene.walls;
    walls->at[walls->count++] =
        (Wall){minus(centre, times(size, 0.5)), plus(centre, times(size, 0.5))};
}

static void read_player(Reader *reader) {
    static const char *const keys[] = {"at", "pilot", "movement"};
    Scene *scene = &reader->scene;
    if (!push_field(reader, "player", LUA_TTABLE)) return;
    print_to(reader->where, sizeof reader->where, "player: ");
    check_keys(reader, keys, COUNT(keys));
    if (push_field(reader, "at", LUA_TTABLE)) {
        lua_pop(reader->lua, 1);
        scene->start = read_place(reader);
    }
    scene->pilot = (Pilot)read_choice(reader, "pilot", PILOT_NAMES, PILOT_COUNT, PILOT_YOU);
    scene->movement =
        (Movement)read_choice(reader, "movement", MOVEMENT_NAMES, MOVEMENT_COUNT, MOVE_STRAFE);
    lua_pop(reader->lua, 1);
}

static void read_list(Reader *reader, const char *key, int limit, void (*read_one)(Reader *)) {
    lua_State *lua = reader->lua;
    reader->where[0] = '\0';
    if (!push_field(reader, key, LUA_TTABLE)) return;
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) count++;
    if (count > limit) reject(reader, key, lua_pushfstring(lua, "can hold at most %d", limit));
    for (int i = 1; i <= count; i++) {
        print_to(reader->where, sizeof reader->where, "%s[%d]: ", key, i);
        lua_rawgeti(lua, -1, i);
        read_one(reader);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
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
    static const char *const keys[] = {"about", "player", "turrets", "walls"};
    Reader *reader = lua_touserdata(lua, 1);
    run_source(reader);
    check_keys(reader, keys, COUNT(keys));
    print_to(reader->scene.about, sizeof reader->scene.about, "%s",
             read_string(reader, "about", ""));
    read_player(reader);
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
