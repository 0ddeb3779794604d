/* Finds the files that a call names, reads its traces or recordings, and checks that the params and
 * the preset that it names exist. */
#include "cli/arguments.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/names.h"
#include "cli/escape.h"

/* ---- Listing the stock ---- */

typedef struct paragraph {
    FILE *out;
    const char *title;
    size_t column;
} paragraph;

static void print_name(void *user, const char *name) {
    enum { WIDTH = 78 };
    paragraph *p = user;
    if (p->column == 0) fprintf(p->out, "Stock %s:", p->title);
    if (p->column == 0 || p->column + strlen(name) > WIDTH) {
        fputs("\n ", p->out);
        p->column = 1;
    }
    fprintf(p->out, " %s", name);
    p->column += 1 + strlen(name);
}

void list_stock(FILE *out, const stock_folders *stock, stock_kind kind) {
    paragraph p = {out, path_name(stock->folders[kind]), 0};
    stock_each(stock, kind, print_name, &p);
    if (p.column > 0) fputs("\n\n", out);
}

/* ---- Finding files ---- */

static void complain_of_missing(const stock_folders *stock, stock_kind kind, const char *name) {
    if (path_exists(name)) {
        fprintf(stderr, "%s: this is a folder; name the files in it\n", name);
        return;
    }
    int cause = errno;
    if (path_exists(formatted("%s.txt", name).text)) {
        fprintf(stderr, "%s: it was saved as %s.txt; take the .txt off its name\n", name, name);
        return;
    }
    bool has_extension = path_ends(name, ".lua") || path_ends(name, ".csv");
    char stem[256];
    print_to(stem, sizeof stem, "%.*s", (int)(strlen(name) - (has_extension ? strlen(".lua") : 0)),
             name);
    message_text hint = kind == STOCK_SCENE ? stock_hint(stock, kind, kind, stem)
                                            : stock_hint(stock, STOCK_BEHAVIOUR, STOCK_TRACE, stem);
    fprintf(stderr, "%s: cannot open it: %s%s\n", name, strerror(cause), hint.text);
}

/* Finds a file and lists it. STOCK_TRACE is the kind for a recording too. */
static bool add_file(arguments *given, const stock_folders *stock, stock_kind kind,
                     const char *name) {
    char *path = stock_find(stock, kind, name);
    if (!path) {
        complain_of_missing(stock, kind, name);
        return false;
    }
    file_list *list = kind == STOCK_BEHAVIOUR ? &given->behaviours : &given->sources;
    named_file *item = &list->items[list->count++];
    *item = (named_file){.path = path, .label = path_name(path)};
    for (named_file *other = list->items; other < item; other++) {
        if (strcmp(path_name(other->path), path_name(path)) != 0) continue;
        other->label = other->path;
        item->label = path;
    }
    return true;
}

static bool has_trace_extension(const char *name) {
    return path_ends(name, ".csv") || path_ends(name, ".tsv");
}

/* A name without a known extension is a behaviour if it is the call's first file, or if it leads to
 * a Lua file. Otherwise it is a trace. */
static stock_kind kind_of(const command_line *call, size_t file) {
    const char *name = call->files[file];
    if (path_ends(name, ".lua")) return STOCK_BEHAVIOUR;
    if (has_trace_extension(name)) return STOCK_TRACE;
    char *path = stock_find(&call->stock, STOCK_BEHAVIOUR, name);
    bool lua = path && path_ends(path, ".lua");
    free(path);
    return file == 0 || lua ? STOCK_BEHAVIOUR : STOCK_TRACE;
}

static arguments room_for(const command_line *call) {
    return (arguments){.behaviours.items = cli_allocate(call->file_count, sizeof(named_file)),
                       .sources.items = cli_allocate(call->file_count + 1, sizeof(named_file))};
}

