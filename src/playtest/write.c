/* Writes tuned values into a script. The same `gap = 1` may stand in several tables, and the text
 * alone cannot tell which is the param. So each place is edited in turn, in memory, until the
 * library loads the result and reports that this param, and nothing else, has changed. */
#include "playtest/write.h"

#include <stdlib.h>
#include <string.h>

#include "playtest/lua_source.h"

/* ---- Asking the library about a source ---- */

/* A script in a world of its own. Destroy the world when done. */
typedef struct loaded_script {
    aim_world *world;
    aim_behaviour behaviour;
    bool works;
} loaded_script;

static loaded_script load(const char *path, file_bytes source) {
    if (!source.data) return (loaded_script){0};
    aim_world_def def = aim_default_world_def();
    loaded_script script = {.world = aim_world_create(&def)};
    script.behaviour = aim_behaviour_load_source(script.world, path, source.data, source.size);
    script.works = script.world && !aim_behaviour_error(script.world, script.behaviour);
    return script;
}

static int list_presets(loaded_script script, const char *names[MAX_PRESETS]) {
    if (!script.works) return 0;
    int count = aim_behaviour_presets(script.world, script.behaviour, names, MAX_PRESETS);
    return count < MAX_PRESETS ? count : MAX_PRESETS;
}

static override_list values_under(loaded_script script, const char *preset) {
    aim_any_param params[MAX_PARAMS];
    override_list values = {0};
    aim_world_set_preset(script.world, preset);
    int count = aim_behaviour_all_params(script.world, script.behaviour, params, MAX_PARAMS);
    for (int i = 0; i < count && i < MAX_PARAMS; i++)
        overrides_set(&values, params[i].name, value_of_param(&params[i]));
    return values;
}

/* Whether the param's value comes from this preset or, for "", from its default. */
static bool comes_from(loaded_script script, const char *preset, const char *name) {
    aim_any_param params[MAX_PARAMS];
    aim_world_set_preset(script.world, preset);
    int count = aim_behaviour_all_params(script.world, script.behaviour, params, MAX_PARAMS);
    for (int i = 0; i < count && i < MAX_PARAMS; i++)
        if (strcmp(params[i].name, name) == 0)
            return params[i].source == (*preset ? AIM_FROM_PRESET : AIM_FROM_DEFAULT);
    return false;
}

/* Whether, under this preset, `change` is the only difference between the two scripts' params. With
 * a NULL change, whether there is no difference at all. */
static bool differs_only_by(loaded_script old, loaded_script edited, const char *preset,
                            const param_override *change) {
    override_list wanted = values_under(old, preset), found = values_under(edited, preset);
    if (change) overrides_set(&wanted, change->name, change->value);
    for (int i = 0; i < found.count; i++) {
        const param_override *expected = overrides_find(&wanted, found.at[i].name);
        if (!expected || !value_same(expected->value, found.at[i].value)) return false;
    }
    return found.count == wanted.count;
}

/* ---- Changing one value ---- */

typedef struct script_edit {
    const char *path, *preset;
    file_bytes source;
    const param_override *change;
    bool may_add_preset;
} script_edit;

/* A copy of the source with `text` in place of `old`. It has no data if memory runs out. */
static file_bytes splice(file_bytes source, source_span old, const char *text) {
    size_t head = (size_t)(old.start - source.data), middle = strlen(text);
    size_t tail = source.size - (size_t)(old.end - source.data);
    file_bytes edited = {calloc(head + middle + tail + 1, 1), head + middle + tail};
    if (!edited.data) return (file_bytes){0};
    memcpy(edited.data, source.data, head);
    memcpy(edited.data + head, text, middle + 1);
    memcpy(edited.data + head + middle, old.end, tail);
    return edited;
}

/* The spliced source if that makes the wanted change and no other; otherwise it has no data. A new
 * default may show through the presets, but a preset's new value must show in that preset alone. */
static file_bytes try_splice(const script_edit *edit, source_span old_text, const char *new_text) {
    file_bytes source = splice(edit->source, old_text, new_text);
    loaded_script old = load(edit->path, edit->source), edited = load(edit->path, source);
    bool right = edited.works && differs_only_by(old, edited, edit->preset, edit->change) &&
                 comes_from(edited, edit->preset, edit->change->name);
    if (right && *edit->preset) {
        const char *names[MAX_PRESETS];
        int count = list_presets(old, names);
        right = differs_only_by(old, edited, "", NULL);
        for (int i = 0; right && i < count; i++)
            if (strcmp(names[i], edit->preset) != 0)
                right = differs_only_by(old, edited, names[i], NULL);
    }
    aim_world_destroy(old.world);
    aim_world_destroy(edited.world);
    if (!right) bytes_free(&source);
    return source;
}

static file_bytes replace_literal(const script_edit *edit) {
    file_bytes edited = {0};
    source_field field = {0};
    while (!edited.data && source_next_field(edit->source, edit->change->name, &field)) {
        if (!field.literal.start) continue;
        char quote = *field.literal.start == '\'' ? '\'' : '"';
        edited = try_splice(edit, field.literal, source_literal(edit->change->value, quote).text);
    }
    return edited;
}

static short_text item_of(const param_override *change) {
    return formatted("%s = %s", source_key(change->name).text,
                     source_literal(change->value, '"').text);
}

static file_bytes add_to_preset(const script_edit *edit) {
    short_text item = item_of(edit->change);
    file_bytes edited = {0};
    source_field field = {0};
    while (!edited.data && *edit->preset && source_next_field(edit->source, edit->preset, &field)) {
        if (!field.table) continue;
        const char *at;
        short_text text = source_new_item(field.table, item.text, &at);
        edited = try_splice(edit, (source_span){at, at}, text.text);
    }
    return edited;
}

