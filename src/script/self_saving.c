/* Writes every `self` of a script into a saved game, and restores them. lua/saved_state.lua
 * describes the format, and reads it. */
#include <string.h>

#include "script/bind/bindings.h"
#include "script/budgets.h"
#include "script/script_internal.h"

/* ---- Writing values ---- */

enum { DEEPEST_SAVED = 200 }; /* Tables within tables. */

typedef struct encoder {
    lua_State *lua;
    ak_serializer *io;
    int ids;   /* The stack index of a table that maps each written object to its number. */
    int namer; /* The stack index of what objects.class_namer returns, or of nil until needed. */
    uint32_t count; /* How many tables, classes, vecs and trackers have been written. */

    /* The stack indexes of the keys that lead from `self` to the value in hand, for a message. */
    int depth, keys[DEEPEST_SAVED];
} encoder;

/* Writes the value on top of the stack, and pops it. A table that two values share is written once.
 * What cannot be saved is left out, with a warning. */
static void encode_value(encoder *e);

/* Leaves room for a length, which end_span fills in. The result is what ak_serialize_span reads. */
static ak_serializer begin_span(ak_serializer *io) {
    ak_serializer start = *io;
    uint32_t size = 0;
    ak_serialize_u32(io, &size, UINT32_MAX);
    return start;
}

static void end_span(const ak_serializer *io, ak_serializer start) {
    uint32_t size = (uint32_t)(io->at - start.at - sizeof size);
    ak_serialize_u32(&start, &size, UINT32_MAX);
}

static void write_tag(encoder *e, char tag) {
    ak_serialize_bytes(e->io, &tag, 1);
}

static void encode_integer(encoder *e, lua_Integer value) {
    uint64_t bits = (uint64_t)value;
    write_tag(e, 'i');
    ak_serialize_u64(e->io, &bits);
}

static void encode_boolean(encoder *e, bool value) {
    write_tag(e, value ? 't' : 'f');
}

static void encode_float(encoder *e, double value) {
    /* Every NaN is written with these bits, since a NaN's own bits differ between processors. */
    uint64_t bits = 0x7ff8000000000000U;
    if (!isnan(value)) memcpy(&bits, &value, sizeof bits);
    write_tag(e, 'n');
    ak_serialize_u64(e->io, &bits);
}

static void write_span_of_string(encoder *e) {
    size_t size = 0;
    const char *bytes = lua_tolstring(e->lua, -1, &size);
    ak_serialize_span(e->io, &bytes, &size);
}

/* Pushes the path from `self` to the value in hand, as in "self.on[2].hit". It runs no __tostring.
 */
static const char *push_path(const encoder *e, bool with_numbers) {
    enum { MOST_KEYS = 8 };
    lua_State *L = e->lua;
    int path = lua_gettop(L) + 1;
    lua_pushliteral(L, "self");
    for (int i = 0; i < e->depth && i < MOST_KEYS; i++, lua_settop(L, path)) {
        bool named = lua_type(L, e->keys[i]) == LUA_TSTRING;
        bool shown = named || (with_numbers && lua_type(L, e->keys[i]) < LUA_TTABLE);
        lua_pushfstring(L, named ? "%s.%s" : "%s[%s]", lua_tostring(L, path),
                        shown ? ak_push_text(L, e->keys[i]) : "...");
        lua_replace(L, path);
    }
    return lua_tostring(L, path);
}

/* Writes a mark in place of the value on top of the stack. All of a list gets one warning. */
static void leave_out(encoder *e, const char *article, const char *what) {
    lua_State *L = e->lua;
    const ak_script *script = ak_script_of(L);
    int value = lua_gettop(L);
    ak_place place = {script->sources.path, script->version.aim_line};
    if (lua_isfunction(L, value)) place = ak_place_of_function(L, value);
    const char *topic = lua_pushfstring(L, "saving %s", push_path(e, false));
    ak_warn(L, place, topic,
            lua_pushfstring(L,
                            "%s is %s%s, so the saved game leaves it out; set it again in "
                            ":reloaded(), which runs after the restore",
                            push_path(e, true), article, what));
    lua_settop(L, value);
    write_tag(e, 'x');
}

