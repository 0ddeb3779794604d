/* Tunes the selected turret's params, and keeps the values that the designer likes. */
#include "sliders.h"

#include <string.h>

#include "compare.h"
#include "editing.h"
#include "playtest/numbers.h"
#include "writeback.h"

#define SLIDER_STOPS 40. /* The fewest on a slider whose param gives no step. */

/* A missing limit is put near the script's value, so that it stays put during a drag. */
static void choose_range(Slider *slider, const aim_any_param *param) {
    double reach = param->value == 0 ? 1 : fabs(param->value);
    slider->low = param->min > -AIM_HUGE ? param->min : param->value - reach;
    slider->high = param->max < AIM_HUGE ? param->max : param->value + reach;
    double span = slider->high > slider->low ? slider->high - slider->low : 1;
    slider->step = param->step > 0 ? param->step : pow(10, floor(log10(span / SLIDER_STOPS)));
    /* Stops much closer than a pixel would put round numbers out of the mouse's reach. */
    if (param->step <= 0 && span / slider->step > 2.5 * SLIDER_STOPS)
        slider->step *= span / slider->step >= 5 * SLIDER_STOPS ? 5 : 2;
}

Slider slider_of(const aim_any_param *param) {
    Slider slider = {.value = param_datum(param),
                     .in_script = param_datum(param),
                     .choices = param->choices,
                     .choice_count = param->choice_count};
    print_to(slider.name, sizeof slider.name, "%s", param->name);
    print_to(slider.doc, sizeof slider.doc, "%s", param->doc);
    choose_range(&slider, param);
    return slider;
}

int studio_sliders(const Studio *studio, Slider sliders[MAX_PARAMS]) {
    const TurretDef *def = studio_selected_def(studio);
    if (!def) return 0;
    aim_world *world = studio->game->world;
    const Turret *turret = &studio->game->turrets[studio_selection(studio)];
    aim_any_param defaults[MAX_PARAMS], current[MAX_PARAMS];
    int count = aim_behaviour_all_params(world, turret->behaviour, defaults, MAX_PARAMS);
    aim_shooter_all_params(world, turret->shooter, current, MAX_PARAMS);
    if (count > MAX_PARAMS) count = MAX_PARAMS;

    for (int i = 0; i < count; i++) {
        sliders[i] = slider_of(&defaults[i]);
        sliders[i].value = param_datum(&current[i]);
        sliders[i].tuned = values_find(&def->tuned, sliders[i].name) != NULL;
    }
    return count;
}

double slider_value_at(const Slider *slider, double share) {
    if (share <= 0 || share >= 1) return share <= 0 ? slider->low : slider->high;
    double value = slider->low + share * (slider->high - slider->low);
    /* Twelve digits turn 0.30000000000000004 into the 0.3 that a script would hold. */
    value = round_to_digits(round(value / slider->step) * slider->step + 0.0, 12);
    return clamp(value, slider->low, slider->high);
}

void studio_tune(Studio *studio, const Slider *slider, Datum value) {
    TurretDef *def = studio_selected_def(studio);
    Value *tuned = def ? values_set(&def->tuned, slider->name, value) : NULL;
    if (!tuned) return;
    tuned->base = slider->in_script;
    studio_apply(studio);
    compare_after(studio, "%s = %s", slider->name, datum_text(value).text);
}

void studio_reset_sliders(Studio *studio) {
    if (!studio_selected_def(studio)) return;
    compare_before(studio);
    studio_selected_def(studio)->tuned.count = 0;
    studio_apply(studio);
    compare_after(studio, "Reset");
    compare_report(studio);
}

bool param_allows(const aim_any_param *param, Datum datum) {
    if (datum.kind != param->kind) return false;
    if (datum.kind != AIM_STRING) return datum.number >= param->min && datum.number <= param->max;
    for (int i = 0; i < param->choice_count; i++)
        if (strcmp(param->choices[i], datum.string) == 0) return true;
    return param->choice_count == 0;
}

