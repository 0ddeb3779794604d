/* Checks the params that a call names against those that its behaviours have. */
#include "cli/params.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/nearest.h"
#include "cli/rig.h"

static void print_params(const char *label, const rig *r) {
    fprintf(stderr, "  %s has%s", label, r->param_count > 0 ? ":" : " no params");
    for (size_t i = 0; i < r->param_count; i++) fprintf(stderr, " %s", r->params[i].name);
    fputc('\n', stderr);
}

static bool check_name(const char *name, const input_list *behaviours, const rig *rigs) {
    ak_nearest nearest = ak_nearest_to(name);
    for (const rig *r = rigs; r < rigs + behaviours->count; r++) {
        if (rig_param(r, name)) return true;
        for (size_t i = 0; i < r->param_count; i++) ak_nearest_try(&nearest, r->params[i].name);
    }
    cli_complain("unknown param %s%s", name,
                 strchr(name, '.')
                     ? "; a game's number has no range to tune in, so only --set takes one"
                     : did_you_mean("", nearest.best).text);
    for (size_t i = 0; i < behaviours->count; i++)
        print_params(behaviours->items[i].label, &rigs[i]);
    return false;
}

static bool check_names(const options *call, const input_list *behaviours, const rig *rigs) {
    for (size_t i = 0; i < call->settings.count; i++) {
        const setting *item = &call->settings.items[i];
        if (item->kind == SET_PARAM && !check_name(item->name, behaviours, rigs)) return false;
    }
    return !call->param || check_name(call->param, behaviours, rigs);
}

bool params_exist(const options *call, const input_list *behaviours) {
    rig *rigs = cli_allocate(behaviours->count, sizeof *rigs);
    bool loaded = true;
    for (size_t i = 0; i < behaviours->count; i++) {
        rig_def def = rig_default_def(behaviours->items[i].path, call);
        def.quiet = true;
        if (rig_open(&rigs[i], &def) == CLI_FAULT) loaded = false;
    }
    bool exist = !loaded || check_names(call, behaviours, rigs);
    for (size_t i = 0; i < behaviours->count; i++) rig_close(&rigs[i]);
    free(rigs);
    return exist;
}
