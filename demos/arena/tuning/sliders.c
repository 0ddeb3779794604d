/* Makes sliders from a script's params, and keeps the tuned values in step with the script. */
#include "tuning/sliders.h"

#include <stdlib.h>
#include <string.h>

#include "playtest/write.h"

#define FEWEST_STOPS 40. /* On a slider whose param gives no step. */

/* ---- Sliders ---- */

static int compare_orders(const void *a, const void *b) {
    return ((const aim_any_param *)a)->order - ((const aim_any_param *)b)->order;
}

/* In the script's order. The library lists them by name. */
static int list_params(aim_world *world, aim_behaviour behaviour, aim_any_param *params) {
    int count = aim_behaviour_all_params(world, behaviour, params, MAX_PARAMS);
    if (count > MAX_PARAMS) count = MAX_PARAMS;
    qsort(params, (size_t)count, sizeof *params, compare_orders);
    return count;
}

/* A missing limit is worked out from the script's value, so that it stays put during a drag. */
static void choose_range(param_slider *slider, const aim_any_param *param) {
    double reach = param->value == 0 ? 1 : fabs(param->value);
    slider->low = param->min > -AIM_HUGE ? param->min : param->value - reach;
    slider->high = param->max < AIM_HUGE ? param->max : param->value + reach;
    double span = slider->high > slider->low ? slider->high - slider->low : 1;
    slider->step = param->step > 0 ? param->step : pow(10, floor(log10(span / FEWEST_STOPS)));
    /* Stops much closer than a pixel would put round numbers out of the mouse's reach. */
    if (param->step <= 0 && span / slider->step > 2.5 * FEWEST_STOPS)
        slider->step *= span / slider->step >= 5 * FEWEST_STOPS ? 5 : 2;
}

int sliders_of(aim_world *world, aim_behaviour behaviour, param_slider sliders[MAX_PARAMS]) {
    aim_any_param params[MAX_PARAMS];
    int count = list_params(world, behaviour, params);
    for (int i = 0; i < count; i++) {
        const aim_any_param *param = &params[i];
        sliders[i] = (param_slider){.value = value_of_param(param),
                                    .in_script = value_of_param(param),
                                    .from_preset = param->source == AIM_FROM_PRESET,
                                    .choices = param->choices,
                                    .choice_count = param->choice_count};
        print_to(sliders[i].name, sizeof sliders[i].name, "%s", param->name);
        print_to(sliders[i].doc, sizeof sliders[i].doc, "%s", param->doc);
        choose_range(&sliders[i], param);
    }
    return count;
}

double slider_value_at(const param_slider *slider, double share) {
    if (share <= 0 || share >= 1) return share <= 0 ? slider->low : slider->high;
    double value = slider->low + share * (slider->high - slider->low);
    /* Twelve digits turn 0.30000000000000004 into the 0.3 that a script would hold. */
    value = round_to_digits(round(value / slider->step) * slider->step + 0.0, 12);
    return clamp(value, slider->low, slider->high);
}

/* ---- Tuned values ---- */

const char *preset_of_script(aim_world *world, aim_behaviour behaviour) {
    const char *preset = aim_world_preset(world), *names[MAX_PRESETS];
    int count = aim_behaviour_presets(world, behaviour, names, MAX_PRESETS);
    for (int i = 0; i < count; i++)
        if (i == MAX_PRESETS || strcmp(names[i], preset) == 0) return preset;
    return "";
}

bool tuned_set(override_list *tuned, const param_slider *slider, param_value value) {
    param_override *entry = overrides_set(tuned, slider->name, value);
    if (entry) entry->base = slider->in_script;
    return entry != NULL;
}

override_list tuned_changes(const override_list *tuned) {
    override_list changes = {0};
    for (int i = 0; tuned && i < tuned->count; i++)
        if (!value_same(tuned->at[i].value, tuned->at[i].base))
            changes.at[changes.count++] = tuned->at[i];
    return changes;
}

static bool param_allows(const aim_any_param *param, param_value value) {
    if (value.kind != param->kind) return false;
    if (value.kind != AIM_STRING) return value.number >= param->min && value.number <= param->max;
    for (int i = 0; i < param->choice_count; i++)
        if (strcmp(param->choices[i], value.string) == 0) return true;
    return param->choice_count == 0;
}

void tuned_rebase(override_list *tuned, aim_world *world, aim_behaviour behaviour,
                  const override_list *overrides, bool edited_by_hand) {
    aim_any_param params[MAX_PARAMS];
    override_list kept = {0};
    int count = list_params(world, behaviour, params);
    if (count == 0 && aim_behaviour_error(world, behaviour)) return;
    for (int i = 0; i < count; i++) {
        const param_override *old = overrides_find(tuned, params[i].name);
        if (!old || !param_allows(&params[i], old->value)) continue;
        param_value in_script = value_of_param(&params[i]);
        if (edited_by_hand && !value_same(old->base, in_script)) continue;
        bool outranks_another = overrides && overrides_find(overrides, old->name);
        if (value_same(old->value, in_script) && !outranks_another) continue;
        kept.at[kept.count] = *old;
        kept.at[kept.count++].base = in_script;
    }
    *tuned = kept;
}

short_text tuned_text(const override_list *tuned) {
    short_text list = {""};
    for (const param_override *entry = tuned->at; entry < tuned->at + tuned->count; entry++)
        append_item(&list, ", ",
                    formatted("%s = %s", entry->name, value_text(entry->value).text).text);
    return list;
}

/* ---- Writing them ---- */

void offer_check_preset(write_offer *offer, const param_slider *sliders, int count) {
    override_list changes = tuned_changes(offer->tuned);
    for (int i = 0; i < count && !*offer->preset && !offer->refusal.text[0]; i++) {
        const param_override *change = overrides_find(&changes, sliders[i].name);
        if (change && sliders[i].from_preset)
            fail(&offer->refusal, "A preset in another file sets %s; type %s in there yourself.",
                 change->name, value_text(change->value).text);
    }
}

bool sliders_write(const write_offer *offer, const char *how_to_choose, ui_notices *notices) {
    override_list changes = tuned_changes(offer->tuned);
    if (changes.count == 0) {
        if (offer->tuned && offer->tuned->count > 0)
            notify(notices, "Nothing to write: the script already has these values");
        else
            notify(notices, "Nothing to write: %s and drag a slider first", how_to_choose);
        return false;
    }
    message_text why = offer->refusal;
    if (why.text[0] || !write_values(offer->path, offer->loaded, offer->preset, &changes, &why))
        return complain(notices, "%s", why.text);
    notify(notices, "Wrote %s to %s%s%s%s", tuned_text(&changes).text, offer->preset,
           *offer->preset ? " in " : "",
           offer->shows_whole_path ? offer->path : path_name(offer->path), offer->remark.text);
    return true;
}
