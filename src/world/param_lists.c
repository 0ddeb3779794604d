/* Shows the host a behaviour's methods, its params as they stand, and a shooter's `self`. */
#include <stdio.h>
#include <string.h>

#include "script/listing.h"
#include "world/params.h"
#include "world/reloading.h"

/* Whose params to list. With no script, there are none. */
typedef struct param_view {
    const ak_listing *listing;
    const char *preset;
    const ak_overrides *overrides;
    int next_value; /* The first of the listing's preset values that has not been passed. */
} param_view;

static param_view view_of_behaviour(aim_world *world, const char *call, aim_behaviour behaviour) {
    ak_script *script = NULL;
    if (ak_enter_behaviour(world, call, behaviour, &script) != AIM_OK) return (param_view){0};
    ak_leave(world, AIM_OK);
    return (param_view){.listing = ak_script_listing(script), .preset = world->host.preset};
}

static param_view view_of_shooter(aim_world *world, const char *call, aim_shooter shooter) {
    ak_shooter *found = NULL;
    if (ak_enter_shooter(world, call, shooter, &found) != AIM_OK) return (param_view){0};
    ak_leave(world, AIM_OK);
    const ak_script *script = ak_find_script(world, found->behaviour);
    return (param_view){.listing = script ? ak_script_listing(script) : NULL,
                        .preset = world->host.preset,
                        .overrides = &found->self.overrides};
}

/* Ask for the params in order. */
static aim_any_param param_as_it_stands(param_view *view, int place) {
    const ak_listing *listing = view->listing;
    aim_any_param param = listing->params[place];
    for (; view->next_value < listing->value_count; view->next_value++) {
        const ak_preset_value *item = &listing->values[view->next_value];
        if (item->param > place) break;
        if (strcmp(item->preset, view->preset) != 0) continue;
        param.value = item->value;
        param.string = item->string;
        param.source = AIM_FROM_PRESET;
    }
    const ak_override *override =
        view->overrides ? ak_overrides_find(view->overrides, param.name) : NULL;
    if (!override || !ak_override_applies(override, &param)) return param;
    param.value = ak_clamp(override->value, param.min, param.max);
    param.string = override->text;
    param.source = AIM_FROM_OVERRIDE;
    return param;
}

static int list_all_params(param_view view, aim_any_param *out, int capacity) {
    int count = view.listing ? view.listing->param_count : 0;
    for (int i = 0; out && i < count && i < capacity; i++) out[i] = param_as_it_stands(&view, i);
    return count;
}

static int list_number_params(param_view view, aim_param *out, int capacity) {
    int count = 0;
    for (int i = 0; view.listing && i < view.listing->param_count; i++) {
        aim_any_param p = param_as_it_stands(&view, i);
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

bool aim_behaviour_has(aim_world *world, aim_behaviour behaviour, aim_method method) {
    ak_script *script = NULL;
    if (ak_enter_behaviour(world, __func__, behaviour, &script) != AIM_OK) return false;
    ak_leave(world, AIM_OK);
    if (method == AIM_METHOD_ATTACK) return ak_script_has(script, AK_ATTACK);
    return method == AIM_METHOD_CHOOSE && ak_script_has(script, AK_CHOOSE);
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

bool aim_behaviour_has_read(aim_world *world, aim_behaviour behaviour, const char *number) {
    (void)world, (void)behaviour, (void)number;
    return false; /* Until src/script keeps track of reads for each behaviour. */
}
