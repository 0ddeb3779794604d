/* aimkit check: finds the mistakes in behaviours before a player does. */
#include "cli/check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/fights.h"
#include "cli/log.h"
#include "cli/params.h"
#include "cli/skirmish.h"

enum { MAX_ERRORS = 10 }; /* For one file; more would be noise. */

typedef struct error_place {
    char *file; /* "" for an error of no script. */
    int line;
} error_place;

typedef struct file_check {
    const options *call;
    call_log *log;
    const char *path;
    error_place shown[MAX_ERRORS];
    size_t errors, fights;
    bool warned, acts; /* It acts if it has an attack or a choose. */
    skirmish_progress furthest;
    cli_exit result;
} file_check;

/* One faulty line fails in many fights, and often with other numbers in its message. */
static bool is_new(file_check *job, aim_message error) {
    const char *file = error.file ? error.file : "";
    if (job->errors == MAX_ERRORS) return false;
    for (const error_place *place = job->shown; place < job->shown + job->errors; place++)
        if (place->line == error.line && strcmp(place->file, file) == 0) return false;
    job->shown[job->errors++] = (error_place){cli_need(print_new("%s", file)), error.line};
    return true;
}

/* Closes a fight's world. `failed_when` is NULL if it was played to the end. */
static void end_fight(file_check *job, test_world *test, const test_world_def *def,
                      const char *failed_when) {
    if (!failed_when) {
        log_clear_world(job->log, test);
    } else if (is_new(job, test_world_error(test))) {
        job->result = log_error(test);
        fprintf(stderr, "  note: when %s", failed_when);
        if (def->preset && *def->preset) fprintf(stderr, ", with the preset %s", def->preset);
        if (def->trial) fprintf(stderr, ", with %s=%s", def->trial->name, def->trial->text);
        fputc('\n', stderr);
    }
    test_world_close(test);
    job->fights++;
}

static void run_fight(file_check *job, const fight *f, test_world_def def) {
    fight_equip(f, &def);
    test_world test;
    bool sound = log_open_world(job->log, &test, def) && fight_play(f, &test, job->path);
    char when[64];
    print_to(when, sizeof when, "firing at %s", f->name);
    end_fight(job, &test, &def, sound ? NULL : when);
}

static void run_skirmish(file_check *job, test_world_def def) {
    skirmish_equip(&def);
    test_world test;
    bool opened = log_open_world(job->log, &test, def);
    end_fight(job, &test, &def, opened ? skirmish_play(&test, &def, &job->furthest) : "starting");
}

static void run_fights(file_check *job, const char *preset, const setting *trial) {
    test_world_def def = options_world_def(job->call, job->path);
    def.preset = preset;
    def.trial = trial;
    for (int i = 0; i < FIGHT_COUNT; i++) run_fight(job, &fights[i], def);
    if (job->acts) run_skirmish(job, def);
}

static void try_value(file_check *job, const char *name, double value, const char *text) {
    setting trial = setting_of_param(name, value, text);
    run_fights(job, job->call->preset, &trial);
}

static void try_limit(file_check *job, const aim_any_param *param, double limit) {
    if (fabs(limit) >= AIM_HUGE || limit == param->value) return;
    char text[32];
    print_to(text, sizeof text, "%g", limit);
    try_value(job, param->name, limit, text);
}

static void try_param(file_check *job, const aim_any_param *param) {
    if (param->kind == AIM_NUMBER) {
        try_limit(job, param, param->min);
        try_limit(job, param, param->max);
    }
    if (param->kind == AIM_BOOLEAN)
        try_value(job, param->name, 1 - param->value, param->value == 0 ? "true" : "false");
    for (int i = 0; i < param->choice_count; i++)
        if (strcmp(param->choices[i], param->string) != 0)
            try_value(job, param->name, NAN, param->choices[i]);
}

