/* aimkit tune: finds the value of a param that gives a hit rate, a damage rate or a time to kill,
 * and can write that value into the script. */
#include <errno.h>
#include <math.h>
#include <string.h>

#include "cli/param_search.h"
#include "cli/report.h"
#include "playtest/write.h"

typedef struct tuning {
    const command_line *call;
    const named_file *behaviour;
    file_bytes source; /* Under --write: the script as it was before the first trial. */
    runner runner;
    param_search search;
    run_set best;  /* The runs of the trial that search_best gives. */
    size_t trials; /* Of both searches. */
} tuning;

/* ---- Goals. Each is a rate: of hits, of damage, or of kills a second. ---- */

static bool is_of_hits(const command_line *call) {
    return call->best || call->hit_rate >= 0;
}

static double goal_of(const command_line *call) {
    if (is_of_hits(call)) return call->best ? 1 : call->hit_rate;
    if (call->time_to_kill > 0) return 1 / call->time_to_kill;
    return call->most_damage ? INFINITY : call->damage_rate;
}

/* NaN if the runs say nothing of the rate. */
static double rate_of(const command_line *call, const run_set *runs) {
    score total = run_set_total(runs);
    if (is_of_hits(call)) return total.scored > 0 ? score_hit_rate(&total) : NAN;
    if (runs->seconds <= 0) return NAN;
    if (call->time_to_kill == 0) return total.damage / runs->seconds;
    const scene_damage *damage = &runs->scene->total;
    return 1 / time_to_kill(damage, tally_rate(&damage->player));
}

/* A hit rate must be within one percentage point or, on a short trace, within half a shot. Damage
 * must be within a twentieth. */
static bool is_reached(const command_line *call, const run_set *runs, double rate) {
    if (call->best) return true;
    if (call->most_damage) return rate > 0;
    double within = is_of_hits(call) ? fmax(0.01, 0.5 / (double)run_set_total(runs).scored)
                                     : 0.05 * goal_of(call);
    return fabs(rate - goal_of(call)) <= within;
}

static short_text goal_text(const command_line *call) {
    if (is_of_hits(call)) return formatted("a hit rate of %g%%", 100 * call->hit_rate);
    if (call->time_to_kill > 0) return formatted("a time to kill of %g s", call->time_to_kill);
    if (call->most_damage) return formatted("any damage");
    return formatted("%g damage a second", call->damage_rate);
}

static bool check_goal(const command_line *call) {
    int goals = call->best + (call->hit_rate >= 0) + (call->time_to_kill > 0) +
                (call->damage_rate >= 0) + call->most_damage;
    if (!call->param) {
        cli_complain("say which param to tune, with --param=NAME");
    } else if (goals != 1) {
        cli_complain(
            "give one goal: either --hit-rate=X or --best, or else --time-to-kill=SECONDS, "
            "--damage-rate=D or --most-damage");
    } else if (call->time_to_kill > 0 && !call->scene) {
        cli_complain("--time-to-kill needs --scene=FILE, whose player has health; otherwise divide "
                     "the health by the time, and give --damage-rate");
    } else if (settings_find(&call->settings, SET_PARAM, call->param)) {
        cli_complain("%s cannot be both tuned and fixed by --set", call->param);
    } else if (call->preset && strlen(call->preset) >= NAME_SIZE) {
        cli_complain("a preset's name has up to %d bytes", NAME_SIZE - 1);
    } else {
        return true;
    }
    return false;
}

/* ---- Searching ---- */