/* Drops the tuned values that the file now has, or whose params are gone. Those whose defaults were
 * moved by hand are dropped too. */
static void rebase_tuning(Studio *studio, int index, bool by_hand) {
    Game *game = studio->game;
    Values *tuned = &game->scene.turrets[index].tuned, kept = {0};
    aim_any_param params[MAX_PARAMS];
    int count =
        aim_behaviour_all_params(game->world, game->turrets[index].behaviour, params, MAX_PARAMS);
    for (int i = 0; i < count && i < MAX_PARAMS; i++) {
        const Value *old = values_find(tuned, params[i].name);
        if (!old || !param_allows(&params[i], old->datum)) continue;
        Datum in_script = param_datum(&params[i]);
        if (by_hand && !datum_same(old->base, in_script)) continue;
        bool from_scene = values_find(&game->scene.turrets[index].params, old->name);
        if (datum_same(old->datum, in_script) && !from_scene) continue;
        kept.at[kept.count] = *old;
        kept.at[kept.count++].base = in_script;
    }
    *tuned = kept;
    Message why;
    if (!game_apply_params(game, index, &why)) studio_complain(studio, &why);
}

void studio_rebase_tuning(Studio *studio, bool by_hand) {
    for (int i = 0; i < studio->game->scene.turret_count; i++) rebase_tuning(studio, i, by_hand);
}

/* The library reloads a file once it has read it twice. */
static void reload_own_write(Studio *studio) {
    aim_world_reload(studio->game->world);
    aim_world_reload(studio->game->world);
    snapshot_refresh(&studio->snapshot, studio->game);
    studio_rebase_tuning(studio, false);
}

/* The others that run the selected turret's script have just changed too. Returns how many. */
static int restart_other_tallies(Studio *studio, const char *path) {
    int others = 0;
    for (int i = 0; i < studio->game->scene.turret_count; i++) {
        if (i == studio_selection(studio) ||
            !path_same(studio->game->scene.turrets[i].script.text, path))
            continue;
        game_restart_tally(studio->game, i);
        others++;
    }
    return others;
}

Path values_text(const Values *values) {
    Path list = {""};
    for (const Value *value = values->at; value < values->at + values->count; value++)
        list = path_of("%s%s%s = %s", list.text, list.text[0] ? ", " : "", value->name,
                       datum_text(value->datum).text);
    return list;
}

/* Those that a write would change in the script. */
static Values changed_values(const TurretDef *def) {
    Values changed = {0};
    for (const Value *value = def->tuned.at; value < def->tuned.at + def->tuned.count; value++)
        if (!datum_same(value->datum, value->base)) changed.at[changed.count++] = *value;
    return changed;
}

static bool scene_overrides_any(const TurretDef *def, const Values *values) {
    for (int i = 0; i < values->count; i++)
        if (values_find(&def->params, values->at[i].name)) return true;
    return false;
}

void studio_write_back(Studio *studio) {
    const TurretDef *def = studio_selected_def(studio);
    Values changed = def ? changed_values(def) : (Values){0};
    if (!def || changed.count == 0) {
        studio_say(studio, "Nothing to write: %s",
                   def && def->tuned.count > 0 ? "the script already has these values"
                                               : "click a turret and drag a slider first");
        return;
    }

    Message why;
    const char *path = def->script.text, *preset = studio_selected_preset(studio);
    if (!write_back(path, snapshot_file(&studio->snapshot, path), preset, &def->tuned, &why)) {
        studio_complain(studio, &why);
        return;
    }
    bool overridden = scene_overrides_any(def, &changed);
    reload_own_write(studio);
    studio_say(studio, "Wrote %s to %s%s%s%s%s", values_text(&changed).text, preset,
               *preset ? " in " : "", path_name(path),
               restart_other_tallies(studio, path) ? ", which other turrets run too" : "",
               overridden ? "; the scene file still sets its own for this turret" : "");
}
