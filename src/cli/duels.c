/* Sets up and plays the duels of eval and tune, and says what goes wrong. */
#include "cli/duels.h"

#include "cli/flags.h"

cli_exit duels_settle(duels *job, const options *call, const inputs *in) {
    *job = (duels){call, in, .setup = call->duel};
    Message why;
    if (!flags_agree(&call->duel, "--", &why)) {
        cli_complain("%s", why.text);
        return CLI_WRONG_CALL;
    }
    switch (duel_settle(&job->setup, in->movements, in->traces.count, &why)) {
    case SETUP_BAD_WEAPON:
        cli_complain("the weapon's flags do not go together: %s", why.text);
        return CLI_WRONG_CALL;
    case SETUP_NO_SCALE:
        cli_complain("%s; give --distance", why.text);
        return CLI_WRONG_CALL;
    case SETUP_NO_MEMORY:
        cli_complain("%s", why.text);
        return CLI_FAULT;
    case SETUP_OK:
        break;
    }
    for (size_t i = 0; i < in->traces.count; i++) {
        if (duel_fits(&job->setup, &in->movements[i], &why)) continue;
        cli_complain("%s: %s", in->traces.items[i].path, why.text);
        return CLI_FAULT;
    }
    return CLI_OK;
}

cli_exit duels_play(duels *job, const input *behaviour, const setting *trial,
                    behaviour_results *out) {
    const inputs *in = job->in;
    *out = (behaviour_results){behaviour, in->traces.items, in->movements,
                               cli_allocate(in->traces.count, sizeof(duel_result)),
                               .count = in->traces.count};
    test_world_def def = options_world_def(job->call, behaviour->path);
    def.trial = trial;
    cli_exit result = CLI_OK;
    for (size_t i = 0; i < out->count && result == CLI_OK; i++) {
        test_world test;
        duel_equip(&job->setup, &in->movements[i], &def);
        if (log_open_world(&job->log, &test, def) &&
            duel_play(&job->setup, &in->movements[i], &test, &out->results[i])) {
            log_clear_world(&job->log, &test);
        } else {
            result = log_error(&test);
        }
        test_world_close(&test);
    }
    return result;
}
