/* Finds a param's value in the source, replaces it, and has the library confirm the result. */
#include "writeback.h"

#include <stdlib.h>
#include <string.h>

#include "plain_lua.h"
#include "tokens.h"

static bool ends_field(Token token) {
    return token_is(token, ",") || token_is(token, ";") || token_is(token, "}");
}

/* The number (sign and all), string or boolean that starts here, if it is a whole field. */
static Token lone_literal(Token token) {
    Token last = token_is(token, "-") ? token_next(token) : token;
    bool literal = last.kind == TOKEN_NUMBER || last.kind == TOKEN_STRING ||
                   token_is(last, "true") || token_is(last, "false");
    return (Token){literal && ends_field(token_next(last)) ? last.kind : TOKEN_END, token.start,
                   last.end};
}

/* The default in `1` or in `{ 1, min = 0 }`, wherever in that table it stands. */
static Token default_in(Token value) {
    if (!token_is(value, "{")) return lone_literal(value);
    int depth = 0;
    for (Token token = value; token.kind != TOKEN_END; token = token_next(token)) {
        depth += token_is(token, "{") - token_is(token, "}");
        if (depth == 0) break;
        Token literal = lone_literal(token_next(token));
        if (depth == 1 && (token_is(token, "{") || ends_field(token)) && literal.kind != TOKEN_END)
            return literal;
    }
    return (Token){TOKEN_END, value.end, value.end};
}

/* One value to be changed in one version of the source. */
typedef struct Edit {
    const char *path, *preset;
    Bytes source;
    const Value *value;
} Edit;

typedef struct Loaded {
    aim_world *world;
    aim_behaviour behaviour;
    bool works;
} Loaded;

static Loaded load(const char *path, Bytes source) {
    aim_world_def def = aim_default_world_def();
    Loaded script = {.world = aim_world_create(&def)};
    script.behaviour = aim_behaviour_load_source(script.world, path, source.data, source.size);
    script.works = script.world && !aim_behaviour_error(script.world, script.behaviour);
    return script;
}

static Values values_under(Loaded script, const char *preset) {
    aim_any_param params[MAX_PARAMS];
    Values values = {0};
    aim_world_set_preset(script.world, preset);
    int count = aim_behaviour_all_params(script.world, script.behaviour, params, MAX_PARAMS);
    for (int i = 0; i < count && i < MAX_PARAMS; i++)
        values_set(&values, params[i].name, param_datum(&params[i]));
    return values;
}

/* Under this preset, nothing differs but `change`, if there is one. */
static bool differs_by(Loaded old, Loaded edited, const char *preset, const Value *change) {
    Values wanted = values_under(old, preset), found = values_under(edited, preset);
    if (change) values_set(&wanted, change->name, change->datum);
    for (int i = 0; i < found.count; i++) {
        const Value *value = values_find(&wanted, found.at[i].name);
        if (!value || !datum_same(value->datum, found.at[i].datum)) return false;
    }
    return found.count == wanted.count;
}

/* A new default shows through the presets, but a preset's value must show nowhere else. */
static bool has_only_the_change(const Edit *edit, Bytes source) {
    Loaded old = load(edit->path, edit->source), edited = load(edit->path, source);
    bool right = edited.works && differs_by(old, edited, edit->preset, edit->value);
    if (right && *edit->preset) {
        const char *names[MAX_PRESETS];
        int count = aim_behaviour_presets(old.world, old.behaviour, names, MAX_PRESETS);
        right = differs_by(old, edited, "", NULL);
        for (int i = 0; right && i < count && i < MAX_PRESETS; i++)
            right = strcmp(names[i], edit->preset) == 0 || differs_by(old, edited, names[i], NULL);
    }
    aim_world_destroy(old.world);
    aim_world_destroy(edited.world);
    return right;
}

/* The source with `text` in place of `old`, if that makes the change and no other; else empty. */
static Bytes try_splice(const Edit *edit, Token old, const char *text) {
    Bytes source = edit->source;
    size_t head = (size_t)(old.start - source.data), length = strlen(text);
    size_t tail = source.size - (size_t)(old.end - source.data);
    Bytes edited = {calloc(head + length + tail + 1, 1), head + length + tail};
    if (!edited.data) return (Bytes){0};
    memcpy(edited.data, source.data, head);
    memcpy(edited.data + head, text, length + 1);
    memcpy(edited.data + head + length, old.end, tail);
    if (has_only_the_change(edit, edited)) return edited;
    bytes_free(&edited);
    return (Bytes){0};
}

