/* aimkit tune: finds the value of a param that gives a hit rate. */
#include "cli/tune.h"

#include <math.h>

#include "cli/duels.h"
#include "cli/params.h"
#include "cli/replays.h"
#include "cli/report/escape.h"
#include "cli/report/fight_json.h"
#include "cli/report/fight_table.h"
#include "cli/report/json.h"
#include "cli/search.h"

/* A goal is reached within this, or within half a shot's worth if that is more. */
static const double tolerance = 0.01;

typedef struct tuning {
    const options *call;
    const inputs *in;
    duels duels;     /* For traces... */
    replays replays; /* ...or for recordings. */
    search search;
    score best; /* Of search_best. */
} tuning;

static bool check_goal(const options *call) {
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

static cli_exit find_range(tuning *job) {
    const char *path = job->in->behaviours.items->path, *name = job->call->param;
    test_world_def def = options_world_def(job->call, path);
    test_world test;
    cli_exit result = test_world_open(&test, &def) ? CLI_OK : log_error(&test);
    const aim_any_param *param = test_world_param(&test, name);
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
    test_world_close(&test);
    return result;
}

/* The cursor is left at the start of the line, so that the next output overwrites it. */
static void show_progress(const tuning *job, const aim_param *next) {
    enum { WIDTH = 64 };
    if (!stream_is_terminal(stderr)) return;
    int used = next ? fprintf(stderr, "trial %zu of at most %d: %s=%g", job->search.count + 1,
                              SEARCH_MAX_TRIALS, next->name, next->value)
                    : 0;
    fprintf(stderr, "%*s\r", used < WIDTH ? WIDTH - used : 0, "");
}

static cli_exit run_trial(tuning *job, const aim_param *param) {
    behaviour_results played;
    const input *behaviour = job->in->behaviours.items;
    setting tried = setting_of_param(param->name, param->value, NULL);
    cli_exit result = job->in->fights ? replays_play(&job->replays, behaviour, &tried, &played)
                                      : duels_play(&job->duels, behaviour, &tried, &played);
    if (result == CLI_OK) {
        score s = report_score(played.results, played.count);
        search_record(&job->search, (trial){param->value, s.shots > 0 ? s.hit_rate : NAN});
        const trial *best = search_best(&job->search);
        if (best && best->value == param->value) job->best = s;
    } else {
        fprintf(stderr, "  note: with %s=%.12g\n", param->name, param->value);
    }
    report_free(&played);
    return result;
}

static score score_as_played(const tuning *job) {
    return report_score(job->replays.played.results, job->replays.played.count);
}

static void print_json(const tuning *job, double value, bool reached) {
    fputs("{\"param\": ", stdout);
    escape_json(stdout, job->call->param);
    fputs(", \"value\": ", stdout);
    report_json_number(stdout, value);
    printf(", \"reached\": %s, ", reached ? "true" : "false");
    report_json_score(stdout, &job->best);
    printf(", \"trials\": %zu, ", job->search.count);
    if (job->in->fights) {
        report_json_played(stdout, score_as_played(job));
        fputs(", \"duel\": null", stdout);
    } else {
        report_json_duel(stdout, &job->duels.setup);
    }
    puts("}");
}

static void print_text(const tuning *job, double value, bool reached) {
    const search *s = &job->search;
    double lowest = 1, highest = 0;
    for (size_t i = 0; i < s->count; i++) {
        lowest = fmin(lowest, s->trials[i].rate);
        highest = fmax(highest, s->trials[i].rate);
    }
    printf("%s%s=%.12g hits %.1f%% (%zu of %zu shots; 95%% interval %.1f - %.1f%%)\n",
           reached ? "" : "The nearest: ", s->param.name, value, 100 * job->best.hit_rate,
           job->best.hits, job->best.shots, 100 * job->best.low, 100 * job->best.high);
    printf("Tried %zu values from %g to %g, which hit %.1f to %.1f%%.\n", s->count, s->param.min,
           s->param.max, 100 * lowest, 100 * highest);
    if (!job->in->fights) return;
    score played = score_as_played(job);
    printf("As played, %zu of %zu shots hit (%.1f%%).\n" REPORT_NO_DODGING, played.hits,
           played.shots, 100 * played.hit_rate);
}

static cli_exit conclude(const tuning *job) {
    const options *call = job->call;
    if (!job->in->fights) report_inferred(call->json ? stderr : stdout, &job->duels.setup);
    const trial *best = search_best(&job->search);
    if (!best) {
        cli_complain("no shot was scored at any value of %s; eval says why", call->param);
        return CLI_FAULT;
    }
    double within = fmax(tolerance, 0.5 / (double)job->best.shots);
    bool reached = call->best || fabs(best->rate - call->hit_rate) <= within;
    (call->json ? print_json : print_text)(job, best->value, reached);
    if (reached) return CLI_OK;
    cli_complain("no value of %s that was tried reaches a hit rate of %g%%", call->param,
                 100 * call->hit_rate);
    return CLI_FAULT;
}

static cli_exit tune(const options *call, const inputs *in) {
    if (in->behaviours.count > 1) {
        cli_complain("tune takes one behaviour, not %zu", in->behaviours.count);
        return CLI_WRONG_CALL;
    }
    if (!params_exist(call, &in->behaviours)) return CLI_WRONG_CALL;
    tuning job = {.call = call, .in = in, .search.goal = call->best ? 1 : call->hit_rate};
    cli_exit result =
        in->fights ? replays_settle(&job.replays, call, in) : duels_settle(&job.duels, call, in);
    if (result == CLI_OK) result = find_range(&job);

    aim_param next = job.search.param;
    while (result == CLI_OK && search_next(&job.search, &next.value)) {
        show_progress(&job, &next);
        result = run_trial(&job, &next);
        show_progress(&job, NULL);
    }
    log_finish(&job.duels.log, result == CLI_OK);
    if (result == CLI_OK) result = conclude(&job);
    replays_finish(&job.replays);
    return result;
}

static cli_exit run_tune(const options *call) {
    if (!check_goal(call)) return CLI_WRONG_CALL;
    inputs in;
    cli_exit result = inputs_load(&in, call);
    if (result == CLI_OK) result = tune(call, &in);
    inputs_free(&in);
    return result;
}

const subcommand tune_subcommand = {
    .id = FOR_TUNE,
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