static cli_exit ask_for(const command_line *call, const char *what, stock_kind kind) {
    cli_complain("name %s", what);
    list_stock(stderr, &call->stock, kind);
    return CLI_WRONG_CALL;
}

static cli_exit ask_for_behaviour(const command_line *call) {
    return ask_for(call, "a behaviour: a Lua file, or a stock one", STOCK_BEHAVIOUR);
}

/* ---- Reading the sources ---- */

static bool is_trace(const command_line *call, size_t file) {
    const char *name = call->files[file];
    if (is_recording(name)) return false;
    char *path = stock_find(&call->stock, STOCK_TRACE, name);
    bool is = has_trace_extension(name) ||
              (path && (path_ends(path, ".csv") || kind_of(call, file) == STOCK_TRACE));
    free(path);
    return is;
}

static bool fits_recordings(const command_line *call, size_t recordings) {
    for (size_t i = 0; i < call->file_count; i++) {
        if (!is_trace(call, i)) continue;
        cli_complain("%s is a trace; give traces or recordings, but not both", call->files[i]);
        return false;
    }
    if (call->trace_flag || call->has_seed) {
        cli_complain(
            "--%s is for a trace; a recording has the game's own weapons, targets and seed",
            call->trace_flag ? call->trace_flag : "seed");
    } else if (call->as_recorded && recordings < call->file_count) {
        cli_complain("--as-recorded replays the game's own scripts, so name no behaviour");
    } else {
        return true;
    }
    return false;
}

static cli_exit load_recordings(arguments *given, const command_line *call, size_t recordings) {
    if (!fits_recordings(call, recordings)) return CLI_WRONG_CALL;
    if (call->param && recordings == call->file_count) return ask_for_behaviour(call);
    given->recordings = (recorded_game **)cli_allocate(recordings, sizeof(recorded_game *));
    for (size_t i = 0; i < call->file_count; i++) {
        stock_kind kind = is_recording(call->files[i]) ? STOCK_TRACE : STOCK_BEHAVIOUR;
        if (!add_file(given, &call->stock, kind, call->files[i])) return CLI_FAULT;
    }
    for (size_t i = 0; i < given->sources.count; i++) {
        message_text why;
        given->recordings[i] = recording_open(given->sources.items[i].path, &why);
        if (given->recordings[i]) continue;
        escape_lines(stderr, why.text);
        return CLI_FAULT;
    }
    return CLI_OK;
}

static void free_list(file_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].path);
        free(list->items[i].value);
        free(list->items[i].own_label);
    }
    free(list->items);
    *list = (file_list){0};
}

bool read_traces(const char *path, const command_line *call, trace_file *out, message_text *why) {
    if (!trace_file_read(path, call->format, out, why)) return false;
    if (*out->time_doubt.text) escape_lines(stderr, out->time_doubt.text);
    if (*out->axis_doubt.text) escape_lines(stderr, out->axis_doubt.text);
    return true;
}

static named_file name_part(const named_file *file, const char *by, const trace_part *part) {
    named_file name = {.path = cli_need(print_new("%s", file->path))};
    if (by) name.value = cli_need(print_new("%s", part->value));
    name.label = name.own_label = cli_need(by ? print_new("%s %s=%s", file->label, by, part->value)
                                              : print_new("%s", file->label));
    return name;
}

/* Reads the sources' files, and makes each trace in them a source of its own. */
static bool read_sources(arguments *given, const command_line *call) {
    LIST(named_file) names = {0};
    LIST(trace) traces = {0};
    bool sound = true;
    for (size_t i = 0; sound && i < given->sources.count; i++) {
        const named_file *source = &given->sources.items[i];
        trace_file file;
        message_text why;
        sound = read_traces(source->path, call, &file, &why);
        if (!sound) fprintf(stderr, "%s\n", why.text);
        for (uint32_t j = 0; j < file.count; j++) {
            if (!LIST_ADD(names, name_part(source, call->format.by, &file.items[j])) ||
                !LIST_ADD(traces, file.items[j].movement))
                cli_out_of_memory();
        }
        free(file.items);
    }
    free_list(&given->sources);
    given->sources = (file_list){names.items, names.count};
    given->traces = traces.items;
    return sound;
}

