/* Loading, reloading and destroying behaviours, and asking what they have and do. */
#include <string.h>

#include "world/world.h"

/* ---- Loading and destroying ----------------------------------------------------------------- */

/* Loads a behaviour from `source`, or from the file `name` if `source` is NULL. The public call in
 * progress ends here. */
static aim_behaviour add_behaviour(aim_world *world, const char *name, const char *source,
                                   size_t size) {
    /* A message starts with the path, and must have room left to say what is wrong. */
    enum { LONGEST_PATH = AK_MESSAGE_SIZE / 2 };
    if (!name || !name[0] || strlen(name) > LONGEST_PATH) {
        ak_refuse(world, AIM_BAD_ARGUMENT, "the path must have from 1 to %d bytes", LONGEST_PATH);
        return (aim_behaviour){0};
    }
    aim_behaviour handle = {ak_pool_add(&world->behaviours, ak_allocator(world))};
    ak_script *script = handle.id ? ak_script_create(&world->host, name, handle) : NULL;
    if (script) ((ak_behaviour *)ak_pool_find(&world->behaviours, handle.id))->script = script;
    bool made = script && (!source || ak_script_set_source(script, source, size)) &&
                ak_script_load(script) != AIM_NO_MEMORY;
    if (!made) {
        if (handle.id) ak_pool_remove(&world->behaviours, (uint32_t)handle.id);
        ak_script_destroy(script);
        ak_refuse_no_memory(world);
        return (aim_behaviour){0};
    }
    AK_RECORD(&world->recorder, source ? AK_R_LOAD_SOURCE : AK_R_LOAD, .behaviour = handle,
              .name = name, .data = source, .size = size);
    ak_leave(world, AIM_OK);
    return handle;
}

aim_behaviour aim_behaviour_load(aim_world *world, const char *path) {
    if (ak_enter(world, __func__) != AIM_OK) return (aim_behaviour){0};
    return add_behaviour(world, path, NULL, 0);
}

aim_behaviour aim_behaviour_require(aim_world *world, const char *path) {
    if (ak_enter(world, __func__) != AIM_OK) return (aim_behaviour){0};
    for (uint32_t i = 0; path && i < world->behaviours.slots.count; i++) {
        const ak_behaviour *behaviour = ak_pool_at(&world->behaviours, i);
        if (!behaviour || strcmp(ak_script_sources(behaviour->script)->path, path) != 0) continue;
        ak_leave(world, AIM_OK);
        return (aim_behaviour){ak_pool_id(&world->behaviours, i)};
    }
    return add_behaviour(world, path, NULL, 0);
}

aim_behaviour aim_behaviour_load_source(aim_world *world, const char *name, const char *source,
                                        size_t size) {
    if (ak_enter(world, __func__) != AIM_OK) return (aim_behaviour){0};
    if (source && size <= PTRDIFF_MAX) return add_behaviour(world, name, source, size);
    ak_refuse(world, AIM_BAD_ARGUMENT, "the source is NULL, or its size is negative");
    return (aim_behaviour){0};
}

aim_status aim_behaviour_destroy(aim_world *world, aim_behaviour behaviour) {
    if (!behaviour.id) return AIM_BAD_HANDLE;
    ak_script *script = NULL;
    aim_status status = ak_enter_behaviour(world, __func__, behaviour, &script);
    if (status != AIM_OK) return status;
    for (uint32_t i = 0; i < world->state.shooters.slots.count; i++) {
        ak_shooter *shooter = ak_pool_at(&world->state.shooters, i);
        if (shooter && shooter->behaviour.id == behaviour.id) ak_drop_behaviour(world, shooter);
    }
    ak_pool_remove(&world->behaviours, (uint32_t)behaviour.id);
    ak_script_destroy(script);
    AK_RECORD(&world->recorder, AK_R_BEHAVIOUR_DESTROY, .behaviour = behaviour);
    return ak_leave(world, AIM_OK);
}

/* ---- Reloading ------------------------------------------------------------------------------ */

/* Swaps in a new version of the script. If that succeeds, each of its shooters drops its attack and
 * runs :reloaded(). The first version that works runs no :reloaded(), since each shooter will run
 * :init() before its first shot. */