static Path quoted(const char *string, char quote) {
    Path text = path_of("%c", quote);
    for (const char *c = string; *c; c++)
        text = path_of("%s%s", text.text, plain_lua_character(*c, quote).text);
    return path_of("%s%c", text.text, quote);
}

static Path literal_of(Datum datum, char quote) {
    if (datum.kind == AIM_STRING) return quoted(datum.string, quote);
    if (datum.kind == AIM_BOOLEAN) return path_of("%s", datum_text(datum).text);
    return path_of("%s", plain_lua_number(datum.number).text);
}

static Bytes replace_value(const Edit *edit, Token key) {
    Token old = default_in(token_after_key(key, edit->value->name));
    if (old.kind == TOKEN_END) return (Bytes){0};
    return try_splice(edit, old,
                      literal_of(edit->value->datum, *old.start == '\'' ? '\'' : '"').text);
}

/* What goes between a new first field and the old one: a space, or the line break before that. */
static Path gap_before(Token brace, Token first) {
    const char *start = first.start;
    while (start > brace.end && (start[-1] == ' ' || start[-1] == '\t')) start--;
    if (start[-1] != '\n') return path_of(" ");
    start -= start[-2] == '\r' ? 2 : 1;
    return path_of("%.*s", (int)(first.start - start), start);
}

static Bytes add_to_preset(const Edit *edit, Token key) {
    Token brace = token_after_key(key, edit->preset), first = token_next(brace);
    if (!*edit->preset || !token_is(brace, "{")) return (Bytes){0};
    const char *name = edit->value->name;
    const Path keys[] = {path_of("%s", name), path_of("[%s]", quoted(name, '"').text)};
    Path literal = literal_of(edit->value->datum, '"');
    bool empty = token_is(first, "}");
    const char *at = empty ? brace.end : first.start;
    Bytes edited = {0};
    for (int i = 0; i < COUNT(keys) && !edited.data; i++) {
        Path field = path_of("%s = %s", keys[i].text, literal.text);
        field = empty ? path_of(" %s%s", field.text, first.start == brace.end ? " " : "")
                      : path_of("%s,%s", field.text, gap_before(brace, first).text);
        edited = try_splice(edit, (Token){TOKEN_MARK, at, at}, field.text);
    }
    return edited;
}

/* The same `name = 1` may stand in several tables, so each place is tried until the library reports
 * that this param, and no other, has changed. */
static Bytes try_each_place(const Edit *edit, Bytes (*change)(const Edit *, Token)) {
    Token token = token_first(edit->source);
    Bytes edited = {0};
    for (; token.kind != TOKEN_END && !edited.data; token = token_next(token))
        edited = change(edit, token);
    return edited;
}

static bool cannot_write(const Edit *edit, Message *why) {
    const char *const kinds[] = {
        [AIM_NUMBER] = "number", [AIM_BOOLEAN] = "boolean", [AIM_STRING] = "string"};
    const Value *value = edit->value;
    return fail(why, "%s has no plain %s for %s%s%s; type %s in yourself", path_name(edit->path),
                kinds[value->datum.kind], value->name, *edit->preset ? " in the preset " : "",
                edit->preset, datum_text(value->datum).text);
}

bool write_back(const char *path, Bytes loaded, const char *preset, const Values *values,
                Message *why) {
    Loaded script = loaded.data ? load(path, loaded) : (Loaded){0};
    Values standing = script.works ? values_under(script, preset) : (Values){0};
    aim_world_destroy(script.world);
    if (!script.works) return fail(why, "%s does not load; mend it first", path_name(path));

    Bytes edited = {0};
    for (const Value *value = values->at; value < values->at + values->count; value++) {
        const Value *old = values_find(&standing, value->name);
        if (old && datum_same(old->datum, value->datum)) continue;
        Edit edit = {path, preset, edited.data ? edited : loaded, value};
        Bytes next = try_each_place(&edit, replace_value);
        if (!next.data) next = try_each_place(&edit, add_to_preset);
        if (!next.data) cannot_write(&edit, why);
        bytes_free(&edited);
        if (!next.data) return false;
        edited = next;
    }
    bool ok = !edited.data || file_replace(path, loaded, edited, why);
    bytes_free(&edited);
    return ok;
}