/* Pushes the keys of the table on top, in the order of `pairs`, and returns how many there are. A
 * table with many keys gets one list of them pushed instead, and the result is -1. Most tables are
 * small, so most make no garbage. */
static int push_keys_in_order(lua_State *L) {
    enum { FEW_KEYS = 12 };
    int table = lua_gettop(L), count = 0;
    for (lua_pushnil(L); lua_next(L, table); count++) {
        if (count == FEW_KEYS) {
            lua_settop(L, table);
            lua_pushcfunction(L, ak_lua_sorted_keys);
            lua_pushvalue(L, table);
            lua_call(L, 1, 1);
            return -1;
        }
        int key = table + count + 1, place = key;
        while (place > table + 1 && ak_key_precedes(L, key, place - 1)) place--;
        lua_copy(L, key, -1);
        lua_insert(L, place);
    }
    return count;
}

/* Writes the key on top of the stack and its value in `table`, and pops the key. */
static void encode_entry(encoder *e, int table) {
    lua_State *L = e->lua;
    int key = lua_gettop(L);
    e->keys[e->depth++] = key;
    lua_pushvalue(L, key);
    encode_value(e);
    lua_pushvalue(L, key);
    lua_rawget(L, table);
    encode_value(e);
    e->depth--;
    lua_pop(L, 1);
}

static void encode_entries(encoder *e) {
    lua_State *L = e->lua;
    int table = lua_gettop(L);
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    int count = push_keys_in_order(L);
    for (int n = 1; n <= count; n++) {
        lua_pushvalue(L, table + n);
        encode_entry(e, table);
    }
    for (lua_Integer n = 1; count < 0 && lua_rawgeti(L, table + 1, n) != LUA_TNIL; n++)
        encode_entry(e, table);
    write_tag(e, '}');
    lua_settop(L, table);
}

/* ---- Objects and their classes, as lua/objects.lua knows them ---- */

/* Whether the table on top holds a function; or, if `or_index`, has an __index. */
static bool holds_code(lua_State *L, bool or_index) {
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        bool is_index = or_index && lua_type(L, -2) == LUA_TSTRING &&
                        strcmp(lua_tostring(L, -2), "__index") == 0;
        if (!is_index && !lua_isfunction(L, -1)) continue;
        lua_pop(L, 2);
        return true;
    }
    return false;
}

/* If the table on top is a class that the script's files lead to, pushes its names as one string.
 */
static bool push_class_names(const encoder *e) {
    lua_State *L = e->lua;
    if (!holds_code(L, true)) return false;
    if (lua_isnil(L, e->namer)) {
        ak_push_lua_function(L, "objects", "class_namer");
        lua_call(L, 0, 1);
        lua_replace(L, e->namer);
    }
    lua_pushvalue(L, e->namer);
    lua_pushvalue(L, -2);
    lua_call(L, 1, 1);
    if (!lua_isnil(L, -1)) return true;
    lua_pop(L, 1);
    return false;
}

/* Whether the metatable on top would lose methods in a save. One with no name is saved as data,
 * which serves for the usual { __index = Class }. */
static bool would_lose_methods(const encoder *e, int steps_left) {
    lua_State *L = e->lua;
    const int table = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    bool loses = false;
    if (steps_left > 0 && !push_class_names(e)) {
        loses = holds_code(L, false);
        lua_pushliteral(L, "__index");
        if (!loses && lua_rawget(L, table) == LUA_TTABLE)
            loses = would_lose_methods(e, steps_left - 1);
        if (!loses && lua_getmetatable(L, table)) loses = would_lose_methods(e, steps_left - 1);
    }
    lua_settop(L, table);
    return loses;
}

