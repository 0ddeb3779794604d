/* Sorts a call's files into behaviours and traces, finds them, and reads the traces. */
#include "cli/inputs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/report/escape.h"
#include "playtest/scene/path_list.h"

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

void inputs_list_stock(FILE *out, const Stock *stock, stock_kind kind) {
    paragraph p = {out, path_name(stock->folders[kind]), 0};
    stock_each(stock, kind, print_name, &p);
    if (p.column > 0) fputs("\n\n", out);
}

static void complain_of_missing(const Stock *stock, const char *name) {
    if (path_exists(name)) {
        fprintf(stderr, "%s: this is a folder; name the files in it\n", name);
        return;
    }
    int cause = errno;
    if (path_exists(path_of("%s.txt", name).text)) {
        fprintf(stderr, "%s: it was saved as %s.txt; take the .txt off its name\n", name, name);
        return;
    }
    bool has_extension = path_ends(name, ".lua") || path_ends(name, ".csv");
    char stem[256];
    print_to(stem, sizeof stem, "%.*s", (int)(strlen(name) - (has_extension ? strlen(".lua") : 0)),
             name);
    fprintf(stderr, "%s: cannot open it: %s%s\n", name, strerror(cause),
            stock_hint(stock, STOCK_BEHAVIOUR, STOCK_TRACE, stem).text);
}

static bool add(inputs *in, const Stock *stock, stock_kind kind, const char *name) {
    char *path = stock_find(stock, kind, name);
    if (!path) {
        complain_of_missing(stock, name);
        return false;
    }
    input_list *list = kind == STOCK_TRACE ? &in->traces : &in->behaviours;
    input *item = &list->items[list->count++];
    *item = (input){.path = path, .label = path_name(path)};
    for (input *other = list->items; other < item; other++) {
        if (strcmp(path_name(other->path), path_name(path)) != 0) continue;
        other->label = other->path;
        item->label = path;
    }
    return true;
}

static bool has_trace_extension(const char *name) {
    return path_ends(name, ".csv") || path_ends(name, ".tsv");
}

/* A name with no telling extension is a behaviour if it is the first, or stands for a Lua file. */
static stock_kind kind_of(const options *call, size_t file) {
    const char *name = call->files[file];
    if (path_ends(name, ".lua")) return STOCK_BEHAVIOUR;
    if (has_trace_extension(name)) return STOCK_TRACE;
    char *path = stock_find(&call->stock, STOCK_BEHAVIOUR, name);
    bool lua = path && path_ends(path, ".lua");
    free(path);
    return file == 0 || lua ? STOCK_BEHAVIOUR : STOCK_TRACE;
}

static inputs room_for(const options *call) {
    return (inputs){{cli_allocate(call->file_count, sizeof(input)), 0},
                    {cli_allocate(call->file_count, sizeof(input)), 0},
                    cli_allocate(call->file_count, sizeof(trace)),
                    NULL};
}

static cli_exit ask_for(const options *call, const char *what, stock_kind kind) {
    cli_complain("name %s", what);
    inputs_list_stock(stderr, &call->stock, kind);
    return CLI_WRONG_CALL;
}

static cli_exit ask_for_behaviour(const options *call) {
    return ask_for(call, "a behaviour: a Lua file, or a stock one", STOCK_BEHAVIOUR);
}

static bool is_trace(const options *call, size_t file) {
    const char *name = call->files[file];
    if (is_recording(name)) return false;
    char *path = stock_find(&call->stock, STOCK_TRACE, name);
    bool is = has_trace_extension(name) ||
              (path && (path_ends(path, ".csv") || kind_of(call, file) == STOCK_TRACE));
    free(path);
    return is;
}

static bool fits_recordings(const options *call, size_t recordings) {
    for (size_t i = 0; i < call->file_count; i++) {
        if (!is_trace(call, i)) continue;
        cli_complain("%s is a trace; give traces or recordings, but not both", call->files[i]);
        return false;
    }
    if (call->duel_flag) {
        cli_complain(
            "--%s is for a trace; a recording has the game's own weapons, targets and seed",
            call->duel_flag);
    } else if (call->as_recorded && recordings < call->file_count) {
        cli_complain("--as-recorded replays the game's own scripts, so name no behaviour");
    } else {
        return true;
    }
    return false;
}

static cli_exit load_recordings(inputs *in, const options *call, size_t recordings) {
    if (!fits_recordings(call, recordings)) return CLI_WRONG_CALL;
    if (call->param && recordings == call->file_count) return ask_for_behaviour(call);
    in->fights = (Fight **)cli_allocate(recordings, sizeof(Fight *));
    for (size_t i = 0; i < call->file_count; i++) {
        stock_kind kind = is_recording(call->files[i]) ? STOCK_TRACE : STOCK_BEHAVIOUR;
        if (!add(in, &call->stock, kind, call->files[i])) return CLI_FAULT;
    }
    for (size_t i = 0; i < in->traces.count; i++) {
        Message why;
        in->fights[i] = fight_open(in->traces.items[i].path, &why);
        if (in->fights[i]) continue;
        escape_lines(stderr, why.text);
        return CLI_FAULT;
    }
    return CLI_OK;
}

static cli_exit load_traces(inputs *in, const options *call) {
    if (call->in_place_of || call->as_recorded) {
        cli_complain("--%s needs a recording, such as fight.aimrec",
                     call->in_place_of ? "in-place-of" : "as-recorded");
        return CLI_WRONG_CALL;
    }
    size_t traces = 0;
    for (size_t i = 0; i < call->file_count; i++) traces += kind_of(call, i) == STOCK_TRACE;
    if (traces == call->file_count) return ask_for_behaviour(call);
    if (traces == 0)
        return ask_for(call, "a trace: a CSV file of t,x,y, or a stock one", STOCK_TRACE);

    for (size_t i = 0; i < call->file_count; i++)
        if (!add(in, &call->stock, kind_of(call, i), call->files[i])) return CLI_FAULT;
    for (size_t i = 0; i < in->traces.count; i++) {
        trace_error error;
        if (trace_read(in->traces.items[i].path, &in->movements[i], &error)) continue;
        fprintf(stderr, "%s\n", error.text);
        return CLI_FAULT;
    }
    return CLI_OK;
}

cli_exit inputs_load(inputs *in, const options *call) {
    *in = room_for(call);
    size_t recordings = 0;
    for (size_t i = 0; i < call->file_count; i++) recordings += is_recording(call->files[i]);
    return recordings > 0 ? load_recordings(in, call, recordings) : load_traces(in, call);
}

cli_exit inputs_find_behaviours(inputs *in, const options *call) {
    *in = room_for(call);
    if (call->file_count == 0) return ask_for_behaviour(call);
    for (size_t i = 0; i < call->file_count; i++)
        add(in, &call->stock, STOCK_BEHAVIOUR, call->files[i]);
    return in->behaviours.count == call->file_count ? CLI_OK : CLI_FAULT;
}

static void free_list(input_list *list) {
    for (size_t i = 0; i < list->count; i++) free(list->items[i].path);
    free(list->items);
    *list = (input_list){0};
}

void inputs_free(inputs *in) {
    for (size_t i = 0; i < in->traces.count; i++) trace_free(&in->movements[i]);
    for (size_t i = 0; in->fights && i < in->traces.count; i++) fight_close(in->fights[i]);
    free((void *)in->fights);
    free(in->movements);
    free_list(&in->behaviours);
    free_list(&in->traces);
}