static cli_exit load_traces(arguments *given, const command_line *call) {
    if (call->in_place_of || call->as_recorded) {
        cli_complain("--%s needs a recording, such as fight.aimrec",
                     call->in_place_of ? "in-place-of" : "as-recorded");
        return CLI_WRONG_CALL;
    }
    size_t traces = 0;
    for (size_t i = 0; i < call->file_count; i++) traces += kind_of(call, i) == STOCK_TRACE;
    if (traces == call->file_count) return ask_for_behaviour(call);
    if (traces == 0)
        return ask_for(call, "a trace: a CSV file of t,x,y, or a stock one; or give --scene=FILE",
                       STOCK_TRACE);

    for (size_t i = 0; i < call->file_count; i++)
        if (!add_file(given, &call->stock, kind_of(call, i), call->files[i])) return CLI_FAULT;
    return read_sources(given, call) ? CLI_OK : CLI_FAULT;
}

static bool fits_scene(const command_line *call) {
    for (size_t i = 0; i < call->file_count; i++) {
        if (!is_recording(call->files[i]) && !is_trace(call, i)) continue;
        cli_complain("%s does not go with --scene; a call has one kind of source", call->files[i]);
        return false;
    }
    if (call->trace_flag) {
        cli_complain("--%s is for a trace; a scene has its own weapons and targets",
                     call->trace_flag);
    } else if (call->as_recorded || call->plot_path) {
        cli_complain("--%s does not go with --scene", call->as_recorded ? "as-recorded" : "plot");
    } else {
        return true;
    }
    return false;
}

static cli_exit find_scene(arguments *given, const command_line *call) {
    if (!fits_scene(call)) return CLI_WRONG_CALL;
    if (call->param && call->file_count == 0) return ask_for_behaviour(call);
    for (size_t i = 0; i < call->file_count; i++)
        if (!add_file(given, &call->stock, STOCK_BEHAVIOUR, call->files[i])) return CLI_FAULT;
    if (!add_file(given, &call->stock, STOCK_SCENE, call->scene)) return CLI_FAULT;
    given->scene = given->sources.items->path;
    return CLI_OK;
}

cli_exit arguments_load(arguments *given, const command_line *call) {
    *given = room_for(call);
    if (call->scene) return find_scene(given, call);
    if (call->seconds > 0 || call->seeds > 0) {
        cli_complain("--%s needs --scene=FILE", call->seeds > 0 ? "seeds" : "seconds");
        return CLI_WRONG_CALL;
    }
    size_t recordings = 0;
    for (size_t i = 0; i < call->file_count; i++) recordings += is_recording(call->files[i]);
    return recordings > 0 ? load_recordings(given, call, recordings) : load_traces(given, call);
}

cli_exit arguments_find_behaviours(arguments *given, const command_line *call) {
    *given = room_for(call);
    if (call->file_count == 0) return ask_for_behaviour(call);
    for (size_t i = 0; i < call->file_count; i++)
        add_file(given, &call->stock, STOCK_BEHAVIOUR, call->files[i]);
    return given->behaviours.count == call->file_count ? CLI_OK : CLI_FAULT;
}

void arguments_free(arguments *given) {
    for (size_t i = 0; given->traces && i < given->sources.count; i++)
        trace_free(&given->traces[i]);
    for (size_t i = 0; given->recordings && i < given->sources.count; i++)
        recording_close(given->recordings[i]);
    free((void *)given->recordings);
    free(given->traces);
    free_list(&given->behaviours);
    free_list(&given->sources);
}

/* ---- Params and presets ---- */

