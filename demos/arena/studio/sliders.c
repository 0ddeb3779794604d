/* Tunes the selected turret's params, and keeps the values that the designer likes. */
#include "sliders.h"

#include <stdlib.h>
#include <string.h>

#include "compare.h"
#include "editing.h"
#include "writeback.h"

#define SLIDER_STOPS 40. /* The fewest on a slider whose param gives no step. */

/* A missing limit is put near the script's value, so that it stays put during a drag. */
static void choose_range(Slider *slider, const aim_param *param) {
    double reach = param->value == 0 ? 1 : fabs(param->value);
    slider->low = param->min > -AIM_HUGE ? param->min : param->value - reach;
    slider->high = param->max < AIM_HUGE ? param->max : param->value + reach;
    double span = slider->high > slider->low ? slider->high - slider->low : 1;
    slider->step = param->step > 0 ? param->step : pow(10, floor(log10(span / SLIDER_STOPS)));
    /* Stops much closer than a pixel would put round numbers out of the mouse's reach. */
    if (param->step <= 0 && span / slider->step > 2.5 * SLIDER_STOPS)
        slider->step *= span / slider->step >= 5 * SLIDER_STOPS ? 5 : 2;
}

int studio_sliders(const Studio *studio, Slider sliders[MAX_PARAMS]) {
    const TurretDef *def = studio_selected_def(studio);
    if (!def) return 0;
    aim_world *world = studio->game->world;
    const Turret *turret = &studio->game->turrets[studio_selection(studio)];
    aim_param defaults[MAX_PARAMS], current[MAX_PARAMS];
    int count = aim_behaviour_params(world, turret->behaviour, defaults, MAX_PARAMS);
    aim_shooter_params(world, turret->shooter, current, MAX_PARAMS);
    if (count > MAX_PARAMS) count = MAX_PARAMS;

    for (int i = 0; i < count; i++) {
        Slider *slider = &sliders[i];
        *slider = (Slider){.value = current[i].value, .in_script = defaults[i].value};
        print_to(slider->name, sizeof slider->name, "%s", defaults[i].name);
        print_to(slider->doc, sizeof slider->doc, "%s", defaults[i].doc);
        slider->tuned = values_find(&def->tuned, slider->name) != NULL;
        choose_range(slider, &defaults[i]);
    }
    return count;
}

double slider_value_at(const Slider *slider, double share) {
    if (share <= 0 || share >= 1) return share <= 0 ? slider->low : slider->high;
    double value = slider->low + share * (slider->high - slider->low);
    /* Going through text turns 0.30000000000000004 into the 0.3 that a script would hold. */
    char digits[32];
    print_to(digits, sizeof digits, "%.12g", round(value / slider->step) * slider->step + 0.0);
    return clamp(strtod(digits, NULL), slider->low, slider->high);
}

void studio_tune(Studio *studio, const Slider *slider, double value) {
    TurretDef *def = studio_selected_def(studio);
    Value *tuned = def ? values_set(&def->tuned, slider->name, value) : NULL;
    if (!tuned) return;
    tuned->base = slider->in_script;
    studio_apply(studio);
    compare_after(studio, "%s = %g", slider->name, value);
}

void studio_reset_sliders(Studio *studio) {
    if (!studio_selected_def(studio)) return;
    compare_before(studio);
    studio_selected_def(studio)->tuned.count = 0;
    studio_apply(studio);
    compare_after(studio, "Reset");
    compare_report(studio);
}

/* Drops the tuned values that the file now has, or whose params are gone. Those whose defaults have
 * moved are dropped too, unless the move was ours. */
static void rebase_tuning(Studio *studio, int index, bool ours) {
    Game *game = studio->game;
    Values *tuned = &game->scene.turrets[index].tuned, kept = {0};
    aim_param params[MAX_PARAMS];
    int count =
        aim_behaviour_params(game->world, game->turrets[index].behaviour, params, MAX_PARAMS);
    for (int i = 0; i < count && i < MAX_PARAMS; i++) {
        const Value *old = values_find(tuned, params[i].name);
        if (!old || old->number < params[i].min || old->number > params[i].max) continue;
        if (!ours && old->base != params[i].value) continue;
        bool from_scene = values_find(&game->scene.turrets[index].params, old->name);
        if (old->number == params[i].value && !from_scene) continue;
        kept.at[kept.count] = *old;
        kept.at[kept.count++].base = params[i].value;
    }
    *tuned = kept;
    Message why;
    if (!game_apply_params(game, index, &why)) studio_complain(studio, &why);
}

void studio_drop_stale_tuning(Studio *studio) {
    for (int i = 0; i < studio->game->scene.turret_count; i++) rebase_tuning(studio, i, false);
}

/* The library reloads a file once it has read it twice. */
static void reload_own_write(Studio *studio) {
    aim_world_reload(studio->game->world);
    aim_world_reload(studio->game->world);
    snapshot_refresh(&studio->snapshot, studio->game);
    for (int i = 0; i < studio->game->scene.turret_count; i++) rebase_tuning(studio, i, true);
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

void studio_write_back(Studio *studio) {
    const TurretDef *def = studio_selected_def(studio);
    char list[400] = "";
    bool overridden = false;
    for (int i = 0; def && i < def->tuned.count; i++) {
        const Value *value = &def->tuned.at[i];
        if (value->number == value->base) continue;
        size_t used = strlen(list);
        print_to(list + used, sizeof list - used, "%s%s = %g", used ? ", " : "", value->name,
                 value->number);
        overridden = overridden || values_find(&def->params, value->name);
    }
    if (!def || !list[0]) {
        studio_say(studio, "Nothing to write: %s",
                   def && def->tuned.count > 0 ? "the script already has these values"
                                               : "click a turret and drag a slider first");
        return;
    }

    Message why;
    const char *path = def->script.text;
    if (!write_back(path, snapshot_file(&studio->snapshot, path), &def->tuned, &why)) {
        studio_complain(studio, &why);
        return;
    }
    reload_own_write(studio);
    studio_say(studio, "Wrote %s to %s%s%s", list, path_name(path),
               restart_other_tallies(studio, path) ? ", which other turrets run too" : "",
               overridden ? "; the scene file still sets its own for this turret" : "");
}
