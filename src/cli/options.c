/* What a call asked for. */
#include "cli/options.h"

#include <stdlib.h>

options options_default(int most_files) {
    return (options){.files = cli_allocate((size_t)most_files, sizeof(const char *)),
                     .seed = aim_default_world_def().seed,
                     .duel = duel_default_setup(),
                     .hit_rate = -1};
}

void options_free(options *call) {
    free(call->files);
    call->files = NULL;
}

test_world_def options_world_def(const options *call, const char *behaviour) {
    test_world_def def = test_world_default_def(behaviour);
    def.settings = &call->settings;
    def.preset = call->preset;
    def.world.seed = call->seed;
    return def;
}
