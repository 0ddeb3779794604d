/* The values that a host reads and sets by name: params, presets, and numbers for scripts. */
#include <stdio.h>
#include <string.h>

#include "script/script.h"
#include "world/world.h"

/* Each check_ function here returns AIM_OK, or else refuses the public call in progress. */
static aim_status check_named_value(aim_world *world, const char *name, double value) {
    if (!name || !name[0] || strlen(name) >= AK_NAME_SIZE) {
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the name must have from 1 to %d bytes",
                         AK_NAME_SIZE - 1);
    }
    return ak_sane(value) ? AIM_OK
                          : ak_refuse(world, AIM_BAD_ARGUMENT, "'%s' must be finite", name);
}

/* An override is ignored while its param is of another kind, or lacks that choice, as can happen
 * after a reload. A number that is out of range still applies, but is clamped.
 * lua/params_and_presets.lua has the same rule. */
static bool override_applies(const ak_param_override *override, const aim_any_param *param) {
    if (override->is_string != (param->kind == AIM_STRING)) return false;
    if (param->kind == AIM_BOOLEAN) return override->value == 0 || override->value == 1;
    for (int i = 0; i < param->choice_count; i++)
        if (strcmp(param->choices[i], override->text) == 0) return true;
    return param->choice_count == 0;
}

/* ---- Listing params ------------------------------------------------------------------------- */

/* A script's params, with the preset and the overrides that give them their values. */
typedef struct param_view {
    const ak_script_params *declared; /* NULL if there is no script, and so no params. */
    const char *preset;
    const ak_param_overrides *overrides; /* NULL unless the params are a shooter's. */
    int next_value; /* How far through the declared preset values current_param has got. */
} param_view;

static param_view view_of_behaviour(aim_world *world, const char *call, aim_behaviour behaviour) {
    ak_script *script = NULL;
    if (ak_enter_behaviour(world, call, behaviour, &script) != AIM_OK) return (param_view){0};
    ak_leave(world, AIM_OK);
    return (param_view){.declared = ak_script_params_of(script), .preset = world->host.preset};
}

static param_view view_of_shooter(aim_world *world, const char *call, aim_shooter shooter) {
    ak_shooter *found = NULL;
    if (ak_enter_shooter(world, call, shooter, &found) != AIM_OK) return (param_view){0};
    ak_leave(world, AIM_OK);
    const ak_script *script = ak_find_script(world, found->behaviour);
    return (param_view){.declared = script ? ak_script_params_of(script) : NULL,
                        .preset = world->host.preset,
                        .overrides = &found->self.overrides};
}

/* The param at this index, with the value of its override or preset if it has one. Ask for the
 * params in order, since the preset values are sorted by param and are walked only once. */
static aim_any_param current_param(param_view *view, int place) {
    const ak_script_params *declared = view->declared;
    aim_any_param param = declared->params[place];
    for (; view->next_value < declared->value_count; view->next_value++) {
        const ak_preset_value *item = &declared->values[view->next_value];
        if (item->param > place) break;
        if (strcmp(item->preset, view->preset) != 0) continue;
        param.value = item->value;
        param.string = item->string;
        param.source = AIM_FROM_PRESET;
    }
    const ak_param_override *override =
        view->overrides ? ak_overrides_find(view->overrides, param.name) : NULL;
    if (!override || !override_applies(override, &param)) return param;
    param.value = ak_clamp(override->value, param.min, param.max);
    param.string = override->text;
    param.source = AIM_FROM_OVERRIDE;
    return param;
}

static int list_all_params(param_view view, aim_any_param *out, int capacity) {
    int count = view.declared ? view.declared->param_count : 0;
    for (int i = 0; out && i < count && i < capacity; i++) out[i] = current_param(&view, i);
    return count;
}

static int list_number_params(param_view view, aim_param *out, int capacity) {
    int count = 0;
    for (int i = 0; view.declared && i < view.declared->param_count; i++) {
        aim_any_param p = current_param(&view, i);
        if (p.kind != AIM_NUMBER) continue;
        if (out && count < capacity)
            out[count] = (aim_param){p.name, p.doc, p.value, p.min, p.max, p.step};
        count++;
    }
    return count;
}

