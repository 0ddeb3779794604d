/* The preset that a world has chosen, and those that its behaviours offer. */
#include <string.h>

#include "base/nearest.h"
#include "script/listing.h"
#include "world/reloading.h"
#include "world/world.h"

/* A host may choose before it loads, and a faulty file may have the preset once it is mended. */
static void warn_of_unknown_preset(aim_world *world, const char *name) {
    ak_nearest nearest = ak_nearest_to(name);
    bool any_loaded = false;
    for (uint32_t i = 0; i < world->behaviours.slots.count; i++) {
        const ak_behaviour *behaviour = ak_pool_at(&world->behaviours, i);
        if (!behaviour) continue;
        if (!ak_script_has_version(behaviour->script)) return;
        const ak_listing *listing = ak_script_listing(behaviour->script);
        for (int n = 0; n < listing->preset_count; n++) {
            if (strcmp(listing->presets[n], name) == 0) return;
            ak_nearest_try(&nearest, listing->presets[n]);
        }
        any_loaded = true;
    }
    if (!any_loaded) return;
    ak_message message;
    ak_message_begin(&message, AIM_LOG_WARNING, NULL, 0);
    ak_message_add(&message, "%s: no loaded behaviour has the preset '%s'", world->busy, name);
    if (nearest.best) ak_message_add(&message, "; did you mean '%s'?", nearest.best);
    ak_host_log_once(&world->host, &world->warned, &message, ak_message_gist(&message));
}

/* A script takes up the preset when it next binds a `self`, so nothing here can fail. */
aim_status aim_world_set_preset(aim_world *world, const char *name) {
    aim_status status = ak_enter(world, __func__);
    if (status != AIM_OK) return status;
    if (!name) name = "";
    if (strlen(name) >= sizeof world->host.preset) {
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the name must have up to %d bytes",
                         (int)sizeof world->host.preset - 1);
    }
    if (strcmp(name, world->host.preset) == 0) return ak_leave(world, AIM_OK);
    memmove(world->host.preset, name, strlen(name) + 1);
    for (uint32_t i = 0; i < world->fight.shooters.slots.count; i++) {
        ak_shooter *shooter = ak_pool_at(&world->fight.shooters, i);
        if (shooter) ak_self_changed(&shooter->self);
    }
    if (world->host.preset[0]) warn_of_unknown_preset(world, world->host.preset);
    AK_RECORD(&world->recorder, AK_R_SET_PRESET, .name = world->host.preset);
    return ak_leave(world, AIM_OK);
}

const char *aim_world_preset(aim_world *world) {
    if (ak_enter(world, __func__) != AIM_OK) return "";
    ak_leave(world, AIM_OK);
    return world->host.preset;
}

int aim_behaviour_presets(aim_world *world, aim_behaviour behaviour, const char **names,
                          int capacity) {
    ak_script *script = NULL;
    if (ak_enter_behaviour(world, __func__, behaviour, &script) != AIM_OK) return 0;
    const ak_listing *listing = ak_script_listing(script);
    for (int i = 0; names && i < listing->preset_count && i < capacity; i++)
        names[i] = listing->presets[i];
    ak_leave(world, AIM_OK);
    return listing->preset_count;
}
