/* aimkit tune: finds the value of a param that gives a hit rate. */
#include <math.h>

#include "cli/param_search.h"
#include "cli/report.h"

/* The goal is reached if the hit rate is within one percentage point of it. On a short trace, where
 * half a shot is worth more than a point, being within half a shot is enough. */
static const double tolerance = 0.01;

typedef struct tuning {
    const command_line *call;
    const named_file *behaviour;
    runner runner;
    param_search search;
    score best; /* The score of the trial that search_best gives. */
} tuning;

static bool check_goal(const command_line *call) {
    if (!call->param) {
        cli_complain("say which param to tune, with --param=NAME");
    } else if (call->best == (call->hit_rate >= 0)) {
        cli_complain("give either --hit-rate=X or --best");
    } else if (settings_find(&call->settings, SET_PARAM, call->param)) {
        cli_complain("%s cannot be both tuned and fixed by --set", call->param);
    } else {
        return true;
    }
    return false;
}

/* Gives the search the param's default, range and step, or complains if it has no range. */
static cli_exit find_range(tuning *job) {
    const char *path = job->behaviour->path, *name = job->call->param;
    solo_world_def def = command_line_world(job->call, path);
    solo_world test;
    cli_exit result = solo_world_open(&test, &def) ? CLI_OK : complain_of_world(&test);
    const aim_any_param *param = solo_world_param(&test, name);
    if (result == CLI_OK && param && param->kind != AIM_NUMBER) {
        cli_complain(
            "%s is not a number, so it cannot be tuned; compare its values with eval --set", name);
        result = CLI_WRONG_CALL;
    } else if (result == CLI_OK && param && param->min > -AIM_HUGE && param->max < AIM_HUGE) {
        job->search.param =
            (aim_param){name, "", param->value, param->min, param->max, param->step};
    } else if (result == CLI_OK) {
        fprintf(stderr, "%s: to tune %s, give it a range: %s = { 1, min = 0, max = 2 }\n", path,
                name, name);
        result = CLI_FAULT;
    }
    solo_world_close(&test);
    return result;
}

/* A NULL `next` blanks the line. The cursor is left at the start of the line, so that the next
 * output overwrites it. */
static void show_progress(const tuning *job, const aim_param *next) {
    enum { WIDTH = 64 };
    if (!stream_is_terminal(stderr)) return;
    int used = next ? fprintf(stderr, "trial %zu of at most %d: %s=%g", job->search.count + 1,
                              SEARCH_MAX_TRIALS, next->name, next->value)
                    : 0;
    fprintf(stderr, "%*s\r", used < WIDTH ? WIDTH - used : 0, "");
}

static cli_exit run_trial(tuning *job, const aim_param *param) {
    run_set runs;
    setting tried = setting_of_param(param->name, param->value, NULL);
    cli_exit result = runner_play(&job->runner, job->behaviour, &tried, &runs);
    if (result == CLI_OK) {
        score total = run_set_total(&runs);
        double rate = total.scored > 0 ? score_hit_rate(&total) : NAN;
        search_record(&job->search, (trial){param->value, rate});
        const trial *best = search_best(&job->search);
        if (best && best->value == param->value) job->best = total;
    } else {
        fprintf(stderr, "  note: with %s=%.12g\n", param->name, param->value);
    }
    run_set_free(&runs);
    return result;
}

static void print_result(const report *all, const tuned_param *tuned, const param_search *search) {
    double lowest = 1, highest = 0;
    for (size_t i = 0; i < search->count; i++) {
        lowest = fmin(lowest, search->trials[i].rate);
        highest = fmax(highest, search->trials[i].rate);
    }
    const score *best = &tuned->score;
    rate_interval interval = score_interval(best);
    printf("%s%s=%.12g hits %.1f%% (%zu of %zu shots; 95%% interval %.1f - %.1f%%)\n",
           tuned->reached ? "" : "The nearest: ", tuned->name, tuned->value,
           100 * score_hit_rate(best), best->hits, best->scored, 100 * interval.low,
           100 * interval.high);
    printf("Tried %zu values from %g to %g, which hit %.1f to %.1f%%.\n", search->count,
           search->param.min, search->param.max, 100 * lowest, 100 * highest);
    if (!all->played) return;
    score played = run_set_total(all->played);
    printf("As played, %zu of %zu shots hit (%.1f%%).\n" REPORT_NO_DODGING, played.hits,
           played.scored, 100 * score_hit_rate(&played));
}

static cli_exit conclude(const tuning *job) {
    const command_line *call = job->call;
    report all = report_of(&job->runner, NULL, 0);
    report_inferred(call->json ? stderr : stdout, &all);
    const trial *best = search_best(&job->search);
    if (!best) {
        cli_complain("no shot was scored at any value of %s; eval says why", call->param);
        return CLI_FAULT;
    }
    double within = fmax(tolerance, 0.5 / (double)job->best.scored);
    bool reached = call->best || fabs(best->rate - call->hit_rate) <= within;
    tuned_param tuned = {call->param, best->value, reached, job->best, job->search.count};
    if (call->json) {
        report_tuned_json(stdout, &all, &tuned);
    } else {
        print_result(&all, &tuned, &job->search);
    }
    if (reached) return CLI_OK;
    cli_complain("no value of %s that was tried reaches a hit rate of %g%%", call->param,
                 100 * call->hit_rate);
    return CLI_FAULT;
}

static cli_exit tune(const command_line *call, const arguments *given) {
    if (given->behaviours.count > 1) {
        cli_complain("tune takes one behaviour, not %zu", given->behaviours.count);
        return CLI_WRONG_CALL;
    }
    if (!names_exist(call, &given->behaviours)) return CLI_WRONG_CALL;
    tuning job = {call, given->behaviours.items, .search.goal = call->best ? 1 : call->hit_rate};
    cli_exit result = runner_open(&job.runner, call, given);
    if (result == CLI_OK) result = find_range(&job);

    aim_param next = job.search.param;
    while (result == CLI_OK && search_next(&job.search, &next.value)) {
        show_progress(&job, &next);
        result = run_trial(&job, &next);
        show_progress(&job, NULL);
    }
    warnings_finish(&job.runner.warnings, result == CLI_OK);
    if (result == CLI_OK) result = conclude(&job);
    runner_close(&job.runner);
    return result;
}

static cli_exit run_tune(const command_line *call) {
    if (!check_goal(call)) return CLI_WRONG_CALL;
    arguments given;
    cli_exit result = arguments_load(&given, call);
    if (result == CLI_OK) result = tune(call, &given);
    arguments_free(&given);
    return result;
}

const subcommand tune_subcommand = {
    .use = FOR_TUNE,
    .name = "tune",
    .arguments =
        "BEHAVIOUR (TRACE... | FIGHT.aimrec...) --param=NAME (--hit-rate=X | --best) [FLAGS]",
    .summary = "Find the value of a param that gives a hit rate.",
    .description = "Each value is scored as eval would score it. The script is not changed.\n"
                   "If no value gets there, it prints the nearest and exits with 1.\n"
                   "With a game's recording, each value is a replay of that fight.",
    .example = "aimkit tune near_miss freedoom1-demo1 --param=gap --hit-rate=10%",
    .run = run_tune,
};