int aim_behaviour_params(aim_world *world, aim_behaviour behaviour, aim_param *params,
                         int capacity) {
    return list_number_params(view_of_behaviour(world, __func__, behaviour), params, capacity);
}

int aim_shooter_params(aim_world *world, aim_shooter shooter, aim_param *params, int capacity) {
    return list_number_params(view_of_shooter(world, __func__, shooter), params, capacity);
}

int aim_behaviour_all_params(aim_world *world, aim_behaviour behaviour, aim_any_param *params,
                             int capacity) {
    return list_all_params(view_of_behaviour(world, __func__, behaviour), params, capacity);
}

int aim_shooter_all_params(aim_world *world, aim_shooter shooter, aim_any_param *params,
                           int capacity) {
    return list_all_params(view_of_shooter(world, __func__, shooter), params, capacity);
}

aim_status aim_shooter_self_text(aim_world *world, aim_shooter shooter, char *text,
                                 size_t capacity) {
    if (text && capacity > 0) text[0] = '\0';
    ak_shooter *found = NULL;
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    if (status != AIM_OK) return status;
    if (!text || capacity == 0)
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the text is NULL, or its capacity is 0");
    ak_script *script = ak_find_script(world, found->behaviour);
    if (!script || !ak_script_has_version(script)) {
        snprintf(text, capacity, "{}");
    } else if (!ak_script_self_text(script, &found->self, text, capacity)) {
        return ak_refuse_no_memory(world);
    }
    return ak_leave(world, AIM_OK);
}

/* ---- Overriding a shooter's params ---------------------------------------------------------- */

static aim_status refuse_choice(aim_world *world, const aim_any_param *param, const char *text) {
    ak_message choices = {.text = ""};
    for (int i = 0; i < param->choice_count; i++)
        ak_message_add(&choices, "%s'%s'", i ? ", " : "", param->choices[i]);
    return ak_refuse(world, AIM_BAD_ARGUMENT, "param '%s': '%s' is not among its choices: %s",
                     param->name, text, choices.text);
}

static aim_status check_override_value(aim_world *world, const aim_any_param *param,
                                       const ak_param_override *item) {
    static const char *const takes[] = {
        [AIM_NUMBER] = "a number", [AIM_BOOLEAN] = "a boolean: 0 or 1", [AIM_STRING] = "a string"};
    if (!override_applies(item, param)) {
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
                                 const ak_param_override *item) {
    if (!script)
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the shooter has no behaviour, so no param '%s'",
                         item->name);
    if (!ak_script_has_version(script)) return AIM_OK;
    const ak_script_params *declared = ak_script_params_of(script);
    ak_nearest nearest = ak_nearest_to(item->name);
    for (int i = 0; i < declared->param_count; i++) {
        const aim_any_param *param = &declared->params[i];
        if (strcmp(param->name, item->name) == 0) return check_override_value(world, param, item);
        ak_nearest_try(&nearest, param->name);
    }
    return ak_refuse(world, AIM_BAD_ARGUMENT, "%s has no %s param '%s'%s%s%s",
                     ak_script_name(script), item->is_string ? "string" : "number", item->name,
                     nearest.best ? "; did you mean '" : "", nearest.best ? nearest.best : "",
                     nearest.best ? "'?" : "");
}

/* `item` has its value, but not yet its name. The public call in progress ends here. */
static aim_status store_override(aim_world *world, ak_shooter *shooter, const char *name,
                                 ak_param_override item) {
    aim_status status = check_named_value(world, name, item.value);
    if (status != AIM_OK) return status;
    memcpy(item.name, name, strlen(name) + 1);
    status = check_override(world, ak_find_script(world, shooter->behaviour), &item);
    if (status != AIM_OK) return status;
    const ak_param_override *old = ak_overrides_find(&shooter->self.overrides, name);
    bool same = old && old->is_string == item.is_string && old->value == item.value &&
                strcmp(old->text, item.text) == 0;
    if (!ak_overrides_put(&shooter->self.overrides, ak_allocator(world), &item))
        return ak_refuse_no_memory(world);
    if (same) return ak_leave(world, AIM_OK);
    ak_self_changed(&shooter->self);
    AK_RECORD(&world->recorder, item.is_string ? AK_R_SET_STRING_PARAM : AK_R_SET_PARAM,
              .shooter = ak_handle_of_shooter(shooter), .number = item.value, .name = name,
              .data = item.text, .size = strlen(item.text));
    return ak_leave(world, AIM_OK);
}

