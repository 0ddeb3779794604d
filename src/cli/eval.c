/* aimkit eval: scores behaviours in the ring duel. */
#include "cli/eval.h"

#include <stdlib.h>

#include "cli/duels.h"
#include "cli/params.h"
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
    bool inferred = report_inferred(call->json ? stderr : stdout, results->duel);
    if (call->json) {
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

static cli_exit evaluate(const options *call, const inputs *in) {
    if (!check_outputs(call, in) || !params_exist(call, &in->behaviours)) return CLI_WRONG_CALL;
    duels job;
    cli_exit result = duels_settle(&job, call, in);
    size_t count = in->behaviours.count;
    behaviour_results *played = cli_allocate(count, sizeof *played);
    for (size_t i = 0; i < count && result == CLI_OK; i++)
        result = duels_play(&job, &in->behaviours.items[i], NULL, &played[i]);
    log_finish(&job.log, result == CLI_OK);
    if (result == CLI_OK) result = publish(call, &(report){&job.setup, played, count});
    for (size_t i = 0; i < count; i++) duels_free(&played[i]);
    free(played);
    return result;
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
    .arguments = "BEHAVIOUR... TRACE... [FLAGS]",
    .summary = "Measure how often behaviours hit a recorded player.",
    .description = "A shooter fires from all round the target, and sees only the movement so far.\n"
                   "A behaviour is a Lua file, and a trace is CSV with the columns t,x,y[,z].\n"
                   "Stock ones go by their bare names, which aimkit --help lists.",
    .example = "aimkit eval direct lead freedoom1-demo1 --distance=384 --speed=700 --radius=27",
    .run = run_eval,
};
