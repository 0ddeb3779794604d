/* aimkit eval: scores behaviours in the ring duel. */
#include "cli/output.h"
#include "cli/params.h"
#include "cli/subcommand.h"

static bool check_outputs(const options *call, const inputs *in) {
    if (output_same_file(call->shots_path, call->plot_path)) {
        cli_complain("--shots and --plot both name %s", call->plot_path);
        return false;
    }
    return output_is_safe("shots", call->shots_path, in) &&
           output_is_safe("plot", call->plot_path, in);
}

static cli_exit publish(const options *call, const report *results) {
    bool inferred = rules_print_inferred(call->json ? stderr : stdout, results->duel);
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
    rules duel;
    cli_exit result = rules_settle(&duel, call, &in->traces);
    if (result != CLI_OK) return result;

    size_t behaviours = in->behaviours.count, traces = in->traces.count;
    bout *bouts = cli_allocate(behaviours * traces, sizeof *bouts);
    for (size_t i = 0; i < behaviours && result == CLI_OK; i++)
        result = duel_run(&duel, &in->behaviours.items[i], NULL, &in->traces, bouts + i * traces);
    if (result == CLI_OK) result = publish(call, &(report){&duel, bouts, behaviours, traces});
    duel_free(bouts, behaviours * traces);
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