static aim_status reload_behaviour(aim_world *world, aim_behaviour behaviour) {
    ak_script *script = ak_find_script(world, behaviour);
    bool had_version = ak_script_has_version(script);
    aim_status status = ak_script_load(script);
    if (status != AIM_OK) return status;
    bool runs_reloaded = had_version && ak_script_runs_on_reload(script);
    for (uint32_t i = 0; i < world->state.shooters.slots.count; i++) {
        ak_shooter *shooter = ak_pool_at(&world->state.shooters, i);
        if (!shooter || shooter->behaviour.id != behaviour.id) continue;
        if (shooter->attack.active || shooter->turns) ak_drop_attack(world, shooter);
        shooter->self.armed_by = 0;
        if (runs_reloaded) ak_script_reloaded(script, &shooter->self, shooter->key);
    }
    return AIM_OK;
}

aim_status aim_behaviour_replace(aim_world *world, aim_behaviour behaviour, const char *source,
                                 size_t size) {
    ak_script *script = NULL;
    aim_status status = ak_enter_behaviour(world, __func__, behaviour, &script);
    if (status != AIM_OK) return status;
    if (!source || size > PTRDIFF_MAX) {
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the source is NULL, or its size is negative");
    }
    if (!ak_script_set_source(script, source, size)) return ak_refuse_no_memory(world);
    status = reload_behaviour(world, behaviour);
    AK_RECORD(&world->recorder, AK_R_REPLACE, .behaviour = behaviour, .data = source, .size = size);
    return ak_leave(world, status);
}

int aim_world_reload(aim_world *world) {
    if (ak_enter(world, __func__) != AIM_OK) return 0;
    int swapped = 0;
    for (uint32_t i = 0; i < world->behaviours.slots.count; i++) {
        ak_behaviour *behaviour = ak_pool_at(&world->behaviours, i);
        if (!behaviour || !ak_script_poll(behaviour->script)) continue;
        aim_behaviour handle = {ak_pool_id(&world->behaviours, i)};
        swapped += reload_behaviour(world, handle) == AIM_OK;
    }
    /* Most calls find no changed file, and a replay does not need those calls. */
    if (world->recorder.polls_to_keep > 0 || swapped > 0) AK_RECORD(&world->recorder, AK_R_RELOAD);
    world->recorder.polls_to_keep -= world->recorder.polls_to_keep > 0;
    ak_leave(world, AIM_OK);
    return swapped;
}

/* ---- Questions about a behaviour ------------------------------------------------------------ */

/* This call skips ak_enter, so that a log callback may make it. */
aim_message aim_behaviour_error_message(aim_world *world, aim_behaviour behaviour) {
    static const char stale[] = "aimkit:0: the behaviour handle is null or stale";
    const ak_script *script = world ? ak_find_script(world, behaviour) : NULL;
    return script ? ak_script_error(script)
                  : (aim_message){.text = stale, .what = strchr(stale, ' ') + 1};
}

const char *aim_behaviour_error(aim_world *world, aim_behaviour behaviour) {
    return aim_behaviour_error_message(world, behaviour).text;
}

const char *aim_world_script_error(aim_world *world) {
    for (uint32_t i = 0; world && i < world->behaviours.slots.count; i++) {
        const ak_behaviour *behaviour = ak_pool_at(&world->behaviours, i);
        const char *error =
            behaviour && behaviour->script ? ak_script_error(behaviour->script).text : NULL;
        if (error) return error;
    }
    return NULL;
}

bool aim_behaviour_has(aim_world *world, aim_behaviour behaviour, aim_method method) {
    ak_script *script = NULL;
    if (ak_enter_behaviour(world, __func__, behaviour, &script) != AIM_OK) return false;
    ak_leave(world, AIM_OK);
    if (method == AIM_METHOD_ATTACK) return ak_script_has(script, AK_ATTACK);
    if (method == AIM_METHOD_ARM) return ak_script_has(script, AK_ARM);
    return method == AIM_METHOD_CHOOSE && ak_script_has(script, AK_CHOOSE);
}

bool aim_behaviour_has_read(aim_world *world, aim_behaviour behaviour, const char *number) {
    static const char *const prefixes[] = {
        [AK_OF_GAME] = "game.", [AK_OF_TARGET] = "target.", [AK_OF_SHOOTER] = "shooter."};
    ak_script *script = NULL;
    if (ak_enter_behaviour(world, __func__, behaviour, &script) != AIM_OK) return false;
    for (ak_number_owner owner = AK_OF_GAME; number && owner <= AK_OF_SHOOTER; owner++) {
        size_t length = strlen(prefixes[owner]);
        if (strncmp(number, prefixes[owner], length) != 0) continue;
        ak_leave(world, AIM_OK);
        return ak_script_has_read(script, owner, number + length);
    }
    ak_refuse(world, AIM_BAD_ARGUMENT, "the number must be game.NAME, target.NAME or shooter.NAME");
    return false;
}
