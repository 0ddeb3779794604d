/* Changes the selected turret, and keeps the values that the designer likes. */
#include <stdlib.h>
#include <string.h>

#include "studio.h"
#include "writeback.h"

#define KNOB_STOPS 40. /* The fewest on a slider whose param gives no step. */

static TurretDef *selected_def(const Studio *studio) {
    int index = studio_selection(studio);
    return index < 0 ? NULL : &studio->sim->scene.turrets[index];
}

/* A missing limit is put near the saved value, so that it stays put during a drag. */
static void choose_range(Knob *knob, const aim_param *param) {
    double reach = param->value == 0 ? 1 : fabs(param->value);
    knob->low = param->min > -AIM_HUGE ? param->min : param->value - reach;
    knob->high = param->max < AIM_HUGE ? param->max : param->value + reach;
    double span = knob->high > knob->low ? knob->high - knob->low : 1;
    knob->step = param->step > 0 ? param->step : pow(10, floor(log10(span / KNOB_STOPS)));
    /* Stops much closer than a pixel would put round numbers out of the mouse's reach. */
    if (param->step <= 0 && span / knob->step > 2.5 * KNOB_STOPS)
        knob->step *= span / knob->step >= 5 * KNOB_STOPS ? 5 : 2;
}

int studio_knobs(const Studio *studio, Knob knobs[MAX_PARAMS]) {
    const TurretDef *def = selected_def(studio);
    if (!def) return 0;
    aim_world *world = studio->sim->world;
    const Turret *turret = &studio->sim->turrets[studio_selection(studio)];
    aim_param saved[MAX_PARAMS], current[MAX_PARAMS];
    int count = aim_behaviour_params(world, turret->behaviour, saved, MAX_PARAMS);
    aim_shooter_params(world, turret->shooter, current, MAX_PARAMS);
    if (count > MAX_PARAMS) count = MAX_PARAMS;

    for (int i = 0; i < count; i++) {
        Knob *knob = &knobs[i];
        *knob = (Knob){.value = current[i].value, .saved = saved[i].value};
        print_to(knob->name, sizeof knob->name, "%s", saved[i].name);
        print_to(knob->doc, sizeof knob->doc, "%s", saved[i].doc);
        knob->tuned = values_find(&def->tuned, knob->name) != NULL;
        choose_range(knob, &saved[i]);
    }
    return count;
}

double knob_value_at(const Knob *knob, double share) {
    if (share <= 0 || share >= 1) return share <= 0 ? knob->low : knob->high;
    double value = knob->low + share * (knob->high - knob->low);
    /* Going through text turns 0.30000000000000004 into the 0.3 that a script would hold. */
    char digits[32];
    print_to(digits, sizeof digits, "%.12g", round(value / knob->step) * knob->step + 0.0);
    return clamp(strtod(digits, NULL), knob->low, knob->high);
}

static void apply(Studio *studio, int index) {
    Message why;
    if (!turret_apply(studio->sim, index, &why)) studio_complain(studio, &why);
    turret_restart_tally(studio->sim, index);
}

void studio_tune(Studio *studio, const Knob *knob, double value) {
    TurretDef *def = selected_def(studio);
    Value *tuned = def ? values_set(&def->tuned, knob->name, value) : NULL;
    if (!tuned) return;
    tuned->base = knob->saved;
    apply(studio, studio_selection(studio));
    compare_after(studio, "%s = %g", knob->name, value);
}

void studio_set_health(Studio *studio, double health) {
    if (!selected_def(studio)) return;
    selected_def(studio)->health = health;
    apply(studio, studio_selection(studio));
    compare_after(studio, "Turret health = %g", health);
}

void studio_move_turret(Studio *studio, Vec position) {
    TurretDef *def = selected_def(studio);
    if (!def) return;
    def->position = field_confine(&studio->sim->scene.walls, position, TURRET_RADIUS);
    turret_restart_tally(studio->sim, studio_selection(studio));
    compare_after(studio, "Moved to { %.0f, %.0f }", def->position.x, def->position.y);
}

