/* Writes every `self` of a script into a saved game, and restores them. lua/saved_state.lua
 * describes the format, and reads it. */
#include <string.h>

#include "script/bind/bindings.h"
#include "script/budgets.h"
#include "script/script_internal.h"

/* ---- Writing plain data ---- */

enum { DEEPEST_SAVED = 200 }; /* Tables within tables. */

typedef struct encoder {
    lua_State *lua;
    ak_serializer *io;
    int ids;        /* The stack index of a table that maps each written object to its number. */
    uint32_t count; /* How many tables, vecs and trackers have been written. */

    /* The stack indexes of the keys that lead from `self` to the value in hand, for a message. */
    int depth, keys[DEEPEST_SAVED];
} encoder;

/* Writes the value on top of the stack, and pops it. A table that two values share is written once.
 * Raises an error for what is not plain data. */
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

static void encode_string(encoder *e) {
    size_t size = 0;
    const char *bytes = lua_tolstring(e->lua, -1, &size);
    write_tag(e, 's');
    ak_serialize_span(e->io, &bytes, &size);
}

/* Raises an error that names the value in hand, as in "self.on.hit is a function". */
static void refuse_to_encode(const encoder *e, const char *article, const char *what) {
    lua_State *L = e->lua;
    lua_pushliteral(L, "self");
    for (int i = 0; i < e->depth; i++) {
        bool named = lua_type(L, e->keys[i]) == LUA_TSTRING;
        int path = lua_gettop(L);
        lua_pushfstring(L, named ? "%s.%s" : "%s[%s]", lua_tostring(L, path),
                        ak_push_text(L, e->keys[i]));
        lua_replace(L, path);
        lua_settop(L, path);
    }
    lua_pushfstring(L, "%s is %s%s; only plain data can be saved", lua_tostring(L, -1), article,
                    what);
    lua_error(L);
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
    if (e->depth == DEEPEST_SAVED) {
        e->depth = 1; /* The message names only the outermost field. */
        refuse_to_encode(e, "", "nested too deeply");
    }
    write_tag(e, '{');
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

/* For a value of one of aimkit's own types on top of the stack, returns the type's name, such as
 * "self" or "shot". For any other value, returns "". */
static const char *aimkit_type_name(lua_State *L) {
    int type = luaL_getmetafield(L, -1, "__metatable");
    const char *name = type == LUA_TSTRING ? lua_tostring(L, -1) : "";
    if (type != LUA_TNIL) lua_pop(L, 1);
    return name;
}

static void encode_table(encoder *e) {
    if (lua_getmetatable(e->lua, -1)) {
        lua_pop(e->lua, 1);
        const char *name = aimkit_type_name(e->lua);
        if (strcmp(name, "self") != 0 && strcmp(name, "outcome") != 0)
            refuse_to_encode(e, "a ", "table with a metatable");
    }
    encode_entries(e);
}

static void encode_userdata(encoder *e) {
    aim_vec3 *vec = luaL_testudata(e->lua, -1, AK_VEC_TYPE);
    aim_tracker *tracker = vec ? NULL : luaL_testudata(e->lua, -1, AK_TRACKER_TYPE);
    if (vec) {
        write_tag(e, 'v');
        ak_serialize_vec(e->io, vec);
    } else if (tracker) {
        write_tag(e, 'K');
        ak_serializer start = begin_span(e->io);
        ak_tracker_serialize(tracker, e->io);
        end_span(e->io, start);
    } else {
        refuse_to_encode(e, "a ", aimkit_type_name(e->lua));
    }
}

/* Writes a table or a userdata; or its number, if it has been written before. */
static void encode_object(encoder *e, int type) {
    lua_State *L = e->lua;
    lua_pushvalue(L, -1);
    lua_rawget(L, e->ids);
    uint32_t id = (uint32_t)lua_tointeger(L, -1);
    if (id != 0) {
        lua_pop(L, 1);
        write_tag(e, 'r');
        ak_serialize_u32(e->io, &id, UINT32_MAX);
        return;
    }
    lua_copy(L, -2, -1);
    lua_pushinteger(L, ++e->count);
    lua_rawset(L, e->ids);
    (type == LUA_TTABLE ? encode_table : encode_userdata)(e);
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
        encode_string(e);
    } else if (type == LUA_TTABLE || type == LUA_TUSERDATA) {
        encode_object(e, type);
    } else {
        refuse_to_encode(e, "a ", lua_typename(L, type));
    }
    lua_pop(L, 1);
}

