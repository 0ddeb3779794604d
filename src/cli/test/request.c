/* Checks a request against the test's limit, and against the behaviours that it plays. */
#include "cli/test/request.h"

#include <stdlib.h>
#include <string.h>

#include "cli/params.h"

enum { MOST_HOURS = 24, LEAST_CHARGE = 10 }; /* Seconds: even the shortest run takes setting up. */

bool request_charge(const request *asked, double seconds, Message *why) {
    asked->context->seconds_played += fmax(seconds, LEAST_CHARGE);
    return asked->context->seconds_played <= MOST_HOURS * 3600 ||
           fail(why, "a test may play for %d hours in all, and each run counts as %d s or more",
                MOST_HOURS, LEAST_CHARGE);
}

static void meet_presets(request *asked, aim_world *world, aim_behaviour behaviour) {
    const char **names = params_presets(world, behaviour);
    for (const char **name = names; *name; name++)
        asked->preset_found |= strcmp(*name, asked->call.preset) == 0;
    free((void *)names);
}

void request_meet(request *asked, aim_world *world, aim_behaviour behaviour) {
    const setting_list *settings = &asked->call.settings;
    if (asked->call.preset) meet_presets(asked, world, behaviour);
    size_t count;
    aim_any_param *params = cli_need(params_of_behaviour(world, behaviour, &count));
    for (size_t i = 0; i < settings->count; i++)
        for (size_t j = 0; j < count; j++)
            asked->params_found[i] |= strcmp(params[j].name, settings->items[i].name) == 0;
    free(params);
}

bool request_names_exist(const request *asked, Message *why) {
    const options *call = &asked->call;
    for (size_t i = 0; i < call->settings.count; i++)
        if (call->settings.items[i].kind == SET_PARAM && !asked->params_found[i])
            return fail(why, "no behaviour in play has the param %s", call->settings.items[i].name);
    return !call->preset || !*call->preset || asked->preset_found ||
           fail(why, "no behaviour in play has the preset %s", call->preset);
}
