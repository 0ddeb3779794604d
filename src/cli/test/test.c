/* aimkit test: runs the tests in Lua files, and sums them up. */
#include "cli/test/test.h"

#include "cli/flags.h"
#include "cli/test/runner.h"

static cli_exit run_test(const options *call) {
    if (call->file_count == 0) {
        cli_complain("name a test file: a Lua file that returns a table of functions");
        return CLI_WRONG_CALL;
    }
    test_count count = {0};
    for (size_t i = 0; i < call->file_count; i++) runner_run(call->files[i], &call->stock, &count);
    printf("%d passed, %d failed\n", count.passed, count.failed);
    return count.failed > 0 ? CLI_FAULT : CLI_OK;
}

command_syntax test_syntax(void) {
    static const flag help = {"Flags", "help",          NULL, NULL, offsetof(options, help),
                              0,       "show this page"};
    command_syntax syntax = flags_of(test_subcommand.id, test_subcommand.name);
    syntax.flags = &help;
    syntax.flag_count = 1;
    return syntax;
}

const subcommand test_subcommand = {
    .name = "test",
    .arguments = "FILE.lua...",
    .summary = "Run tests that keep your enemies as they were tuned.",
    .description = "Each file returns a table of functions. They call play{ scene = FILE },\n"
                   "play{ recording = FILE } or play{ behaviour = FILE, trace = FILE }, and\n"
                   "assert what they like of each behaviour's hit_rate and shots.",
    .example = "aimkit test enemies_test.lua",
    .run = run_test,
};
