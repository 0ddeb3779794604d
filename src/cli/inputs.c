/* Sorts a call's files into behaviours and traces, finds them, and reads the traces. */
#include "cli/inputs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/stock.h"

static void complain_of_missing(const char *name) {
    struct stat info;
    if (stat(name, &info) == 0) {
        fprintf(stderr, "%s: this is a folder; name the files in it\n", name);
        return;
    }
    int cause = errno;
    bool has_extension = cli_ends_with(name, ".lua") || cli_ends_with(name, ".csv");
    char *stem =
        cli_format("%.*s", (int)(strlen(name) - (has_extension ? strlen(".lua") : 0)), name);
    suggestion nearest = {.typed = stem};
    stock_suggest(STOCK_BEHAVIOUR, &nearest);
    stock_suggest(STOCK_TRACE, &nearest);
    fprintf(stderr, "%s: cannot open it: %s%s\n", name, strerror(cause), nearest.text);
    free(stem);
}

static bool add(inputs *in, stock_kind kind, const char *name) {
    char *path = stock_find(kind, name);
    if (!path) {
        complain_of_missing(name);
        return false;
    }
    input_list *list = kind == STOCK_TRACE ? &in->traces : &in->behaviours;
    input *item = &list->items[list->count++];
    *item = (input){.path = path, .label = cli_file_name(path)};
    for (input *other = list->items; other < item; other++) {
        if (strcmp(cli_file_name(other->path), cli_file_name(path)) != 0) continue;
        other->label = other->path;
        item->label = path;
    }
    return true;
}

/* A name with no telling extension is a behaviour if it is the first, or stands for a Lua file. */
static stock_kind kind_of(const char *name, bool first) {
    if (cli_ends_with(name, ".lua")) return STOCK_BEHAVIOUR;
    if (cli_ends_with(name, ".csv") || cli_ends_with(name, ".tsv")) return STOCK_TRACE;
    char *path = stock_find(STOCK_BEHAVIOUR, name);
    bool lua = path && cli_ends_with(path, ".lua");
    free(path);
    return first || lua ? STOCK_BEHAVIOUR : STOCK_TRACE;
}

static inputs room_for(const options *call) {
    return (inputs){{cli_allocate(call->file_count, sizeof(input)), 0},
                    {cli_allocate(call->file_count, sizeof(input)), 0}};
}

static cli_exit ask_for(const char *what, stock_kind kind) {
    cli_complain("name %s", what);
    stock_list(stderr, kind);
    return CLI_WRONG_CALL;
}

static cli_exit ask_for_behaviour(void) {
    return ask_for("a behaviour: a Lua file, or a stock one", STOCK_BEHAVIOUR);
}

cli_exit inputs_load(inputs *in, const options *call) {
    *in = room_for(call);
    size_t traces = 0;
    for (size_t i = 0; i < call->file_count; i++)
        traces += kind_of(call->files[i], i == 0) == STOCK_TRACE;
    if (traces == call->file_count) return ask_for_behaviour();
    if (traces == 0) return ask_for("a trace: a CSV file of t,x,y, or a stock one", STOCK_TRACE);

    for (size_t i = 0; i < call->file_count; i++)
        if (!add(in, kind_of(call->files[i], i == 0), call->files[i])) return CLI_FAULT;
    for (size_t i = 0; i < in->traces.count; i++) {
        trace_error error;
        if (trace_read(in->traces.items[i].path, &in->traces.items[i].recording, &error)) continue;
        fprintf(stderr, "%s\n", error.text);
        return CLI_FAULT;
    }
    return CLI_OK;
}

cli_exit inputs_find_behaviours(inputs *in, const options *call) {
    *in = room_for(call);
    if (call->file_count == 0) return ask_for_behaviour();
    for (size_t i = 0; i < call->file_count; i++) add(in, STOCK_BEHAVIOUR, call->files[i]);
    return in->behaviours.count == call->file_count ? CLI_OK : CLI_FAULT;
}

static void free_list(input_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].path);
        trace_free(&list->items[i].recording);
    }
    free(list->items);
    *list = (input_list){0};
}

void inputs_free(inputs *in) {
    free_list(&in->behaviours);
    free_list(&in->traces);
}
