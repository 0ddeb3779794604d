/* aimkit eval: scores behaviours in the ring duel, in a scene, or in a replay of a recorded game.
 */
#include <stdlib.h>
#include <string.h>

#include "cli/report.h"

/* ---- Writing --shots and --plot, without destroying a file of the user's ---- */

static char *folder_of(const char *path) {
    return cli_need(print_new("%.*s.", (int)(path_name(path) - path), path));
}

/* Whether two paths lead to one file, which need not exist yet. */
static bool are_one_file(const char *a, const char *b) {
    if (!a || !b) return false;
    char *a_folder = folder_of(a), *b_folder = folder_of(b);
    bool same_place = path_same_file(a_folder, b_folder) && strcmp(path_name(a), path_name(b)) == 0;
    free(a_folder);
    free(b_folder);
    return same_place || path_same_file(a, b);
}

static bool is_among(const char *path, const file_list *list) {
    for (size_t i = 0; i < list->count; i++)
        if (path_same_file(path, list->items[i].path)) return true;
    return false;
}

/* A NULL path means that the call did not ask for the file. An earlier file of shots also reads as
 * a trace, so it may be one of the inputs. */
static bool is_safe_to_write(const char *flag_name, const char *path, const output_kind *kind,
                             const arguments *given) {
    message_text why;
    if (!path) return true;
    if (is_among(path, &given->behaviours) || is_among(path, &given->sources)) {
        cli_complain("--%s would overwrite %s, which is one of the inputs", flag_name, path);
        return false;
    }
    if (output_may_replace(path, kind, &why)) return true;
    cli_complain("--%s %s", flag_name, why.text);
    return false;
}

static bool check_outputs(const command_line *call, const arguments *given) {
    if (call->each_preset && (call->preset || call->shots_path || call->plot_path)) {
        cli_complain("--each-preset does not go with --%s", call->preset       ? "preset"
                                                            : call->shots_path ? "shots"
                                                                               : "plot");
        return false;
    }
    if (are_one_file(call->shots_path, call->plot_path)) {
        cli_complain("--shots and --plot both name %s", call->plot_path);
        return false;
    }
    return is_safe_to_write("shots", call->shots_path, &shots_output, given) &&
           is_safe_to_write("plot", call->plot_path, &plot_output, given);
}

static bool write_output(const char *path, const output_kind *kind, file_writer *writer,
                         const report *all) {
    message_text why;
    if (!path || output_write(path, kind, writer, all, &why)) return true;
    cli_complain("%s", why.text);
    return false;
}

/* ---- The subcommand ---- */

static bool publish(const command_line *call, const report *all) {
    bool inferred = report_inferred(call->json ? stderr : stdout, all);
    if (inferred && !call->json) putchar('\n');
    (call->json ? report_json : report_table)(stdout, all);
    (void)fflush(stdout);
    bool shots_written = write_output(call->shots_path, &shots_output, report_shots, all);
    bool plot_written = write_output(call->plot_path, &plot_output, report_plot, all);
    return shots_written && plot_written;
}

typedef LIST(run_set) run_sets;

static cli_exit add_runs(runner *job, const named_file *behaviour, const char *preset,
                         run_sets *sets) {
    if (!LIST_ADD(*sets, (run_set){0})) cli_out_of_memory();
    short_text stage = formatted("%s%s%s", behaviour ? behaviour->label : "",
                                 behaviour && preset && *preset ? ", " : "", preset ? preset : "");
    run_request request = {behaviour, preset, .seeds = job->seeds, .stage = stage.text};
    return runner_play(job, request, &sets->items[sets->count - 1]);
}

/* Under --each-preset, the runs with no preset come first, and show which presets there are. */
static cli_exit play_behaviour(runner *job, const named_file *behaviour, run_sets *sets) {
    if (!job->call->each_preset) return add_runs(job, behaviour, job->call->preset, sets);
    uint32_t first = sets->count;
    cli_exit result = add_runs(job, behaviour, "", sets);
    for (uint32_t i = 0; result == CLI_OK && i < sets->items[first].presets.count; i++)
        result = add_runs(job, behaviour, sets->items[first].presets.items[i].text, sets);
    return result;
}

static cli_exit evaluate(const command_line *call, const arguments *given) {
    if (!check_outputs(call, given)) return CLI_WRONG_CALL;
    bool games_own = given->recordings && given->behaviours.count == 0;
    runner job;
    run_sets sets = {0};
    cli_exit result = runner_open(&job, call, given);
    if (result == CLI_OK && given->behaviours.count == 0)
        result = play_behaviour(&job, NULL, &sets);
    for (size_t i = 0; i < given->behaviours.count && result == CLI_OK; i++)
        result = play_behaviour(&job, &given->behaviours.items[i], &sets);
    warnings_finish(&job.warnings, result == CLI_OK);

    /* A failed replay still has the shots as played to report. A fault in one of the game's own
     * scripts would not have stopped the game, so it does not stop the report either. */
    report all = report_of(&job, sets.items, sets.count);
    bool has_report = result == CLI_OK || all.failure || (games_own && result == CLI_FAULT);
    if (has_report && !publish(call, &all)) result = CLI_FAULT;

    for (size_t i = 0; i < sets.count; i++) run_set_free(&sets.items[i]);
    free(sets.items);
    runner_close(&job);
    return result;
}

static cli_exit run_eval(const command_line *call) {
    arguments given;
    cli_exit result = arguments_load(&given, call);
    if (result == CLI_OK) result = evaluate(call, &given);
    arguments_free(&given);
    return result;
}

const subcommand eval_subcommand = {
    .use = FOR_EVAL,
    .name = "eval",
    .arguments =
        "(BEHAVIOUR... TRACE... | [BEHAVIOUR...] (--scene=FILE | FIGHT.aimrec...)) [FLAGS]",
    .summary = "Measure how often behaviours hit, and how much damage they deal.",
    .description =
        "A shooter fires from all round the target, and sees only the movement so far.\n"
        "A behaviour is a Lua file, and a trace is CSV with the columns t,x,y[,z].\n"
        "Stock ones go by their bare names, which aimkit --help lists.\n\n"
        "A scene is played once for each seed, and also gives the time to kill its player.\n\n"
        "A FIGHT.aimrec is what a game wrote with aim_world_record. Its shots as played\n"
        "are set beside a replay: with the game's scripts as they are on disk now, or\n"
        "with each BEHAVIOUR in their place. The duel's and weapons' flags do not apply.",
    .example = "aimkit eval direct lead freedoom1-demo1 --distance=384 --speed=700 --radius=27",
    .run = run_eval,
};