/* The text that gives a script its `presets`, after the table of `params` and in the same form: as
 * a statement, as a field that has its own lines, or as a field on the same line. */
static short_text new_presets(file_bytes source, const source_field *params, const char *preset) {
    const char *key = params->key.start, *line = key;
    while (line > source.data && line[-1] != '\n') line--;
    const char *end = strstr(source.data, "\r\n") ? "\r\n" : "\n";
    int before = (int)(key - line), indent = (int)strspn(line, " \t");
    bool is_statement = before > 0 && key[-1] == '.';
    if (!is_statement && before > indent) return formatted(", presets = { %s }", preset);
    return formatted("%s%s%.*spresets = {%s%.*s%s%s,%s%.*s}", is_statement ? "" : ",", end, before,
                     line, end, indent, line,
                     indent > 0 ? formatted("%.*s", indent, line).text : "  ", preset, end, indent,
                     line);
}

/* A second `presets` would hide the first, so one is made only for a script that has none. */
static file_bytes add_preset(const script_edit *edit) {
    short_text preset =
        formatted("%s = { %s }", source_key(edit->preset).text, item_of(edit->change).text);
    file_bytes edited = {0};
    source_field presets = {0}, params = {0};
    while (!edited.data && source_next_field(edit->source, "presets", &presets)) {
        if (!presets.table) continue;
        const char *at;
        short_text text = source_last_item(presets.table, preset.text, &at);
        edited = try_splice(edit, (source_span){at, at}, text.text);
    }
    while (!edited.data && !presets.key.start &&
           source_next_field(edit->source, "params", &params)) {
        if (!params.table) continue;
        const char *at = source_table_end(params.table);
        edited = try_splice(edit, (source_span){at, at},
                            new_presets(edit->source, &params, preset.text).text);
    }
    return edited;
}

static file_bytes make_edit(const script_edit *edit, message_text *why) {
    static const char *const kinds[] = {
        [AIM_NUMBER] = "number", [AIM_BOOLEAN] = "boolean", [AIM_STRING] = "string"};
    const param_override *change = edit->change;
    file_bytes edited = replace_literal(edit);
    if (!edited.data) edited = add_to_preset(edit);
    if (!edited.data && edit->may_add_preset) edited = add_preset(edit);
    if (!edited.data)
        fail(why, "%s has no plain %s for %s%s%s; type %s in yourself", path_name(edit->path),
             kinds[change->value.kind], change->name, *edit->preset ? " in the preset " : "",
             edit->preset, value_text(change->value).text);
    return edited;
}

/* ---- Writing the file ---- */

bool write_values(const char *path, file_bytes loaded, const char *preset,
                  const override_list *values, message_text *why) {
    loaded_script script = load(path, loaded);
    override_list in_script = script.works ? values_under(script, preset) : (override_list){0};
    aim_world_destroy(script.world);
    if (!script.works) return fail(why, "%s does not load; mend it first", path_name(path));

    file_bytes edited = {0};
    for (const param_override *change = values->at; change < values->at + values->count; change++) {
        const param_override *old = overrides_find(&in_script, change->name);
        if (old && value_same(old->value, change->value)) continue;
        script_edit edit = {path, preset, edited.data ? edited : loaded, change, false};
        file_bytes next = make_edit(&edit, why);
        bytes_free(&edited);
        if (!next.data) return false;
        edited = next;
    }
    bool written = !edited.data || file_replace(path, loaded, edited, why);
    bytes_free(&edited);
    return written;
}

/* ---- Finding which file has a preset ---- */

#define PROBE "aimkit_probe"

static bool gains_probe_preset(const char *path, file_bytes loaded, source_span old,
                               const char *text) {
    file_bytes source = splice(loaded, old, text);
    loaded_script script = load(path, source);
    const char *names[MAX_PRESETS];
    bool found = false;
    for (int i = list_presets(script, names) - 1; i >= 0; i--)
        found = found || strcmp(names[i], PROBE) == 0;
    aim_world_destroy(script.world);
    bytes_free(&source);
    return found;
}

/* A `hard =` in the text may be a local or any other key. It is the preset if a probe put in the
 * same place comes back from the library as a preset. In a table the probe goes in as a further
 * item. In a statement such as `Guard.presets.hard = {}`, it must take the key's place instead. */
bool write_can_reach_preset(const char *path, file_bytes loaded, const char *preset) {
    for (source_field field = {0}; *preset && source_next_field(loaded, preset, &field);) {
        source_span before_key = {field.key.start, field.key.start};
        const char *probe_key = *field.key.start == '[' ? "['" PROBE "']" : PROBE;
        if (gains_probe_preset(path, loaded, before_key, PROBE " = {}, ") ||
            gains_probe_preset(path, loaded, field.key, probe_key))
            return true;
    }
    return false;
}

/* ---- Writing one param, in a preset that may be new ---- */

bool write_param(const char *path, file_bytes loaded, const char *preset,
                 const param_override *change, message_text *why) {
    loaded_script script = load(path, loaded);
    bool is_there = script.works && comes_from(script, preset, change->name) &&
                    differs_only_by(script, script, preset, change);
    aim_world_destroy(script.world);
    if (is_there) return true;
    script_edit edit = {path, preset, loaded, change,
                        *preset && !write_can_reach_preset(path, loaded, preset)};
    file_bytes edited = make_edit(&edit, why);
    bool written = edited.data && file_replace(path, loaded, edited, why);
    bytes_free(&edited);
    return written;
}