static void try_params(file_check *job, const test_world *loaded) {
    job->acts = aim_behaviour_has(loaded->world, loaded->behaviour, AIM_METHOD_ATTACK) ||
                aim_behaviour_has(loaded->world, loaded->behaviour, AIM_METHOD_CHOOSE);
    run_fights(job, job->call->preset, NULL);
    for (size_t i = 0; i < loaded->param_count; i++)
        if (!settings_find(&job->call->settings, SET_PARAM, loaded->params[i].name))
            try_param(job, &loaded->params[i]);
    if (job->call->preset) return;
    const char **presets = params_presets(loaded->world, loaded->behaviour);
    for (const char **name = presets; *name; name++) run_fights(job, *name, NULL);
    free((void *)presets);
}

static void warn_if_silent(const file_check *job) {
    static const char *const causes[] = {
        [CHOSE_NO_ONE] = "'choose' ruled out every target; it must return a score, not nil",
        [LISTED_NO_VOLLEY] = "'attack' listed no gun:fire()",
        [AIMED_NO_VOLLEY] = "no volley that 'attack' listed came due",
        [HELD_EVERY_SHOT] = "'aim' held or cancelled every shot"};
    if (!job->acts || job->result != CLI_OK || job->furthest == FIRED_A_SHOT) return;
    char *text = cli_need(print_new("%s: warning: it never fired when it had the trigger, since %s",
                                    job->path, causes[job->furthest]));
    log_once(job->log, text);
    free(text);
}

static void check_file(file_check *job) {
    size_t heard = job->log->heard;
    test_world_def def = options_world_def(job->call, job->path);
    test_world loaded;
    if (test_world_open(&loaded, &def)) {
        try_params(job, &loaded);
        warn_if_silent(job);
    } else {
        job->result = log_error(&loaded);
    }
    test_world_close(&loaded);
    for (size_t i = 0; i < job->errors; i++) free(job->shown[i].file);
    job->warned = job->log->heard > heard;
}

static cli_exit conclude(const file_check *job) {
    if (job->result != CLI_OK) return job->result;
    if (job->warned && job->call->strict) {
        fprintf(stderr, "%s: fails, since --strict allows no warning\n", job->path);
        return CLI_FAULT;
    }
    printf("%s: ok in %zu fights%s\n", job->path, job->fights,
           job->warned ? ", with warnings" : "");
    (void)fflush(stdout);
    return CLI_OK;
}

/* The verdicts come last, since any of the files may be the one that reads a number. */
static cli_exit check_files(const options *call, const input_list *files) {
    call_log log = {0};
    file_check *jobs = cli_allocate(files->count, sizeof *jobs);
    size_t count = 0;
    cli_exit result = CLI_OK;
    for (; count < files->count && result != CLI_WRONG_CALL; count++) {
        jobs[count] = (file_check){call, &log, .path = files->items[count].path};
        check_file(&jobs[count]);
        if (jobs[count].result != CLI_OK) result = jobs[count].result;
    }
    bool unread = log_finish(&log, result == CLI_OK);
    for (file_check *job = jobs; job < jobs + count; job++) {
        job->warned |= unread;
        if (conclude(job) != CLI_OK && result == CLI_OK) result = CLI_FAULT;
    }
    free(jobs);
    return result;
}

static cli_exit run_check(const options *call) {
    inputs in;
    cli_exit result = inputs_find_behaviours(&in, call);
    if (result == CLI_OK && !params_exist(call, &in.behaviours)) result = CLI_WRONG_CALL;
    cli_exit checked = result == CLI_WRONG_CALL ? result : check_files(call, &in.behaviours);
    inputs_free(&in);
    return checked != CLI_OK ? checked : result;
}

const subcommand check_subcommand = {
    .id = FOR_CHECK,
    .name = "check",
    .arguments = "BEHAVIOUR... [--set NAME=VALUE]... [--preset=NAME] [--strict]",
    .summary = "Find the mistakes in behaviours before a player does.",
    .description =
        "Each fires at a still, a running, a circling, an unreachable and a point-blank\n"
        "target. One with an attack or a choose also meets two players and an ally.\n"
        "All this with its defaults, then each min, max, boolean, choice and preset.\n"
        "An error fails the check. A warning does so only with --strict.",
    .example = "aimkit check sniper.lua --set target.health=100",
    .run = run_check,
};
