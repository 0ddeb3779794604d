/* What a call asked for. */
#include "cli/options.h"

#include <stdlib.h>
#include <string.h>

options options_default(int most_files) {
    options call = {.files = cli_allocate((size_t)most_files, sizeof(const char *)),
                    .interval = 0.25,
                    .seed = aim_default_world_def().seed,
                    .weapon = aim_default_weapon(),
                    .pellets = 1,
                    .hit_rate = -1};
    call.weapon.speed = call.weapon.lifetime = 0;
    return call;
}

void options_free(options *call) {
    free(call->files);
    call->files = NULL;
}

const setting *options_param(const options *call, const char *name) {
    for (size_t i = 0; i < call->settings.count; i++) {
        const setting *item = &call->settings.items[i];
        if (item->kind == SET_PARAM && strcmp(item->name, name) == 0) return item;
    }
    return NULL;
}
