/* Writes a table as a person would, and tells such a file from one with loops or comments. */
#include "plain_lua.h"

#include <ctype.h>
#include <lauxlib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "playtest/bom.h"
#include "playtest/numbers.h"
#include "playtest/scene/path_list.h"
#include "tokens.h"

enum { DEEPEST = 12, MOST_KEYS = 128 };

static bool is_literal_part(Token token) {
    Token next = token_next(token);
    if (token.kind == TOKEN_NAME)
        return token_is(next, "=") || token_is(token, "true") || token_is(token, "false");
    if (token_is(token, "-")) return next.kind == TOKEN_NUMBER;
    if (token.kind == TOKEN_NUMBER) return !token_is(next, "-");
    return token.kind == TOKEN_STRING || strchr("{}[]=,;", *token.start);
}

bool plain_lua_is(Bytes source, const char *heading) {
    const char *text = source.data + bytes_bom(source);
    if (strncmp(text, heading, strlen(heading)) == 0) text += strlen(heading);
    for (Token token = token_at(text);; token = token_next(token)) {
        if (text + strspn(text, " \t\r\n") != token.start) return false; /* A comment. */
        if (token.kind == TOKEN_END) return true;
        if (!token_is(token, "return") && !is_literal_part(token)) return false;
        text = token.end;
    }
}

typedef struct Writer {
    lua_State *lua;
    Bytes *out;
} Writer;

static void append(Writer *writer, const char *text) {
    Bytes *out = writer->out;
    size_t length = strlen(text);
    if (!out->data) out->data = malloc(FILE_LIMIT + 1);
    if (!out->data || out->size + length > FILE_LIMIT) {
        luaL_error(writer->lua, "it is too large");
        return;
    }
    memcpy(out->data + out->size, text, length + 1);
    out->size += length;
}

Literal plain_lua_number(double number) {
    Literal out;
    if (isfinite(number))
        print_to(out.text, sizeof out.text, "%.*g", round_to_digits(number, 15) == number ? 15 : 17,
                 number + 0.0);
    else
        print_to(out.text, sizeof out.text, "%s", number > 0 ? "1e999" : "-1e999");
    return out;
}

Literal plain_lua_character(char c, char quote) {
    Literal out;
    if ((unsigned char)c < ' ')
        print_to(out.text, sizeof out.text, "\\%03d", c);
    else
        print_to(out.text, sizeof out.text, "%s%c", c == quote || c == '\\' ? "\\" : "", c);
    return out;
}

static void write_string(Writer *writer, const char *string) {
    append(writer, "\"");
    for (; *string; string++) append(writer, plain_lua_character(*string, '"').text);
    append(writer, "\"");
}

static bool is_name(const char *key) {
    static const char reserved[] = " and break do else elseif end false for function goto if in "
                                   "local nil not or repeat return then true until while ";
    for (const char *c = key; *c; c++)
        if (!(isalpha((unsigned char)*c) || *c == '_' || (c > key && isdigit((unsigned char)*c))))
            return false;
    return *key && !strstr(reserved, path_of(" %s ", key).text);
}

/* Short things first, and the long lists last. */
static int rank(const char *key) {
    static const char *const first[] = {"version",   "about",  "at",  "size",
                                        "behaviour", "weapon", "like"};
    const int count = sizeof first / sizeof *first;
    for (int i = 0; i < count; i++)
        if (strcmp(key, first[i]) == 0) return i - count;
    return strcmp(key, "turrets") == 0 || strcmp(key, "waves") == 0 || strcmp(key, "walls") == 0;
}

static int compare_keys(const void *a, const void *b) {
    const char *left = *(const char *const *)a, *right = *(const char *const *)b;
    return rank(left) != rank(right) ? rank(left) - rank(right) : strcmp(left, right);
}

static int list_keys(lua_State *lua, const char *keys[MOST_KEYS]) {
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING) continue;
        if (count == MOST_KEYS) luaL_error(lua, "a table has too many keys");
        keys[count++] = lua_tostring(lua, -2);
    }
    qsort((void *)keys, (size_t)count, sizeof *keys, compare_keys);
    return count;
}

/* A list of things, such as turrets, as against a list of numbers or of places. */
static bool lists_records(lua_State *lua) {
    bool records = lua_rawgeti(lua, -1, 1) == LUA_TTABLE && lua_rawlen(lua, -1) == 0;
    lua_pop(lua, 1);
    return records;
}

static void write_value(Writer *writer, int depth, int indent);

static void write_key(Writer *writer, const char *key) {
    append(writer, is_name(key) ? key : "[");
    if (!is_name(key)) write_string(writer, key);
    append(writer, is_name(key) ? " = " : "] = ");
}

static void write_table(Writer *writer, int depth, int indent) {
    lua_State *lua = writer->lua;
    const char *keys[MOST_KEYS];
    if (depth == DEEPEST || !lua_checkstack(lua, 4)) luaL_error(lua, "its tables go too deep");
    int length = (int)lua_rawlen(lua, -1), count = length + list_keys(lua, keys);
    bool tall = depth == 0 || lists_records(lua);
    append(writer, "{");
    for (int i = 0; i < count; i++) {
        append(writer, tall ? path_of("\n%*s", indent + 2, "").text : " ");
        if (i < length) {
            lua_rawgeti(lua, -1, i + 1);
        } else {
            write_key(writer, keys[i - length]);
            lua_getfield(lua, -1, keys[i - length]);
        }
        write_value(writer, depth + 1, tall ? indent + 2 : indent);
        lua_pop(lua, 1);
        append(writer, tall || i + 1 < count ? "," : " ");
    }
    append(writer, tall && count > 0 ? path_of("\n%*s}", indent, "").text : "}");
}

static void write_value(Writer *writer, int depth, int indent) {
    lua_State *lua = writer->lua;
    switch (lua_type(lua, -1)) {
    case LUA_TNUMBER:
        append(writer, plain_lua_number(lua_tonumber(lua, -1)).text);
        break;
    case LUA_TSTRING:
        write_string(writer, lua_tostring(lua, -1));
        break;
    case LUA_TBOOLEAN:
        append(writer, lua_toboolean(lua, -1) ? "true" : "false");
        break;
    case LUA_TTABLE:
        write_table(writer, depth, indent);
        break;
    default:
        luaL_error(lua, "it holds a %s", luaL_typename(lua, -1));
    }
}

void plain_lua_write(lua_State *lua, const char *heading, Bytes *out) {
    Writer writer = {lua, out};
    append(&writer, heading);
    append(&writer, "\nreturn ");
    write_value(&writer, 0, 0);
    append(&writer, "\n");
}