void studio_set_script(Studio *studio, const char *path) {
    if (!selected_def(studio)) return;
    compare_before(studio);
    turret_set_script(studio->sim, studio_selection(studio), path);
    compare_after(studio, "Now %s", path_name(path));
    compare_report(studio);
}

void studio_set_weapon(Studio *studio, int weapon) {
    if (!selected_def(studio)) return;
    compare_before(studio);
    turret_set_weapon(studio->sim, studio_selection(studio), weapon);
    compare_after(studio, "Now a %s", WEAPONS[weapon].name);
    compare_report(studio);
}

void studio_add_turret(Studio *studio, const char *script, Vec position) {
    Sim *sim = studio->sim;
    if (sim->scene.turret_count == MAX_TURRETS) {
        studio_say(studio, "The field holds at most %d turrets", MAX_TURRETS);
        return;
    }
    TurretDef def = turret_def(script, field_confine(&sim->scene.walls, position, TURRET_RADIUS));
    compare_before(studio);
    studio_select(studio, sim->turrets[turret_add(sim, &def)].id);
    compare_after(studio, "Added %s", path_name(def.script.text));
    compare_report(studio);
}

void studio_remove_turret(Studio *studio) {
    if (!selected_def(studio)) return;
    Path script = selected_def(studio)->script;
    compare_before(studio);
    turret_remove(studio->sim, studio_selection(studio));
    studio_select(studio, NOBODY);
    compare_after(studio, "Removed %s", path_name(script.text));
    compare_report(studio);
}

void studio_reset_knobs(Studio *studio) {
    if (!selected_def(studio)) return;
    compare_before(studio);
    selected_def(studio)->tuned.count = 0;
    apply(studio, studio_selection(studio));
    compare_after(studio, "Reset");
    compare_report(studio);
}

/* Drops the tuned values that the file now has, or whose params are gone. Those whose defaults have
 * moved are dropped too, unless the move was ours. */
static void rebase_tuning(Studio *studio, int index, bool ours) {
    Sim *sim = studio->sim;
    Values *tuned = &sim->scene.turrets[index].tuned, kept = {0};
    aim_param params[MAX_PARAMS];
    int count = aim_behaviour_params(sim->world, sim->turrets[index].behaviour, params, MAX_PARAMS);
    for (int i = 0; i < count && i < MAX_PARAMS; i++) {
        const Value *old = values_find(tuned, params[i].name);
        if (!old || old->number < params[i].min || old->number > params[i].max) continue;
        if (!ours && old->base != params[i].value) continue;
        bool from_scene = values_find(&sim->scene.turrets[index].params, old->name);
        if (old->number == params[i].value && !from_scene) continue;
        kept.at[kept.count] = *old;
        kept.at[kept.count++].base = params[i].value;
    }
    *tuned = kept;
    Message why;
    if (!turret_apply(sim, index, &why)) studio_complain(studio, &why);
}

void studio_drop_stale_tuning(Studio *studio) {
    for (int i = 0; i < studio->sim->scene.turret_count; i++) rebase_tuning(studio, i, false);
}

/* The library takes a save once it has read it twice. */
static void adopt_own_save(Studio *studio) {
    aim_world_reload(studio->sim->world);
    aim_world_reload(studio->sim->world);
    snapshot_refresh(&studio->snapshot, studio->sim);
    for (int i = 0; i < studio->sim->scene.turret_count; i++) rebase_tuning(studio, i, true);
}

/* The others that run the selected turret's script have just changed too. Returns how many. */
static int restart_other_tallies(Studio *studio, const char *path) {
    int others = 0;
    for (int i = 0; i < studio->sim->scene.turret_count; i++) {
        if (i == studio_selection(studio) ||
            !path_same(studio->sim->scene.turrets[i].script.text, path))
            continue;
        turret_restart_tally(studio->sim, i);
        others++;
    }
    return others;
}

void studio_write_back(Studio *studio) {
    const TurretDef *def = selected_def(studio);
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
    adopt_own_save(studio);
    studio_say(studio, "Wrote %s to %s%s%s", list, path_name(path),
               restart_other_tallies(studio, path) ? ", which other turrets run too" : "",
               overridden ? "; the scene file still sets its own for this turret" : "");
}
