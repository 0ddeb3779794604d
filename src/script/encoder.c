/* Writes a script's plain data into a saved game. */
#include "script/encoder.h"

#include <lauxlib.h>
#include <string.h>

#include "script/bind/tracker.h"
#include "script/bind/vector.h"
#include "script/sandbox/order.h"
#include "script/sandbox/text.h"

ak_serializer ak_begin_span(ak_serializer *io) {
    ak_serializer start = *io;
    uint32_t size = 0;
    ak_serialize_u32(io, &size, UINT32_MAX);
    return start;
}

void ak_end_span(const ak_serializer *io, ak_serializer start) {
    uint32_t size = (uint32_t)(io->at - start.at - sizeof size);
    ak_serialize_u32(&start, &size, UINT32_MAX);
}

static void write_tag(ak_encoder *e, char tag) {
    ak_serialize_bytes(e->io, &tag, 1);
}

void ak_encode_integer(ak_encoder *e, lua_Integer value) {
    uint64_t bits = (uint64_t)value;
    write_tag(e, 'i');
    ak_serialize_u64(e->io, &bits);
}

void ak_encode_boolean(ak_encoder *e, bool value) {
    write_tag(e, value ? 't' : 'f');
}

static void encode_float(ak_encoder *e, double value) {
    uint64_t bits = 0x7ff8000000000000U; /* A NaN's own bits differ between processors. */
    if (!isnan(value)) memcpy(&bits, &value, sizeof bits);
    write_tag(e, 'n');
    ak_serialize_u64(e->io, &bits);
}

static void encode_string(ak_encoder *e) {
    size_t size = 0;
    const char *bytes = lua_tolstring(e->lua, -1, &size);
    write_tag(e, 's');
    ak_serialize_span(e->io, &bytes, &size);
}

static void refuse_to_encode(const ak_encoder *e, const char *article, const char *what) {
    lua_State *L = e->lua;
    lua_pushliteral(L, "self");
    for (int i = 0; i < e->depth; i++) {
        bool named = lua_type(L, e->trail[i]) == LUA_TSTRING;
        int path = lua_gettop(L);
        lua_pushfstring(L, named ? "%s.%s" : "%s[%s]", lua_tostring(L, path),
                        ak_push_text(L, e->trail[i]));
        lua_replace(L, path);
        lua_settop(L, path);
    }
    lua_pushfstring(L, "%s is %s%s; only plain data can be saved", lua_tostring(L, -1), article,
                    what);
    lua_error(L);
}

/* Pushes the keys of the table on top in the order of `pairs`, and returns their count. Most tables
 * have few, and these need no list. With more, it pushes a list of them and returns -1. */
static int push_keys_in_order(lua_State *L) {
    enum { FEW_KEYS = 12 };
    int table = lua_gettop(L), count = 0;
    for (lua_pushnil(L); lua_next(L, table); count++) {
        if (count == FEW_KEYS) {
            lua_settop(L, table);
            lua_pushcfunction(L, ak_ordered_keys);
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

/* Of the key on top, which it pops. */
static void encode_entry(ak_encoder *e, int table) {
    lua_State *L = e->lua;
    int key = lua_gettop(L);
    e->trail[e->depth++] = key;
    lua_pushvalue(L, key);
    ak_encode(e);
    lua_pushvalue(L, key);
    lua_rawget(L, table);
    ak_encode(e);
    e->depth--;
    lua_pop(L, 1);
}

static void encode_entries(ak_encoder *e) {
    lua_State *L = e->lua;
    int table = lua_gettop(L);
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    if (e->depth == AK_DEEPEST_SAVED) {
        e->depth = 1;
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

/* What getmetatable gives for one of our own types, or "". */
static const char *sealed_name(lua_State *L) {
    int type = luaL_getmetafield(L, -1, "__metatable");
    const char *name = type == LUA_TSTRING ? lua_tostring(L, -1) : "";
    if (type != LUA_TNIL) lua_pop(L, 1);
    return name;
}

static void encode_table(ak_encoder *e) {
    if (lua_getmetatable(e->lua, -1)) {
        lua_pop(e->lua, 1);
        const char *name = sealed_name(e->lua);
        if (strcmp(name, "self") != 0 && strcmp(name, "outcome") != 0)
            refuse_to_encode(e, "a ", "table with a metatable");
    }
    encode_entries(e);
}

static void encode_userdata(ak_encoder *e) {
    aim_vec3 *vec = luaL_testudata(e->lua, -1, AK_VEC_TYPE);
    aim_tracker *tracker = vec ? NULL : luaL_testudata(e->lua, -1, AK_TRACKER_TYPE);
    if (vec) {
        write_tag(e, 'v');
        ak_serialize_vec(e->io, vec);
    } else if (tracker) {
        write_tag(e, 'K');
        ak_serializer start = ak_begin_span(e->io);
        ak_tracker_serialize(tracker, e->io);
        ak_end_span(e->io, start);
    } else {
        refuse_to_encode(e, "a ", sealed_name(e->lua));
    }
}

static void encode_object(ak_encoder *e, int type) {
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

void ak_encode(ak_encoder *e) {
    lua_State *L = e->lua;
    int type = lua_type(L, -1);
    if (type == LUA_TBOOLEAN) {
        ak_encode_boolean(e, lua_toboolean(L, -1));
    } else if (lua_isinteger(L, -1)) {
        ak_encode_integer(e, lua_tointeger(L, -1));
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

void ak_encode_copy(ak_encoder *e) {
    e->count++;
    encode_entries(e);
    lua_pop(e->lua, 1);
}