const char **list_params(aim_world *world, aim_behaviour behaviour) {
    size_t count;
    aim_any_param *params = cli_need(params_of_behaviour(world, behaviour, &count));
    const char **names = (const char **)cli_allocate(count + 1, sizeof *names);
    for (size_t i = 0; i < count; i++) names[i] = params[i].name;
    free(params);
    return names;
}

const char **list_presets(aim_world *world, aim_behaviour behaviour) {
    int count = aim_behaviour_presets(world, behaviour, NULL, 0);
    const char **names = (const char **)cli_allocate((size_t)count + 1, sizeof *names);
    aim_behaviour_presets(world, behaviour, names, count);
    return names;
}

/* Whether any of the behaviours has the wanted name. If not, *hint suggests the nearest name. */
static bool find_name(name_lister *list, const char *wanted, const loaded_behaviour *behaviours,
                      size_t count, message_text *hint) {
    ak_nearest nearest = ak_nearest_to(wanted);
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        const char **names = list(behaviours[i].world, behaviours[i].handle);
        for (const char **name = names; *name; name++) {
            found |= strcmp(*name, wanted) == 0;
            ak_nearest_try(&nearest, *name);
        }
        free((void *)names);
    }
    *hint = did_you_mean("", nearest.best);
    return found;
}

/* The labels and names are escaped because they may come from someone else's recording. */
static void print_names(name_lister *list, const char *if_none, const loaded_behaviour *behaviours,
                        size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char **names = list(behaviours[i].world, behaviours[i].handle);
        fputs("  ", stderr);
        escape_terminal(stderr, behaviours[i].label);
        fputs(*names ? " has:" : if_none, stderr);
        for (const char **name = names; *name; name++) {
            fputc(' ', stderr);
            escape_terminal(stderr, *name);
        }
        fputc('\n', stderr);
        free((void *)names);
    }
}

bool require_param(const char *name, const loaded_behaviour *behaviours, size_t count) {
    message_text hint;
    if (find_name(list_params, name, behaviours, count, &hint)) return true;
    cli_complain("unknown param %s%s", name,
                 strchr(name, '.')
                     ? "; a game's number has no range to tune in, so only --set takes one"
                     : hint.text);
    print_names(list_params, " has no params", behaviours, count);
    return false;
}

bool require_preset(const char *name, const loaded_behaviour *behaviours, size_t count) {
    message_text hint;
    if (find_name(list_presets, name, behaviours, count, &hint)) return true;
    cli_complain("unknown preset %s%s", name, hint.text);
    print_names(list_presets, " has no presets", behaviours, count);
    return false;
}

bool require_names(const command_line *call, const loaded_behaviour *behaviours, size_t count) {
    for (size_t i = 0; i < call->settings.count; i++) {
        const setting *item = &call->settings.items[i];
        if (item->kind == SET_PARAM && !require_param(item->name, behaviours, count)) return false;
    }
    return (!call->preset || call->write || require_preset(call->preset, behaviours, count)) &&
           (!call->param || require_param(call->param, behaviours, count));
}

bool names_exist(const command_line *call, const file_list *behaviours) {
    solo_world *worlds = cli_allocate(behaviours->count, sizeof *worlds);
    loaded_behaviour *loaded = cli_allocate(behaviours->count, sizeof *loaded);
    bool all_loaded = true;
    for (size_t i = 0; i < behaviours->count; i++) {
        solo_world_def def = command_line_world(call, behaviours->items[i].path);
        def.preset = NULL;
        if (!solo_world_open(&worlds[i], &def) && !worlds[i].bad_setting) all_loaded = false;
        loaded[i] =
            (loaded_behaviour){behaviours->items[i].label, worlds[i].world, worlds[i].behaviour};
    }
    bool exist = !all_loaded || require_names(call, loaded, behaviours->count);
    for (size_t i = 0; i < behaviours->count; i++) solo_world_close(&worlds[i]);
    free(loaded);
    free(worlds);
    return exist;
}
