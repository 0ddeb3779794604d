/* Checks and reads the fields of a scene's tables. */
#include "playtest/scene/reader.h"

#include <lauxlib.h>
#include <string.h>

#include "base/nearest.h"

void reject(Reader *reader, const char *key, const char *fault) {
    luaL_error(reader->lua, "%s%s %s", reader->where, key, fault);
}

void reject_excess(Reader *reader, const char *key, int limit) {
    reject(reader, key, lua_pushfstring(reader->lua, "can hold at most %d", limit));
}

bool has_field(Reader *reader, const char *key) {
    bool found = lua_getfield(reader->lua, -1, key) != LUA_TNIL;
    lua_pop(reader->lua, 1);
    return found;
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

static void reject_key(Reader *reader, const char *key, const char *const *keys, int count) {
    ak_nearest nearest = ak_nearest_to(key);
    for (int i = 0; i < count; i++) ak_nearest_try(&nearest, keys[i]);
    reject(reader, key,
           nearest.best ? lua_pushfstring(reader->lua, "is not a key here%s",
                                          did_you_mean("", nearest.best).text)
                        : push_choices(reader, "is not a key here; use", keys, count));
}

void check_keys(Reader *reader, const char *const *keys, int count) {
    lua_State *lua = reader->lua;
    if (!lua_istable(lua, -1)) reject(reader, "it", "must be a table");
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "a bare value";
        if (index_of(key, keys, count) < 0) reject_key(reader, key, keys, count);
    }
}

bool push_field(Reader *reader, const char *key, int type) {
    int found = lua_getfield(reader->lua, -1, key);
    if (found == LUA_TNIL) lua_pop(reader->lua, 1);
    if (found != LUA_TNIL && found != type)
        reject(reader, key,
               lua_pushfstring(reader->lua, "must be a %s", lua_typename(reader->lua, type)));
    return found != LUA_TNIL;
}

const char *read_string(Reader *reader, const char *key, const char *fallback) {
    if (!push_field(reader, key, LUA_TSTRING)) return fallback;
    const char *text = lua_tostring(reader->lua, -1);
    lua_pop(reader->lua, 1);
    return text;
}

void read_line(Reader *reader, const char *key, char line[LINE_SIZE], const char *fallback) {
    print_to(line, LINE_SIZE, "%s", read_string(reader, key, fallback));
}

int read_choice(Reader *reader, const char *key, const char *const *names, int count,
                int fallback) {
    int choice = index_of(read_string(reader, key, names[fallback]), names, count);
    if (choice < 0) reject(reader, key, push_choices(reader, "must be", names, count));
    return choice;
}

bool read_flag(Reader *reader, const char *key, bool fallback) {
    if (!push_field(reader, key, LUA_TBOOLEAN)) return fallback;
    bool flag = lua_toboolean(reader->lua, -1);
    lua_pop(reader->lua, 1);
    return flag;
}

double read_amount(Reader *reader, const char *key, double low, double high, double fallback) {
    if (!push_field(reader, key, LUA_TNUMBER)) return fallback;
    double number = lua_tonumber(reader->lua, -1);
    lua_pop(reader->lua, 1);
    if (!(number >= low && number <= high)) {
        Message range;
        fail(&range, "must be from %g to %g", low, high);
        reject(reader, key, range.text);
    }
    return number;
}

void take_numbers(Reader *reader, double *numbers, int count) {
    lua_State *lua = reader->lua;
    int top = lua_gettop(lua);
    bool fits = lua_istable(lua, top) && lua_rawlen(lua, top) == (lua_Unsigned)count;
    for (int i = 0; i < count; i++)
        numbers[i] =
            fits && lua_rawgeti(lua, top, i + 1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
    lua_settop(lua, top - 1);
}

Vec take_pair(Reader *reader, const char *key, Vec low, Vec high) {
    double numbers[2];
    take_numbers(reader, numbers, 2);
    Vec pair = xy(numbers[0], numbers[1]);
    if (!(pair.x >= low.x && pair.x <= high.x && pair.y >= low.y && pair.y <= high.y)) {
        Message range;
        fail(&range, "must be two numbers, from { %g, %g } to { %g, %g }", low.x, low.y, high.x,
             high.y);
        reject(reader, key, range.text);
    }
    return pair;
}

/* A pair that is on the field. */
static Vec take_place(Reader *reader, const char *key) {
    Vec corner = reader->scene.field.half;
    return take_pair(reader, key, ak_scale(corner, -1), corner);
}

double widest_radius(const Reader *reader) {
    return fmin(reader->scene.field.half.x, reader->scene.field.half.y);
}

Vec read_place(Reader *reader) {
    lua_getfield(reader->lua, -1, "at");
    return take_place(reader, "at");
}

/* Counts every key, so that one which is not 1, 2, 3... is met as a gap and refused. */
static int count_entries(Reader *reader, const char *key, int limit) {
    int count = 0;
    for (lua_pushnil(reader->lua); lua_next(reader->lua, -2); lua_pop(reader->lua, 1)) count++;
    if (count > limit) reject_excess(reader, key, limit);
    return count;
}

void read_patrol(Reader *reader, Patrol *patrol) {
    if (!push_field(reader, "patrol", LUA_TTABLE)) return;
    patrol->count = count_entries(reader, "patrol", MAX_STOPS);
    for (int i = 0; i < patrol->count; i++) {
        lua_rawgeti(reader->lua, -1, i + 1);
        patrol->stops[i] = take_place(reader, "each place of patrol");
    }
    lua_pop(reader->lua, 1);
}

void read_list(Reader *reader, const char *key, int limit, void (*read_one)(Reader *)) {
    if (!push_field(reader, key, LUA_TTABLE)) return;
    size_t outer = strlen(reader->where);
    for (int i = 1, count = count_entries(reader, key, limit); i <= count; i++) {
        print_to(reader->where + outer, sizeof reader->where - outer, "%s[%d]: ", key, i);
        lua_rawgeti(reader->lua, -1, i);
        read_one(reader);
        lua_pop(reader->lua, 1);
    }
    reader->where[outer] = '\0';
    lua_pop(reader->lua, 1);
}