/* As encode_value for a table, but always in full, as a copy that no other value shares. */
static void encode_copy(encoder *e) {
    e->count++;
    encode_entries(e);
    lua_pop(e->lua, 1);
}

/* ---- Saving ---- */

/* Writes the child on top of the stack, and pops it. */
static void write_child(encoder *e) {
    enum { INIT_DUE = 1, RELOADED_DUE = 2 }; /* As in lua/self_state.lua. */
    lua_State *L = e->lua;
    lua_getfield(L, -1, "key");
    encode_value(e);
    lua_getfield(L, -1, "self");
    encode_value(e);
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

static int write_self_tables(lua_State *L) {
    enum { SELF_OF = 2, CHILDREN_OF, HAS_RUN_INIT, IDS };
    const save_request *request = lua_touserdata(L, 1);
    const ak_script *script = ak_script_of(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script->tables.self_of);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script->tables.children_of);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script->tables.has_run_init);
    lua_createtable(L, 0, (int)script->shooters);
    encoder e = {L, request->io, .ids = IDS};
    ak_serializer start = begin_span(request->io);
    if (script->version.suspended) write_suspension(&e, &script->version);
    for (uint32_t slot = 1; slot <= request->slots; slot++, lua_settop(L, IDS)) {
        if (lua_rawgeti(L, SELF_OF, slot) == LUA_TNIL) continue;
        encode_integer(&e, slot);
        encode_value(&e);
        encode_boolean(&e, lua_rawgeti(L, HAS_RUN_INIT, slot) != LUA_TNIL);
        lua_rawgeti(L, CHILDREN_OF, slot);
        write_children(&e);
    }
    end_span(request->io, start);
    return 0;
}

aim_status ak_script_save(ak_script *script, uint32_t slots, ak_serializer *io, const char **why) {
    save_request request = {io, slots};
    aim_status status = ak_protected_run(script, write_self_tables, &request, 0, false);
    *why = ak_message_fields(&script->log.fault).what;
    return status == AIM_SCRIPT_ERROR ? AIM_BAD_SAVE : status;
}

/* ---- Restoring ---- */

/* The places in the list that saved_state.read returns. */
enum {
    RESTORED_SELF_OF = 1,
    RESTORED_CHILDREN_OF,
    RESTORED_HAS_RUN_INIT,
    RESTORED_BROKEN_BUDGET,
    RESTORED_HASH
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
    ak_set_fault(script, (ak_place){script->sources.path, version->aim_line},
                 "it broke a budget before the game was saved; suspended until the next reload");
    script->log.standing = script->log.fault;
    ak_log_fault(script);
}

void ak_script_adopt_staged(ak_script *script, bool adopt) {
    lua_State *L = script->lua;
    if (adopt && lua_istable(L, AK_STACK_RESTORED)) {
        adopt_table(L, RESTORED_SELF_OF, script->tables.self_of);
        adopt_table(L, RESTORED_CHILDREN_OF, script->tables.children_of);
        adopt_table(L, RESTORED_HAS_RUN_INIT, script->tables.has_run_init);
        lua_rawgeti(L, AK_STACK_RESTORED, RESTORED_SELF_OF);
        lua_replace(L, AK_STACK_SELF_OF);
        restore_suspension(script);
    }
    lua_pushnil(L);
    lua_replace(L, AK_STACK_RESTORED);
}
