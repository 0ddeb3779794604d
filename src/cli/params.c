/* Checks the params and the preset that a call names against those that its behaviours have. */
#include "cli/params.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/nearest.h"

static void print_params(const char *label, const test_world *test) {
    fprintf(stderr, "  %s has%s", label, test->param_count > 0 ? ":" : " no params");
    for (size_t i = 0; i < test->param_count; i++) fprintf(stderr, " %s", test->params[i].name);
    fputc('\n', stderr);
}

static bool check_name(const char *name, const input_list *behaviours, const test_world *tests) {
    ak_nearest nearest = ak_nearest_to(name);
    for (const test_world *test = tests; test < tests + behaviours->count; test++) {
        if (test_world_param(test, name)) return true;
        for (size_t i = 0; i < test->param_count; i++)
            ak_nearest_try(&nearest, test->params[i].name);
    }
    cli_complain("unknown param %s%s", name,
                 strchr(name, '.')
                     ? "; a game's number has no range to tune in, so only --set takes one"
                     : did_you_mean("", nearest.best).text);
    for (size_t i = 0; i < behaviours->count; i++)
        print_params(behaviours->items[i].label, &tests[i]);
    return false;
}

const char **params_presets(const test_world *test) {
    int count = aim_behaviour_presets(test->world, test->behaviour, NULL, 0);
    const char **names = (const char **)cli_allocate((size_t)count + 1, sizeof *names);
    aim_behaviour_presets(test->world, test->behaviour, names, count);
    return names;
}

static void print_presets(const char *label, const test_world *test) {
    const char **names = params_presets(test);
    fprintf(stderr, "  %s has%s", label, *names ? ":" : " no presets");
    for (const char **name = names; *name; name++) fprintf(stderr, " %s", *name);
    fputc('\n', stderr);
    free((void *)names);
}

static bool check_preset(const char *wanted, const input_list *behaviours,
                         const test_world *tests) {
    ak_nearest nearest = ak_nearest_to(wanted);
    bool found = false;
    for (size_t i = 0; i < behaviours->count; i++) {
        const char **names = params_presets(&tests[i]);
        for (const char **name = names; *name; name++) {
            found |= strcmp(*name, wanted) == 0;
            ak_nearest_try(&nearest, *name);
        }
        free((void *)names);
    }
    if (found) return true;
    cli_complain("unknown preset %s%s", wanted, did_you_mean("", nearest.best).text);
    for (size_t i = 0; i < behaviours->count; i++)
        print_presets(behaviours->items[i].label, &tests[i]);
    return false;
}

static bool check_names(const options *call, const input_list *behaviours,
                        const test_world *tests) {
    for (size_t i = 0; i < call->settings.count; i++) {
        const setting *item = &call->settings.items[i];
        if (item->kind == SET_PARAM && !check_name(item->name, behaviours, tests)) return false;
    }
    if (call->preset && *call->preset && !check_preset(call->preset, behaviours, tests))
        return false;
    return !call->param || check_name(call->param, behaviours, tests);
}

bool params_exist(const options *call, const input_list *behaviours) {
    test_world *tests = cli_allocate(behaviours->count, sizeof *tests);
    bool loaded = true;
    for (size_t i = 0; i < behaviours->count; i++) {
        test_world_def def = options_world_def(call, behaviours->items[i].path);
        def.preset = NULL;
        if (!test_world_open(&tests[i], &def) && !tests[i].bad_setting) loaded = false;
    }
    bool exist = !loaded || check_names(call, behaviours, tests);
    for (size_t i = 0; i < behaviours->count; i++) test_world_close(&tests[i]);
    free(tests);
    return exist;
}