/* Gives the value at an index the next number, by which a later value can repeat it. */
static void begin_numbered(encoder *e, int index, char tag) {
    lua_pushvalue(e->lua, index);
    lua_pushinteger(e->lua, ++e->count);
    lua_rawset(e->lua, e->ids);
    write_tag(e, tag);
}

static void encode_table(encoder *e) {
    enum { DEEPEST_INHERITANCE = 8 };
    lua_State *L = e->lua;
    const int table = lua_gettop(L);
    ak_table_kind kind = ak_kind_of_table(L, table);
    if (e->depth >= DEEPEST_SAVED) {
        leave_out(e, "", "nested too deeply");
    } else if (kind != AK_SELF && push_class_names(e)) {
        begin_numbered(e, table, 'c');
        write_span_of_string(e);
    } else if (kind == AK_SELF || !lua_getmetatable(L, table)) {
        begin_numbered(e, table, '{');
        encode_entries(e);
    } else if (would_lose_methods(e, DEEPEST_INHERITANCE)) {
        leave_out(e, "an ", "object whose class no field or variable of the script holds");
    } else {
        begin_numbered(e, table, 'o');
        e->keys[e->depth++] = table; /* The step to a metatable counts toward the depth. */
        encode_value(e);
        e->depth--;
        encode_entries(e);
    }
    lua_settop(L, table);
}

/* ---- Any value ---- */

static void encode_userdata(encoder *e) {
    lua_State *L = e->lua;
    ak_script_vec *vec = luaL_testudata(L, -1, AK_VEC_TYPE);
    ak_script_tracker *kept = vec ? NULL : luaL_testudata(L, -1, AK_TRACKER_TYPE);
    if (vec) {
        begin_numbered(e, -1, vec->weight != 0 ? 'p' : 'v');
        ak_serialize_vec(e->io, &vec->value);
        if (vec->weight != 0) ak_serialize_double(e->io, &vec->weight);
    } else if (kept) {
        begin_numbered(e, -1, 'T');
        ak_serializer start = begin_span(e->io);
        ak_tracker_serialize(&kept->tracker, e->io);
        end_span(e->io, start);
        ak_serialize_double(e->io, &kept->weight);
    } else {
        luaL_getmetafield(L, -1, "__name"); /* Such as "shot". Each of aimkit's types has one. */
        leave_out(e, "a ", lua_tostring(L, -1));
        lua_pop(L, 1);
    }
}

