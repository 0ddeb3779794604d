/* What the host sets by name: a shooter's params, and numbers for scripts. */
#include <string.h>

#include "base/nearest.h"
#include "world/world.h"

static int list_with_overrides(const ak_script *script, const ak_numbers *overrides, aim_param *out,
                               int capacity) {
    const aim_param *params = NULL;
    int count = script ? ak_script_params(script, &params) : 0;
    for (int i = 0; out && i < count && i < capacity; i++) {
        const ak_number *override = overrides ? ak_numbers_find(overrides, params[i].name) : NULL;
        out[i] = params[i];
        if (override) out[i].value = ak_clamp(override->value, params[i].min, params[i].max);
    }
    return count;
}

int aim_behaviour_params(aim_world *world, aim_behaviour behaviour, aim_param *params,
                         int capacity) {
    ak_script *script = NULL;
    if (ak_enter_behaviour(world, __func__, behaviour, &script) != AIM_OK) return 0;
    ak_leave(world, AIM_OK);
    return list_with_overrides(script, NULL, params, capacity);
}

int aim_shooter_params(aim_world *world, aim_shooter shooter, aim_param *params, int capacity) {
    ak_shooter *found = NULL;
    if (ak_enter_shooter(world, __func__, shooter, &found) != AIM_OK) return 0;
    ak_leave(world, AIM_OK);
    return list_with_overrides(ak_find_script(world, found->def.behaviour), &found->self.overrides,
                               params, capacity);
}

static aim_status check_named_value(aim_world *world, const char *name, double value) {
    if (!name || !name[0] || strlen(name) >= AK_NAME_SIZE) {
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the name must have from 1 to %d bytes",
                         AK_NAME_SIZE - 1);
    }
    return ak_sane(value) ? AIM_OK
                          : ak_refuse(world, AIM_BAD_ARGUMENT, "'%s' must be finite", name);
}

static aim_status store_number(aim_world *world, ak_numbers *numbers, const char *name,
                               double value) {
    aim_status status = check_named_value(world, name, value);
    if (status != AIM_OK) return status;
    if (!ak_numbers_set(numbers, ak_allocator(world), name, value))
        return ak_refuse_no_memory(world);
    return ak_leave(world, AIM_OK);
}

static aim_status store_host_number(aim_world *world, ak_owner owner, ak_numbers *numbers,
                                    const char *name, double value) {
    aim_status status = store_number(world, numbers, name, value);
    if (status == AIM_OK) ak_note_number_set(&world->host, owner, name);
    return status;
}

static aim_status check_override(aim_world *world, const ak_script *script, const char *name,
                                 double value) {
    if (!script)
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the shooter has no behaviour, so no param '%s'",
                         name);
    if (!ak_script_has_version(script)) return AIM_OK;
    const aim_param *params = NULL;
    int count = ak_script_params(script, &params);
    ak_nearest nearest = ak_nearest_to(name);
    for (int i = 0; i < count; i++) {
        const aim_param *param = &params[i];
        ak_nearest_try(&nearest, param->name);
        if (strcmp(param->name, name) != 0) continue;
        if (value >= param->min && value <= param->max) return AIM_OK;
        bool low = value < param->min;
        return ak_refuse(world, AIM_BAD_ARGUMENT, "param '%s': %g is %s of %g", name, value,
                         low ? "under its min" : "over its max", low ? param->min : param->max);
    }
    return ak_refuse(world, AIM_BAD_ARGUMENT, "%s has no number param '%s'%s%s%s",
                     ak_script_name(script), name, nearest.best ? "; did you mean '" : "",
                     nearest.best ? nearest.best : "", nearest.best ? "'?" : "");
}

aim_status aim_shooter_set_param(aim_world *world, aim_shooter shooter, const char *name,
                                 double value) {
    ak_shooter *found = NULL;
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    if (status == AIM_OK) status = check_named_value(world, name, value);
    if (status == AIM_OK)
        status = check_override(world, ak_find_script(world, found->def.behaviour), name, value);
    if (status != AIM_OK) return status;
    const ak_number *old = ak_numbers_find(&found->self.overrides, name);
    if (!old || old->value != value) ak_self_changed(&found->self);
    return store_number(world, &found->self.overrides, name, value);
}

aim_status aim_shooter_reset_param(aim_world *world, aim_shooter shooter, const char *name) {
    ak_shooter *found = NULL;
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    if (status != AIM_OK) return status;
    if (name) ak_numbers_remove(&found->self.overrides, name);
    if (!name) found->self.overrides.count = 0;
    ak_self_changed(&found->self);
    return ak_leave(world, AIM_OK);
}

aim_status aim_world_set_number(aim_world *world, const char *name, double value) {
    aim_status status = ak_enter(world, __func__);
    return status != AIM_OK
               ? status
               : store_host_number(world, AK_OF_GAME, &world->fight.numbers, name, value);
}

aim_status aim_target_set_number(aim_world *world, aim_target target, const char *name,
                                 double value) {
    ak_target_entry *found = NULL;
    aim_status status = ak_enter_target(world, __func__, target, &found);
    if (status != AIM_OK) return status;
    ak_numbers *numbers = &found->state->numbers;
    if (name && !ak_numbers_find(numbers, name) && ak_is_target_field(name)) {
        return ak_refuse(world, AIM_BAD_ARGUMENT, "shot.target.%s is built in; use another name",
                         name);
    }
    return store_host_number(world, AK_OF_TARGET, numbers, name, value);
}

aim_status aim_shooter_set_number(aim_world *world, aim_shooter shooter, const char *name,
                                  double value) {
    ak_shooter *found = NULL;
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    return status != AIM_OK ? status
                            : store_host_number(world, AK_OF_SHOOTER, &found->numbers, name, value);
}