/* Gives the search the param's default, range and step, or complains if it has no range. */
static cli_exit find_range(tuning *job) {
    const char *path = job->behaviour->path, *name = job->call->param;
    solo_world_def def = command_line_world(job->call, path);
    def.settings = NULL;
    solo_world test;
    cli_exit result = solo_world_open(&test, &def) ? CLI_OK : complain_of_world(&test);
    const aim_any_param *param = solo_world_param(&test, name);
    loaded_behaviour loaded = {job->behaviour->label, test.world, test.behaviour};
    if (result == CLI_OK && !require_param(name, &loaded, 1)) {
        result = CLI_WRONG_CALL;
    } else if (result == CLI_OK && param && param->kind != AIM_NUMBER) {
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

static cli_exit run_trial(tuning *job, double value, uint64_t seeds) {
    const char *name = job->call->param;
    setting tried = setting_of_param(name, value, NULL);
    short_text stage =
        formatted("trial %zu of at most %d: %s=%g", ++job->trials,
                  SEARCH_MAX_TRIALS + (job->call->scene ? SEARCH_MAX_REFINED : 0), name, value);
    run_request request = {job->behaviour, job->call->preset, &tried, seeds, stage.text};
    run_set runs;
    cli_exit result = runner_play(&job->runner, request, &runs);
    if (result != CLI_OK) fprintf(stderr, "  note: with %s=%.12g\n", name, value);
    if (result == CLI_OK) search_record(&job->search, (trial){value, rate_of(job->call, &runs)});
    const trial *best = search_best(&job->search);
    bool is_best = result == CLI_OK && best && best->value == value;
    run_set_free(is_best ? &job->best : &runs);
    if (is_best) job->best = runs;
    return result;
}

/* A refined trial has a standard error of this fraction of its rate, and the search stops when it
 * is as near as that. Together they keep a value well within a tenth on other seeds. */
static const double wanted_error = 0.02;

/* The seeds that bring a scene's error down to wanted_error, going by the best trial; but if its
 * seeds differ at all, `least` times as many as it had. */
static uint64_t seeds_needed(const tuning *job, double least) {
    enum { MOST_SEEDS = 400 };
    const scene_runs *scene = job->best.scene;
    const damage_tally *tally =
        job->call->time_to_kill > 0 ? &scene->total.player : &scene->total.all;
    double seeds = (double)job->best.count, excess = tally_error(tally) / wanted_error;
    if (excess == 0) return job->best.count;
    double room = 0.5 * seeds * MOST_SHOTS / (double)scene->shot_count;
    return (uint64_t)fmin(seeds * fmax(excess * excess, least), fmin(MOST_SEEDS, room));
}

/* A few seeds may all miss the rare run that is unlike the rest, as when the player stays in cover.
 * So this takes at least three times as many, and starts again if those show a need for more. */
static cli_exit refine(tuning *job, const param_search *rough) {
    uint64_t seeds = seeds_needed(job, 3);
    if (seeds <= job->best.count) return CLI_OK;
    cli_exit result = CLI_OK;
    job->search.count = 0;
    if (job->call->best) job->search.goal = INFINITY;
    for (double value; result == CLI_OK && search_refine(&job->search, rough, &value);) {
        result = run_trial(job, value, seeds);
        if (job->search.count > 1 || seeds_needed(job, 1) < 2 * seeds) continue;
        seeds = seeds_needed(job, 1);
        job->search.count = 0;
    }
    return result;
}

/* Unless the call fixes the seeds, a scene's search is only rough, and a second one refines it with
 * more seeds. *rough is the first search. */
static cli_exit search(tuning *job, param_search *rough) {
    const command_line *call = job->call;
    bool refines = call->scene && call->seeds == 0;
    double goal = goal_of(call), scale = isinf(goal) ? 0 : goal, value;
    job->search.goal = goal;
    /* The search ends within half the last digit that is printed. */
    job->search.close_enough = is_of_hits(call) ? 0.0005 : 0.002 * scale;
    if (refines && !call->best) job->search.close_enough = wanted_error * scale;

    cli_exit result = CLI_OK;
    while (result == CLI_OK && search_next(&job->search, &value))
        result = run_trial(job, value, job->runner.seeds);
    *rough = job->search;
    return result == CLI_OK && refines && job->best.scene ? refine(job, rough) : result;
}

/* ---- The result ---- */

/* A rough trial has few seeds, and by luck may seem nearer to a missed goal than the nearest value
 * really is. So the rough rates are left out if the goal was missed with more seeds. */
static void print_range(const tuning *job, const param_search *search, bool reached) {
    const command_line *call = job->call;
    double lowest = rate_of(call, &job->best), highest = lowest;
    for (size_t i = 0; i < search->count; i++) {
        lowest = fmin(lowest, search->trials[i].rate);
        highest = fmax(highest, search->trials[i].rate);
    }
    printf("Tried %zu values from %g to %g", search->count, search->param.min, search->param.max);
    if (!reached && job->best.scene && job->best.count > job->runner.seeds) {
        puts(".");
    } else if (is_of_hits(call)) {
        printf(", which hit %.1f to %.1f%%.\n", 100 * lowest, 100 * highest);
    } else if (call->time_to_kill > 0 && highest > 0) {
        printf(", which kill in %s at the soonest, and %s at the latest.\n",
               report_time(1 / highest).text, report_time(1 / lowest).text);
    } else {
        printf(", which deal %g to %g a second.\n", round_to_digits(lowest, 3),
               round_to_digits(highest, 3));
    }
}

static void print_damage(const run_set *runs, double damage) {
    printf("It deals %g damage a second",
           round_to_digits(runs->seconds > 0 ? damage / runs->seconds : 0, 3));
    const scene_damage *total = runs->scene ? &runs->scene->total : NULL;
    bool kills = total && total->player.damage > 0;
    if (kills)
        printf(", and kills in %s",
               report_time(time_to_kill(total, tally_rate(&total->player))).text);
    if (kills && runs->count > 1)
        printf(" (%s - %s between %zu seeds)",
               report_time(time_to_kill(total, total->player.highest)).text,
               report_time(time_to_kill(total, total->player.lowest)).text, runs->count);
    puts(".");
}

static void print_scene_notes(const tuning *job) {
    const scene_runs *scene = job->best.scene;
    report_scene_notes(stdout, &job->best);
    if (scene->scripts.count > 1 && !job->call->in_place_of)
        printf("note: this counts all the scene's turrets; --in-place-of=%s counts only that "
               "script's\n",
               path_stem(job->behaviour->path).text);
    if (tally_error(&scene->total.all) > 2 * wanted_error)
        printf("note: on other seeds it %s\n", report_seeds_advice(&job->best).text);
}

static void print_result(const tuning *job, const report *all, const tuned_param *tuned,
                         const param_search *rough) {
    score best = run_set_total(tuned->runs);
    rate_interval interval = score_interval(&best);
    printf("%s%s=%.12g hits %.1f%% (%zu of %zu shots; 95%% interval %.1f - %.1f%%)\n",
           tuned->reached ? "" : "The nearest: ", tuned->name, tuned->value,
           100 * score_hit_rate(&best), best.hits, best.scored, 100 * interval.low,
           100 * interval.high);
    if (job->call->scene || !is_of_hits(job->call)) print_damage(tuned->runs, best.damage);
    print_range(job, rough, tuned->reached);
    if (tuned->written)
        printf("Wrote it to %s, %s%s.\n", job->behaviour->path,
               *tuned->preset ? "in the preset " : "as the default", tuned->preset);
    if (job->call->scene) print_scene_notes(job);
    if (!all->played) return;
    score played = run_set_total(all->played);
    printf("As played, %zu of %zu shots hit (%.1f%%).\n" REPORT_NO_DODGING, played.hits,
           played.scored, 100 * score_hit_rate(&played));
}

/* The preset that was named; or else the scene's or the game's, if the script has that one. */
static const char *preset_to_write(const tuning *job) {
    const char *in_play = job->best.preset_in_play.text;
    if (job->call->preset) return job->call->preset;
    return run_set_has_preset(&job->best, in_play) ? in_play : "";
}

static cli_exit conclude(const tuning *job, const param_search *rough) {
    const command_line *call = job->call;
    report all = report_of(&job->runner, NULL, 0);
    report_inferred(call->json ? stderr : stdout, &all);
    const trial *best = search_best(&job->search);
    if (!best) {
        cli_complain("no shot was scored at any value of %s; eval says why", call->param);
        return CLI_FAULT;
    }
    tuned_param tuned = {call->param, best->value, is_reached(call, &job->best, best->rate),
                         &job->best,  job->trials, .preset = preset_to_write(job)};
    param_override change = {.value = number_value(best->value)};
    print_to(change.name, sizeof change.name, "%s", call->param);
    message_text why;
    tuned.written = call->write && tuned.reached &&
                    write_param(job->behaviour->path, job->source, tuned.preset, &change, &why);
    if (call->json) {
        report_tuned_json(stdout, &all, &tuned);
    } else {
        print_result(job, &all, &tuned, rough);
    }
    if (!tuned.reached) {
        cli_complain("no value of %s that was tried reaches %s%s; give it a wider range or a finer "
                     "step in the script, or tune another param",
                     call->param, goal_text(call).text,
                     call->write ? ", so nothing was written" : "");
    } else if (call->write && !tuned.written) {
        cli_complain("%s", why.text);
    } else {
        return CLI_OK;
    }
    return CLI_FAULT;
}

/* ---- The subcommand ---- */

/* The script is read before the trials, so that an edit that is saved meanwhile is not lost. A
 * stock script is known by an absolute path that the user did not type. */
static cli_exit prepare_to_write(tuning *job) {
    const char *path = job->behaviour->path;
    bool is_stock = path_is_absolute(path);
    for (size_t i = 0; i < job->call->file_count; i++)
        is_stock &= strncmp(path, job->call->files[i], strlen(job->call->files[i])) != 0;
    if (is_stock) {
        cli_complain("--write would change a stock behaviour; copy %s, and tune the copy", path);
        return CLI_WRONG_CALL;
    }
    job->source = file_read(path);
    if (job->source.data) return CLI_OK;
    cli_complain("%s: cannot open it: %s", path, strerror(errno));
    return CLI_FAULT;
}

static cli_exit tune(const command_line *call, const arguments *given) {
    if (given->behaviours.count > 1) {
        cli_complain("tune takes one behaviour, not %zu", given->behaviours.count);
        return CLI_WRONG_CALL;
    }
    tuning job = {call, .behaviour = given->behaviours.items};
    param_search rough;
    cli_exit result = call->write ? prepare_to_write(&job) : CLI_OK;
    if (result == CLI_OK) result = runner_open(&job.runner, call, given);
    if (result == CLI_OK) result = find_range(&job);
    if (result == CLI_OK) result = search(&job, &rough);
    warnings_finish(&job.runner.warnings, result == CLI_OK);
    if (result == CLI_OK) result = conclude(&job, &rough);
    run_set_free(&job.best);
    runner_close(&job.runner);
    bytes_free(&job.source);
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
    .arguments = "BEHAVIOUR (TRACE... | --scene=FILE | FIGHT.aimrec...) --param=NAME GOAL [FLAGS]",
    .summary = "Find the value of a param that gives a hit rate, damage or a time to kill.",
    .description = "Each value is scored as eval would score it. Only --write changes the script.\n"
                   "If no value gets there, it prints the nearest and exits with 1.\n"
                   "With a game's recording, each value is a replay of that fight.",
    .example = "aimkit tune near_miss freedoom1-demo1 --param=gap --hit-rate=10%",
    .run = run_tune,
};
