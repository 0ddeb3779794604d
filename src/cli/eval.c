/* aimkit eval: scores behaviours in the ring duel, or in a recorded fight. */
#include "cli/eval.h"

#include <stdlib.h>

#include "cli/duels.h"
#include "cli/params.h"
#include "cli/replays.h"
#include "cli/report/fight_json.h"
#include "cli/report/fight_table.h"
#include "cli/report/json.h"
#include "cli/report/output.h"
#include "cli/report/plot.h"
#include "cli/report/shots.h"
#include "cli/report/table.h"

static bool check_outputs(const options *call, const inputs *in) {
    if (output_same_file(call->shots_path, call->plot_path)) {
        cli_complain("--shots and --plot both name %s", call->plot_path);
        return false;
    }
    return output_is_safe("shots", call->shots_path, in) &&
           output_is_safe("plot", call->plot_path, in);
}

static cli_exit publish(const options *call, const report *results) {
    bool inferred = results->duel && report_inferred(call->json ? stderr : stdout, results->duel);
    if (results->played) {
        (call->json ? report_fight_json : report_fight_table)(stdout, results);
    } else if (call->json) {
        report_json(stdout, results);
    } else {
        if (inferred) putchar('\n');
        report_table(stdout, results);
    }
    (void)fflush(stdout);
    bool shots_written = output_write(call->shots_path, report_shots, results);
    bool plot_written = output_write(call->plot_path, report_plot, results);
    return shots_written && plot_written ? CLI_OK : CLI_FAULT;
}

static cli_exit evaluate_duels(const options *call, const inputs *in) {
    duels job;
    cli_exit result = duels_settle(&job, call, in);
    size_t count = in->behaviours.count;
    behaviour_results *played = cli_allocate(count, sizeof *played);
    for (size_t i = 0; i < count && result == CLI_OK; i++)
        result = duels_play(&job, &in->behaviours.items[i], NULL, &played[i]);
    log_finish(&job.log, result == CLI_OK);
    if (result == CLI_OK) result = publish(call, &(report){&job.setup, played, .count = count});
    for (size_t i = 0; i < count; i++) report_free(&played[i]);
    free(played);
    return result;
}

/* A fault in one of the game's own scripts still leaves a report, as it left a game. */
static cli_exit evaluate_replays(const options *call, const inputs *in) {
    replays job;
    cli_exit result = replays_settle(&job, call, in);
    bool own = in->behaviours.count == 0;
    size_t count = own ? 1 : in->behaviours.count;
    behaviour_results *replayed = cli_allocate(count, sizeof *replayed);
    for (size_t i = 0; i < count && result == CLI_OK; i++)
        result = replays_play(&job, own ? NULL : &in->behaviours.items[i], NULL, &replayed[i]);
    if (job.failure.text[0]) {
        publish(call, &(report){.played = &job.played, .failure = job.failure.text});
    } else if (result == CLI_OK || (own && result == CLI_FAULT)) {
        if (publish(call, &(report){NULL, replayed, count, .played = &job.played}) != CLI_OK)
            result = CLI_FAULT;
    }
    for (size_t i = 0; i < count; i++) report_free(&replayed[i]);
    free(replayed);
    replays_finish(&job);
    return result;
}

static cli_exit evaluate(const options *call, const inputs *in) {
    if (!check_outputs(call, in) ||
        (in->behaviours.count > 0 && !params_exist(call, &in->behaviours)))
        return CLI_WRONG_CALL;
    return in->fights ? evaluate_replays(call, in) : evaluate_duels(call, in);
}

static cli_exit run_eval(const options *call) {
    inputs in;
    cli_exit result = inputs_load(&in, call);
    if (result == CLI_OK) result = evaluate(call, &in);
    inputs_free(&in);
    return result;
}

const subcommand eval_subcommand = {
    .id = FOR_EVAL,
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