aim_status aim_shooter_set_param(aim_world *world, aim_shooter shooter, const char *name,
                                 double value) {
    ak_shooter *found = NULL;
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    return status != AIM_OK
               ? status
               : store_override(world, found, name, (ak_param_override){.value = value});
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
    ak_param_override item = {.is_string = true};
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

/* ---- Presets -------------------------------------------------------------------------------- */

/* Warns if no loaded behaviour has the preset. There is no warning while no behaviour is loaded,
 * since a host may choose the preset first, nor while any behaviour has no working version, since
 * that file may have the preset. */
static void warn_of_unknown_preset(aim_world *world, const char *name) {
    ak_nearest nearest = ak_nearest_to(name);
    bool any_loaded = false;
    for (uint32_t i = 0; i < world->behaviours.slots.count; i++) {
        const ak_behaviour *behaviour = ak_pool_at(&world->behaviours, i);
        if (!behaviour) continue;
        if (!ak_script_has_version(behaviour->script)) return;
        const ak_script_params *declared = ak_script_params_of(behaviour->script);
        for (int n = 0; n < declared->preset_count; n++) {
            if (strcmp(declared->presets[n], name) == 0) return;
            ak_nearest_try(&nearest, declared->presets[n]);
        }
        any_loaded = true;
    }
    if (!any_loaded) return;
    ak_world_warn(world, "%s: no loaded behaviour has the preset '%s'%s%s%s", world->busy, name,
                  nearest.best ? "; did you mean '" : "", ak_name_or_empty(nearest.best),
                  nearest.best ? "'?" : "");
}

/* Each `self` gets the preset's values when it is next used, so no Lua runs here to fail. */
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
    for (uint32_t i = 0; i < world->state.shooters.slots.count; i++) {
        ak_shooter *shooter = ak_pool_at(&world->state.shooters, i);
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
    const ak_script_params *declared = ak_script_params_of(script);
    for (int i = 0; names && i < declared->preset_count && i < capacity; i++)
        names[i] = declared->presets[i];
    ak_leave(world, AIM_OK);
    return declared->preset_count;
}

/* ---- Numbers for scripts -------------------------------------------------------------------- */

/* `id` is the target's or the shooter's, if either owns the number. A host may set a number on
 * every tick, so only changes are recorded. The public call in progress ends here. */
static aim_status store_host_number(aim_world *world, ak_number_owner owner, uint64_t id,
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

aim_status aim_world_set_number(aim_world *world, const char *name, double value) {
    aim_status status = ak_enter(world, __func__);
    return status != AIM_OK
               ? status
               : store_host_number(world, AK_OF_GAME, 0, &world->state.numbers, name, value);
}

aim_status aim_target_set_number(aim_world *world, aim_target target, const char *name,
                                 double value) {
    ak_target_entry *found = NULL;
    aim_status status = ak_enter_target(world, __func__, target, &found);
    if (status != AIM_OK) return status;
    if (name && ak_is_target_field(name)) {
        return ak_refuse(world, AIM_BAD_ARGUMENT,
                         "shot.target.%s is built in, so scripts read aimkit's own value; remove "
                         "this call, or give the number another name",
                         name);
    }
    return store_host_number(world, AK_OF_TARGET, target.id, &found->target->numbers, name, value);
}

aim_status aim_shooter_set_number(aim_world *world, aim_shooter shooter, const char *name,
                                  double value) {
    ak_shooter *found = NULL;
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    return status != AIM_OK
               ? status
               : store_host_number(world, AK_OF_SHOOTER, shooter.id, &found->numbers, name, value);
}