/* Writes a table or a userdata; or its number, if it has been written before. */
static void encode_object(encoder *e, int type) {
    lua_State *L = e->lua;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_pushvalue(L, -1);
    lua_rawget(L, e->ids);
    uint32_t id = (uint32_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (id == 0) {
        (type == LUA_TTABLE ? encode_table : encode_userdata)(e);
        return;
    }
    write_tag(e, 'r');
    ak_serialize_u32(e->io, &id, UINT32_MAX);
}

static void encode_value(encoder *e) {
    lua_State *L = e->lua;
    int type = lua_type(L, -1);
    if (type == LUA_TBOOLEAN) {
        encode_boolean(e, lua_toboolean(L, -1));
    } else if (lua_isinteger(L, -1)) {
        encode_integer(e, lua_tointeger(L, -1));
    } else if (type == LUA_TNUMBER) {
        encode_float(e, lua_tonumber(L, -1));
    } else if (type == LUA_TSTRING) {
        write_tag(e, 's');
        write_span_of_string(e);
    } else if (type == LUA_TTABLE || type == LUA_TUSERDATA) {
        encode_object(e, type);
    } else {
        leave_out(e, "a ", lua_typename(L, type));
    }
    lua_pop(L, 1);
}

/* As encode_value for a table, but always in full, as a copy that no other value shares. */
static void encode_copy(encoder *e) {
    e->count++;
    write_tag(e, '{');
    encode_entries(e);
    lua_pop(e->lua, 1);
}

/* ---- Saving ---- */

/* As encode_value. A `self` that is not bound has no metatable, but is never taken for a class. */
static void encode_self(encoder *e) {
    lua_pushvalue(e->lua, -1);
    bool is_new = lua_rawget(e->lua, e->ids) == LUA_TNIL;
    lua_pop(e->lua, 1);
    if (!is_new) {
        encode_value(e);
        return;
    }
    begin_numbered(e, -1, '{');
    encode_entries(e);
    lua_pop(e->lua, 1);
}

/* Writes the child on top of the stack, and pops it. */
static void write_child(encoder *e) {
    enum { INIT_DUE = 1, RELOADED_DUE = 2 }; /* As in lua/self_state.lua. */
    lua_State *L = e->lua;
    lua_getfield(L, -1, "key");
    encode_value(e);
    lua_getfield(L, -1, "self");
    encode_self(e);
    /* Previews affect which children share a table of overrides, so a save must not show it. */
    lua_getfield(L, -1, "overrides");
    encode_copy(e);
    lua_getfield(L, -1, "due");
    encode_boolean(e, !(lua_tointeger(L, -1) & INIT_DUE));
    encode_boolean(e, lua_tointeger(L, -1) & RELOADED_DUE);
    lua_pop(L, 2);
}

/* The top of the stack is a shooter's list of children, or nil if it has none. */
static void write_children(encoder *e) {
    lua_Integer count = (lua_Integer)lua_rawlen(e->lua, -1);
    encode_integer(e, count);
    for (lua_Integer n = 1; n <= count; n++) {
        lua_rawgeti(e->lua, -1, n);
        write_child(e);
    }
}

static void write_suspension(encoder *e, const ak_version *version) {
    lua_pushliteral(e->lua, "suspended");
    encode_value(e);
    encode_integer(e, version->suspended);
    encode_integer(e, (lua_Integer)version->hash);
}

typedef struct save_request {
    ak_serializer *io;
    uint32_t slots;
} save_request;

enum { SAVED_SELF_OF = 2, SAVED_CHILDREN_OF, SAVED_HAS_RUN_INIT, SAVED_IDS, SAVED_NAMER };

static void write_shooter(encoder *e, lua_Integer slot) {
    lua_State *L = e->lua;
    int top = lua_gettop(L);
    if (lua_rawgeti(L, SAVED_SELF_OF, slot) != LUA_TNIL) {
        encode_integer(e, slot);
        encode_self(e);
        encode_boolean(e, lua_rawgeti(L, SAVED_HAS_RUN_INIT, slot) != LUA_TNIL);
        lua_rawgeti(L, SAVED_CHILDREN_OF, slot);
        write_children(e);
    }
    lua_settop(L, top);
}

/* Shooters go in order of slot. A script that has few of the world's shooters sorts its own, or
 * saving many scripts would take as long as their number times the number of shooters. */
static void write_shooters(encoder *e, uint32_t slots) {
    enum { SPARSE = 32 }; /* Trying this many slots costs about as much as sorting one. */
    lua_State *L = e->lua;
    if (ak_script_of(L)->shooters >= slots / SPARSE) {
        for (uint32_t slot = 1; slot <= slots; slot++) write_shooter(e, slot);
        return;
    }
    lua_pushcfunction(L, ak_lua_sorted_keys);
    lua_pushvalue(L, SAVED_SELF_OF);
    lua_call(L, 1, 1);
    for (lua_Integer n = 1; lua_rawgeti(L, -1, n) != LUA_TNIL; n++, lua_pop(L, 1))
        write_shooter(e, lua_tointeger(L, -1));
}

static int write_self_tables(lua_State *L) {
    const save_request *request = lua_touserdata(L, 1);
    const ak_script *script = ak_script_of(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script->tables.self_of);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script->tables.children_of);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script->tables.has_run_init);
    lua_createtable(L, 0, (int)script->shooters);
    lua_pushnil(L);
    encoder e = {L, request->io, .ids = SAVED_IDS, .namer = SAVED_NAMER};
    ak_serializer start = begin_span(request->io);
    if (script->version.suspended) write_suspension(&e, &script->version);
    write_shooters(&e, request->slots);
    end_span(request->io, start);
    return 0;
}

