/* aimkit eval: scores behaviours in the ring duel, or in a replay of a recorded game. */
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

static cli_exit evaluate(const command_line *call, const arguments *given) {
    bool games_own = given->behaviours.count == 0; /* The call replays the game's own scripts. */
    if (!check_outputs(call, given) || (!games_own && !names_exist(call, &given->behaviours)))
        return CLI_WRONG_CALL;

    runner job;
    cli_exit result = runner_open(&job, call, given);
    size_t count = games_own ? 1 : given->behaviours.count;
    run_set *sets = cli_allocate(count, sizeof *sets);
    for (size_t i = 0; i < count && result == CLI_OK; i++)
        result = runner_play(&job, games_own ? NULL : &given->behaviours.items[i], NULL, &sets[i]);
    warnings_finish(&job.warnings, result == CLI_OK);

    /* A failed replay still has the shots as played to report. A fault in one of the game's own
     * scripts would not have stopped the game, so it does not stop the report either. */
    report all = report_of(&job, sets, count);
    bool has_report = result == CLI_OK || all.failure || (games_own && result == CLI_FAULT);
    if (has_report && !publish(call, &all)) result = CLI_FAULT;

    for (size_t i = 0; i < count; i++) run_set_free(&sets[i]);
    free(sets);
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
    .arguments = "(BEHAVIOUR... TRACE... | [BEHAVIOUR...] FIGHT.aimrec...) [FLAGS]",
    .summary = "Measure how often behaviours hit a recorded player.",
    .description =
        "A shooter fires from all round the target, and sees only the movement so far.\n"
        "A behaviour is a Lua file, and a trace is CSV with the columns t,x,y[,z].\n"
        "Stock ones go by their bare names, which aimkit --help lists.\n\n"
        "A FIGHT.aimrec is what a game wrote with aim_world_record. Its shots as played\n"
        "are set beside a replay: with the game's scripts as they are on disk now, or\n"
        "with each BEHAVIOUR in their place. The duel's and weapons' flags do not apply.",
    .example = "aimkit eval direct lead freedoom1-demo1 --distance=384 --speed=700 --radius=27",
    .run = run_eval,
};
