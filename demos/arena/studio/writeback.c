/* Finds a param's default in the source, replaces it, and has the library confirm the result. */
#include "writeback.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "playtest/scene/bom.h"
#include "tokens.h"

/* If `name =` or `["name"] =` starts here, the token after it; otherwise one of kind TOKEN_END. */
static Token after_key(Token token, const char *name) {
    Token next = token_next(token);
    if (token_is(token, "[") && token_quotes(next, name))
        next = token_next(token_next(next));
    else if (!token_is(token, name))
        return (Token){TOKEN_END, token.end, token.end};
    return token_is(next, "=") ? token_next(next) : (Token){TOKEN_END, token.end, token.end};
}

static bool ends_field(Token token) {
    return token_is(token, ",") || token_is(token, ";") || token_is(token, "}");
}

/* The number that starts here, sign and all, if it is a whole field of a table. */
static Token lone_number(Token token) {
    Token digits = token_is(token, "-") ? token_next(token) : token;
    bool alone = digits.kind == TOKEN_NUMBER && ends_field(token_next(digits));
    return (Token){alone ? TOKEN_NUMBER : TOKEN_END, token.start, digits.end};
}

/* The default in `1` or in `{ 1, min = 0 }`, wherever in that table it stands. */
static Token default_in(Token value) {
    if (!token_is(value, "{")) return lone_number(value);
    Token token = value;
    for (; token.kind != TOKEN_END && !token_is(token, "}"); token = token_next(token)) {
        Token number = lone_number(token_next(token));
        if ((token_is(token, "{") || ends_field(token)) && number.kind == TOKEN_NUMBER)
            return number;
    }
    return (Token){TOKEN_END, token.end, token.end};
}

/* The script's params as the library reads them. False if it does not load. */
static bool read_defaults(const char *path, Bytes source, Values *defaults) {
    aim_world_def def = aim_default_world_def();
    aim_world *world = aim_world_create(&def);
    aim_behaviour behaviour = aim_behaviour_load_source(world, path, source.data, source.size);
    aim_param params[MAX_PARAMS];
    int count = aim_behaviour_params(world, behaviour, params, MAX_PARAMS);
    defaults->count = 0;
    for (int i = 0; i < count && i < MAX_PARAMS; i++)
        values_set(defaults, params[i].name, params[i].value);
    bool loads = world && !aim_behaviour_error(world, behaviour);
    aim_world_destroy(world);
    return loads;
}

static bool has_defaults(const char *path, Bytes source, const Values *wanted) {
    Values found;
    if (!read_defaults(path, source, &found) || found.count != wanted->count) return false;
    for (int i = 0; i < found.count; i++) {
        const Value *value = values_find(wanted, found.at[i].name);
        if (!value || value->number != found.at[i].number) return false;
    }
    return true;
}

static Bytes splice(Bytes source, Token old, double number) {
    char digits[32];
    print_to(digits, sizeof digits, "%.15g", number);
    if (strtod(digits, NULL) != number) print_to(digits, sizeof digits, "%.17g", number);

    size_t head = (size_t)(old.start - source.data), length = strlen(digits);
    size_t tail = source.size - (size_t)(old.end - source.data);
    Bytes edited = {calloc(head + length + tail + 1, 1), head + length + tail};
    if (!edited.data) return (Bytes){0};
    memcpy(edited.data, source.data, head);
    memcpy(edited.data + head, digits, length + 1);
    memcpy(edited.data + head + length, old.end, tail);
    return edited;
}

static Token first_token(Bytes source) {
    const char *text = source.data + bytes_bom(source);
    return token_at(*text == '#' ? text + strcspn(text, "\n") : text);
}

/* The same `name = 1` may stand in several tables, so each is tried until the library reports
 * that this param, and no other, has changed. */
static Bytes edit_one(const char *path, Bytes source, const Value *value, const Values *wanted) {
    for (Token token = first_token(source); token.kind != TOKEN_END; token = token_next(token)) {
        Token number = default_in(after_key(token, value->name));
        if (number.kind != TOKEN_NUMBER) continue;
        Bytes edited = splice(source, number, value->number);
        if (edited.data && has_defaults(path, edited, wanted)) return edited;
        bytes_free(&edited);
    }
    return (Bytes){0};
}

bool write_back(const char *path, Bytes loaded, const Values *values, Message *why) {
    Values wanted;
    if (!loaded.data || !read_defaults(path, loaded, &wanted))
        return fail(why, "%s does not load; mend it first", path_name(path));

    Bytes edited = {0};
    for (int i = 0; i < values->count; i++) {
        const Value *value = &values->at[i], *old = values_find(&wanted, value->name);
        if (old && old->number == value->number) continue;
        values_set(&wanted, value->name, value->number);
        Bytes next = edit_one(path, edited.data ? edited : loaded, value, &wanted);
        bytes_free(&edited);
        if (!next.data)
            return fail(why, "%s has no plain number for %s; type %g in yourself", path_name(path),
                        value->name, value->number);
        edited = next;
    }
    bool ok = !edited.data || file_replace(path, loaded, edited, why);
    bytes_free(&edited);
    return ok;
}
