/* Checks the params and the preset that a call names against those that its behaviours have. */
#include "cli/params.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/nearest.h"
#include "cli/report/escape.h"

/* Labels and names may come from a recording. */
static void print_word(const char *before, const char *word) {
    fputs(before, stderr);
    escape_terminal(stderr, word);
}

static void print_params(const char *label, const test_world *test) {
    print_word("  ", label);
    fprintf(stderr, " has%s", test->param_count > 0 ? ":" : " no params");
    for (size_t i = 0; i < test->param_count; i++) print_word(" ", test->params[i].name);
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

const char **params_presets(aim_world *world, aim_behaviour behaviour) {
    int count = aim_behaviour_presets(world, behaviour, NULL, 0);
    const char **names = (const char **)cli_allocate((size_t)count + 1, sizeof *names);
    aim_behaviour_presets(world, behaviour, names, count);
    return names;
}

static void print_presets(const char *label, const test_world *test) {
    const char **names = params_presets(test->world, test->behaviour);
    print_word("  ", label);
    fprintf(stderr, " has%s", *names ? ":" : " no presets");
    for (const char **name = names; *name; name++) print_word(" ", *name);
    fputc('\n', stderr);
    free((void *)names);
}

static bool check_preset(const char *wanted, const input_list *behaviours,
                         const test_world *tests) {
    ak_nearest nearest = ak_nearest_to(wanted);
    bool found = false;
    for (size_t i = 0; i < behaviours->count; i++) {
        const char **names = params_presets(tests[i].world, tests[i].behaviour);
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

/* Lists each of the game's behaviours that the call's changes go to. Returns false if one of them
 * is faulty or has been destroyed, so that what it has is not known. */
static bool list_scripts(const Replay *r, input_list *labels, test_world *tests) {
    bool known = true;
    for (uint32_t i = NO_BEHAVIOUR + 1; i < r->cast.behaviours.count; i++) {
        if (!changes_apply_to(&r->changes, i)) continue;
        test_world *test = &tests[labels->count];
        labels->items[labels->count++].label = r->cast.behaviours.items[i].name;
        *test = (test_world){.world = r->world, .behaviour = replay_behaviour(r, i)};
        known &= !aim_behaviour_error(r->world, test->behaviour);
        test->params = cli_need(params_of_behaviour(r->world, test->behaviour, &test->param_count));
    }
    return known;
}

static bool was_used(const behaviour_results *replayed, size_t which) {
    for (size_t i = 0; i < replayed->count; i++)
        if (replayed->fights[i].replay->changes.used[which]) return true;
    return false;
}

bool params_were_replayed(const options *call, const behaviour_results *replayed) {
    size_t most = 0;
    for (size_t i = 0; i < replayed->count; i++)
        most += replayed->fights[i].replay->cast.behaviours.count;
    input_list labels = {cli_allocate(most, sizeof(input)), 0};
    test_world *tests = cli_allocate(most, sizeof *tests);
    options doubted = {.preset = call->preset};
    for (size_t i = 0; i < replayed->count; i++)
        if (!list_scripts(replayed->fights[i].replay, &labels, tests)) doubted.preset = NULL;
    for (size_t i = 0; i < call->settings.count; i++)
        if (!was_used(replayed, i))
            doubted.settings.items[doubted.settings.count++] = call->settings.items[i];
    bool exist = check_names(&doubted, &labels, tests);
    for (size_t i = 0; i < labels.count; i++) free(tests[i].params);
    free(tests);
    free(labels.items);
    return exist;
}
