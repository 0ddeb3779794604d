/* aimkit test: runs the tests in Lua files, and sums them up. */
#include "cli/test/test.h"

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

const subcommand test_subcommand = {
    .id = FOR_TEST,
    .name = "test",
    .arguments = "FILE.lua...",
    .summary = "Run tests that keep your enemies as they were tuned.",
    .description = "Each file returns a table of functions. They call play{ scene = FILE },\n"
                   "play{ recording = FILE } or play{ behaviour = FILE, trace = FILE }, and\n"
                   "assert what they like of each behaviour's hit_rate and shots.",
    .example = "aimkit test enemies_test.lua",
    .run = run_test,
};
