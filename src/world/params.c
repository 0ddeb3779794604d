/* What the host sets by name: a shooter's params, and numbers for scripts. */
#include "world/params.h"

#include <string.h>

#include "base/nearest.h"
#include "script/listing.h"
#include "world/reloading.h"

static aim_status check_named_value(aim_world *world, const char *name, double value) {
    if (!name || !name[0] || strlen(name) >= AK_NAME_SIZE) {
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the name must have from 1 to %d bytes",
                         AK_NAME_SIZE - 1);
    }
    return ak_sane(value) ? AIM_OK
                          : ak_refuse(world, AIM_BAD_ARGUMENT, "'%s' must be finite", name);
}

static aim_status store_host_number(aim_world *world, ak_owner owner, uint64_t id,
                                    ak_numbers *numbers, const char *name, double value) {
    aim_status status = check_named_value(world, name, value);
    if (status != AIM_OK) return status;
    const ak_number *old = world->recorder.on ? ak_numbers_find(numbers, name) : NULL;
    bool same = old && old->value == value && signbit(old->value) == signbit(value);
    if (!ak_numbers_set(numbers, ak_allocator(world), name, value))
        return ak_refuse_no_memory(world);
    ak_note_number_set(&world->host, owner, name);
    static const ak_record_kind kinds[] = {[AK_OF_GAME] = AK_R_WORLD_NUMBER,
                                           [AK_OF_TARGET] = AK_R_TARGET_NUMBER,
                                           [AK_OF_SHOOTER] = AK_R_SHOOTER_NUMBER};
    if (!same)
        AK_RECORD(&world->recorder, kinds[owner], .target.id = id, .shooter.id = id,
                  .number = value, .name = name);
    return ak_leave(world, AIM_OK);
}

bool ak_override_applies(const ak_override *override, const aim_any_param *param) {
    if (override->is_string != (param->kind == AIM_STRING)) return false;
    if (param->kind == AIM_BOOLEAN) return override->value == 0 || override->value == 1;
    for (int i = 0; i < param->choice_count; i++)
        if (strcmp(param->choices[i], override->text) == 0) return true;
    return param->choice_count == 0;
}

static aim_status refuse_choice(aim_world *world, const aim_any_param *param, const char *text) {
    ak_message choices = {.text = ""};
    for (int i = 0; i < param->choice_count; i++)
        ak_message_add(&choices, "%s'%s'", i ? ", " : "", param->choices[i]);
    return ak_refuse(world, AIM_BAD_ARGUMENT, "param '%s': '%s' is not among its choices: %s",
                     param->name, text, choices.text);
}

static aim_status check_value(aim_world *world, const aim_any_param *param,
                              const ak_override *item) {
    static const char *const takes[] = {
        [AIM_NUMBER] = "a number", [AIM_BOOLEAN] = "a boolean: 0 or 1", [AIM_STRING] = "a string"};
    if (!ak_override_applies(item, param)) {
        if (item->is_string && param->choice_count) return refuse_choice(world, param, item->text);
        return ak_refuse(world, AIM_BAD_ARGUMENT, "param '%s' takes %s", param->name,
                         takes[param->kind]);
    }
    if (item->value >= param->min && item->value <= param->max) return AIM_OK;
    bool low = item->value < param->min;
    return ak_refuse(world, AIM_BAD_ARGUMENT, "param '%s': %g is %s of %g", param->name,
                     item->value, low ? "under its min" : "over its max",
                     low ? param->min : param->max);
}

static aim_status check_override(aim_world *world, const ak_script *script,
                                 const ak_override *item) {
    if (!script)
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the shooter has no behaviour, so no param '%s'",
                         item->name);
    if (!ak_script_has_version(script)) return AIM_OK;
    const ak_listing *listing = ak_script_listing(script);
    ak_nearest nearest = ak_nearest_to(item->name);
    for (int i = 0; i < listing->param_count; i++) {
        const aim_any_param *param = &listing->params[i];
        if (strcmp(param->name, item->name) == 0) return check_value(world, param, item);
        ak_nearest_try(&nearest, param->name);
    }
    return ak_refuse(world, AIM_BAD_ARGUMENT, "%s has no %s param '%s'%s%s%s",
                     ak_script_name(script), item->is_string ? "string" : "number", item->name,
                     nearest.best ? "; did you mean '" : "", nearest.best ? nearest.best : "",
                     nearest.best ? "'?" : "");
}

/* The item has all but its name. */
static aim_status store_override(aim_world *world, ak_shooter *shooter, const char *name,
                                 ak_override item) {
    aim_status status = check_named_value(world, name, item.value);
    if (status != AIM_OK) return status;
    memcpy(item.name, name, strlen(name) + 1);
    status = check_override(world, ak_find_script(world, shooter->behaviour), &item);
    if (status != AIM_OK) return status;
    const ak_override *old = ak_overrides_find(&shooter->self.overrides, name);
    bool same = old && old->is_string == item.is_string && old->value == item.value &&
                strcmp(old->text, item.text) == 0;
    if (!ak_overrides_put(&shooter->self.overrides, ak_allocator(world), &item))
        return ak_refuse_no_memory(world);
    if (same) return ak_leave(world, AIM_OK);
    ak_self_changed(&shooter->self);
    AK_RECORD(&world->recorder, item.is_string ? AK_R_SET_STRING_PARAM : AK_R_SET_PARAM,
              .shooter.id = ak_pool_id(&world->fight.shooters, shooter->self.slot - 1),
              .number = item.value, .name = name, .data = item.text, .size = strlen(item.text));
    return ak_leave(world, AIM_OK);
}

aim_status aim_shooter_set_param(aim_world *world, aim_shooter shooter, const char *name,
                                 double value) {
    ak_shooter *found = NULL;
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    return status != AIM_OK ? status
                            : store_override(world, found, name, (ak_override){.value = value});
}

aim_status aim_shooter_set_string_param(aim_world *world, aim_shooter shooter, const char *name,
                                        const char *value) {
    ak_shooter *found = NULL;
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    if (status != AIM_OK) return status;
    if (!value || strlen(value) >= AK_STRING_SIZE) {
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the value must be a string of up to %d bytes",
                         AK_STRING_SIZE - 1);
    }
    ak_override item = {.is_string = true};
    memcpy(item.text, value, strlen(value) + 1);
    return store_override(world, found, name, item);
}

aim_status aim_shooter_reset_param(aim_world *world, aim_shooter shooter, const char *name) {
    ak_shooter *found = NULL;
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    if (status != AIM_OK) return status;
    if (name) ak_overrides_remove(&found->self.overrides, name);
    if (!name) found->self.overrides.count = 0;
    ak_self_changed(&found->self);
    AK_RECORD(&world->recorder, AK_R_RESET_PARAM, .shooter = shooter, .flag = name != NULL,
              .name = name ? name : "");
    return ak_leave(world, AIM_OK);
}

aim_status aim_world_set_number(aim_world *world, const char *name, double value) {
    aim_status status = ak_enter(world, __func__);
    return status != AIM_OK
               ? status
               : store_host_number(world, AK_OF_GAME, 0, &world->fight.numbers, name, value);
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
    return store_host_number(world, AK_OF_TARGET, target.id, numbers, name, value);
}

aim_status aim_shooter_set_number(aim_world *world, aim_shooter shooter, const char *name,
                                  double value) {
    ak_shooter *found = NULL;
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    return status != AIM_OK
               ? status
               : store_host_number(world, AK_OF_SHOOTER, shooter.id, &found->numbers, name, value);
}
