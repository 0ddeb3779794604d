/* aimkit check: finds the errors in behaviours before a player does. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/drill.h"
#include "cli/params.h"
#include "cli/subcommand.h"

enum { MAX_ERRORS = 10 }; /* For one file; more would be noise. */

typedef struct inspection {
    rig_def def;
    char *places[MAX_ERRORS]; /* The "file:line" of each error that has been shown. */
    size_t errors, fights;
} inspection;

/* One faulty line fails in many fights, and often with other numbers in its message. */
static bool is_new(inspection *job, const char *error) {
    size_t path_size = strlen(job->def.path);
    bool in_this_file = strncmp(error, job->def.path, path_size) == 0;
    const char *end = strstr(error + (in_this_file ? path_size : 0), ": ");
    char *place =
        cli_need(print_new("%.*s", (int)(end ? (size_t)(end - error) : strlen(error)), error));
    bool fresh = job->errors < MAX_ERRORS;
    for (size_t i = 0; i < job->errors; i++)
        if (strcmp(job->places[i], place) == 0) fresh = false;
    if (fresh) {
        job->places[job->errors++] = place;
    } else {
        free(place);
    }
    return fresh;
}

static void show_error(const inspection *job, const char *error, const drill *d) {
    const aim_param *trial = job->def.trial;
    fprintf(stderr, "%s\n  note: when firing at %s", error, d->name);
    if (trial) fprintf(stderr, ", with %s=%g", trial->name, trial->value);
    fputc('\n', stderr);
}

static void run_drills(inspection *job, const aim_param *trial) {
    job->def.trial = trial;
    for (const drill *d = drills; d < drills + drill_count; d++) {
        rig r;
        if (drill_run(d, job->def, &r) != CLI_OK && is_new(job, rig_error(&r)))
            show_error(job, rig_error(&r), d);
        rig_close(&r);
        job->fights++;
    }
    job->def.trial = NULL;
}

static void try_limit(inspection *job, aim_param param, double limit) {
    if (fabs(limit) >= AIM_HUGE || limit == param.value) return;
    param.value = limit;
    run_drills(job, &param);
}

static cli_exit inspect(const rig *loaded, rig_def def) {
    inspection job = {.def = def};
    run_drills(&job, NULL);
    for (const aim_param *p = loaded->params; p < loaded->params + loaded->param_count; p++) {
        if (options_param(def.call, p->name)) continue;
        try_limit(&job, *p, p->min);
        try_limit(&job, *p, p->max);
    }
    for (size_t i = 0; i < job.errors; i++) free(job.places[i]);
    if (job.errors > 0) return CLI_FAULT;
    printf("%s: ok in %zu fights\n", def.path, job.fights);
    (void)fflush(stdout);
    return CLI_OK;
}

static cli_exit check_file(const char *path, const options *call) {
    rig loaded;
    rig_def def = rig_default_def(path, call);
    def.quiet = true;
    cli_exit result = rig_complain(&loaded, rig_open(&loaded, &def));
    if (result == CLI_OK) result = inspect(&loaded, rig_default_def(path, call));
    rig_close(&loaded);
    return result;
}

static cli_exit run_check(const options *call) {
    inputs in;
    cli_exit result = inputs_find_behaviours(&in, call);
    if (result == CLI_OK && !params_exist(call, &in.behaviours)) result = CLI_WRONG_CALL;
    for (size_t i = 0; i < in.behaviours.count && result != CLI_WRONG_CALL; i++) {
        cli_exit checked = check_file(in.behaviours.items[i].path, call);
        if (checked != CLI_OK) result = checked;
    }
    inputs_free(&in);
    return result;
}

const subcommand check_subcommand = {
    .id = FOR_CHECK,
    .name = "check",
    .arguments = "BEHAVIOUR... [--set NAME=VALUE]...",
    .summary = "Find the errors in behaviours before a player does.",
    .description =
        "Each fires at a still, a running, a circling, an unreachable and a point-blank\n"
        "target, with its params at their defaults, and then each at its min and max.",
    .example = "aimkit check sniper.lua --set target.health=100",
    .run = run_check,
};