bool ak_script_save(ak_script *script, uint32_t slots, ak_serializer *io) {
    save_request request = {io, slots};
    return ak_protected_run(script, write_self_tables, &request, 0, false) == AIM_OK;
}

/* ---- Restoring ---- */

/* The places in the list that saved_state.read returns. */
enum {
    RESTORED_SELF_OF = 1,
    RESTORED_CHILDREN_OF,
    RESTORED_HAS_RUN_INIT,
    RESTORED_BROKEN_BUDGET,
    RESTORED_HASH,
    RESTORED_IS_INCOMPLETE
};

static int read_self_tables(lua_State *L) {
    const ak_file *saved = lua_touserdata(L, 1);
    ak_push_lua_function(L, "saved_state", "read");
    lua_pushlstring(L, saved->text, saved->size);
    lua_call(L, 1, 1);
    return 1;
}

aim_status ak_script_stage(ak_script *script, const char *bytes, size_t size) {
    ak_file saved = {AK_READ, bytes, size};
    aim_status status = ak_protected_run(script, read_self_tables, &saved, 1, false);
    if (status == AIM_OK) lua_replace(script->lua, AK_STACK_RESTORED);
    return status == AIM_SCRIPT_ERROR ? AIM_BAD_SAVE : status;
}

static lua_Integer restored_integer(lua_State *L, int place) {
    lua_rawgeti(L, AK_STACK_RESTORED, place);
    lua_Integer value = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return value;
}

/* The registry has this reference already, so setting it cannot allocate or fail. */
static void adopt_table(lua_State *L, int place, int reference) {
    lua_rawgeti(L, AK_STACK_RESTORED, place);
    lua_rawseti(L, LUA_REGISTRYINDEX, reference);
}

/* A script that was suspended when it was saved stays so, unless its files have changed since. */
static void restore_suspension(ak_script *script) {
    ak_version *version = &script->version;
    lua_Integer broken = restored_integer(script->lua, RESTORED_BROKEN_BUDGET);
    bool same_files = restored_integer(script->lua, RESTORED_HASH) == (lua_Integer)version->hash;
    version->suspended = AK_WITHIN_BUDGET;
    if (broken == AK_WITHIN_BUDGET || !same_files) return;
    version->suspended = broken == AK_OVER_MEMORY ? AK_OVER_MEMORY : AK_OVER_INSTRUCTIONS;
    if (script->log.standing.text[0]) return;
    ak_set_fault(
        script, (ak_place){script->sources.path, version->aim_line},
        "it broke a budget before the game was saved; suspended until the next reload or level");
    script->log.standing = script->log.fault;
    ak_log_fault(script);
}

void ak_script_adopt_staged(ak_script *script) {
    lua_State *L = script->lua;
    if (!lua_istable(L, AK_STACK_RESTORED)) return;
    adopt_table(L, RESTORED_SELF_OF, script->tables.self_of);
    adopt_table(L, RESTORED_CHILDREN_OF, script->tables.children_of);
    adopt_table(L, RESTORED_HAS_RUN_INIT, script->tables.has_run_init);
    lua_rawgeti(L, AK_STACK_RESTORED, RESTORED_SELF_OF);
    lua_replace(L, AK_STACK_SELF_OF);
    restore_suspension(script);
}

bool ak_script_staged_lacks(const ak_script *script, const ak_self *self) {
    lua_State *L = script->lua;
    lua_rawgeti(L, AK_STACK_RESTORED, RESTORED_IS_INCOMPLETE);
    bool lacks = lua_rawgeti(L, -1, self->slot) != LUA_TNIL;
    lua_pop(L, 2);
    return lacks;
}

void ak_script_drop_staged(ak_script *script) {
    lua_pushnil(script->lua);
    lua_replace(script->lua, AK_STACK_RESTORED);
}
