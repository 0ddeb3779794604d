/* Keeps the sliders in step with the scripts. */
#include "tuning.h"

#include <stdlib.h>
#include <string.h>

#include "studio/tokens.h"
#include "studio/writeback.h"
#include "wording.h"

bool tunings_grow(Tunings *tunings, uint32_t behaviours) {
    while (tunings->of.count < behaviours)
        if (!LIST_ADD(tunings->of, (Tuning){0})) return false;
    return true;
}

static void free_tuning(Tuning *tuning) {
    for (int i = 0; i < tuning->count; i++) free((void *)tuning->knobs[i].slider.choices);
    free(tuning->knobs);
    free(tuning->named);
    free(tuning->file);
    bytes_free(&tuning->source);
}

void tunings_free(Tunings *tunings) {
    for (uint32_t i = 0; i < tunings->of.count; i++) free_tuning(&tunings->of.items[i]);
    free(tunings->of.items);
    table_free(&tunings->overridden);
    reasons_free(&tunings->texts);
    *tunings = (Tunings){0};
}

/* The script's own strings go with the replay. */
static Knob knob_of(Tunings *tunings, const aim_any_param *param) {
    Knob knob = {slider_of(param), param->source == AIM_FROM_PRESET};
    const char **choices = (const char **)calloc((size_t)param->choice_count + 1, sizeof *choices);
    int kept = 0;
    for (int i = 0; choices && i < param->choice_count; i++) {
        choices[kept] = reasons_keep_text(&tunings->texts, param->choices[i]);
        kept += choices[kept] != NULL;
    }
    knob.slider.choices = choices;
    knob.slider.choice_count = kept;
    return knob;
}

static void find_file(Tuning *tuning, Replay *replay, uint32_t behaviour) {
    const char *named = replay->cast.behaviours.items[behaviour].path;
    const script_file *file = scripts_get(&replay->scripts, named);
    tuning->named = print_new("%s", named);
    if (!file || !file->found) return;
    tuning->file = print_new("%s", file->found);
    tuning->source = (Bytes){malloc(file->now.size + 1), file->now.size};
    if (tuning->source.data) memcpy(tuning->source.data, file->now.data, file->now.size + 1);
}

static void find_preset(Tuning *tuning, aim_world *world, aim_behaviour handle) {
    const char *names[MAX_PRESETS], *preset = aim_world_preset(world);
    int count = aim_behaviour_presets(world, handle, names, MAX_PRESETS);
    for (int i = 0; i < count && i < MAX_PRESETS; i++)
        if (strcmp(names[i], preset) == 0 && source_has_key(tuning->source, preset))
            print_to(tuning->preset, sizeof tuning->preset, "%s", preset);
}

static void list_behaviour(Tunings *tunings, Replay *replay, uint32_t behaviour) {
    aim_behaviour handle = replay_behaviour(replay, behaviour);
    if (!handle.id) return;
    aim_any_param params[MAX_PARAMS];
    int count = aim_behaviour_all_params(replay->world, handle, params, MAX_PARAMS);
    Tuning *old = &tunings->of.items[behaviour];
    /* The game has destroyed it, or it is half edited. Neither should cost the user a slider. */
    if (count == 0 && old->count > 0 && (old->listed || aim_behaviour_error(replay->world, handle)))
        return;

    Values moved = tuning_moved(old);
    Tuning fresh = {calloc((size_t)count + 1, sizeof(Knob)), .listed = true};
    int carried = 0;
    for (int i = 0; fresh.knobs && i < count && i < MAX_PARAMS; i++) {
        Knob *knob = &fresh.knobs[fresh.count++];
        *knob = knob_of(tunings, &params[i]);
        const Value *value = values_find(&moved, params[i].name);
        if (!value || !datum_same(value->base, knob->slider.in_script) ||
            !param_allows(&params[i], value->datum))
            continue;
        knob->slider.value = value->datum;
        carried++;
    }
    find_file(&fresh, replay, behaviour);
    find_preset(&fresh, replay->world, handle);
    tunings->changed |= carried != moved.count;
    free_tuning(old);
    *old = fresh;
}

void tunings_list(Tunings *tunings, Replay *replay, const char *preset) {
    if (!replay->world) return;
    bool current = strcmp(aim_world_preset(replay->world), preset) == 0;
    for (uint32_t i = NO_BEHAVIOUR + 1; i < replay->cast.behaviours.count && i < tunings->of.count;
         i++)
        if (current || !tunings->of.items[i].listed) list_behaviour(tunings, replay, i);
}

static uint64_t key_of_param(uint32_t behaviour, const char *name) {
    return table_key(table_key_of_text(name), behaviour);
}

void tunings_note_overrides(Tunings *tunings, const Replay *replay, uint32_t shooter) {
    const cast_shooter *who = &replay->cast.shooters.items[shooter];
    aim_any_param params[MAX_PARAMS];
    int count = aim_shooter_all_params(replay->world, who->handle, params, MAX_PARAMS);
    for (int i = 0; i < count && i < MAX_PARAMS; i++)
        if (params[i].source == AIM_FROM_OVERRIDE)
            table_put(&tunings->overridden, key_of_param(who->behaviour, params[i].name), 0);
}

bool tunings_is_overridden(const Tunings *tunings, uint32_t behaviour, const char *name) {
    return table_get(&tunings->overridden, key_of_param(behaviour, name)) != NOWHERE;
}

void tunings_set(Tunings *tunings, Knob *knob, Datum value) {
    tunings->changed |= !datum_same(knob->slider.value, value);
    knob->slider.value = value;
}

void tunings_reset(Tunings *tunings, uint32_t behaviour) {
    Tuning *tuning = &tunings->of.items[behaviour];
    for (int i = 0; i < tuning->count; i++)
        tunings_set(tunings, &tuning->knobs[i], tuning->knobs[i].slider.in_script);
}

Values tuning_moved(const Tuning *tuning) {
    Values moved = {0};
    for (int i = 0; i < tuning->count; i++) {
        const Slider *slider = &tuning->knobs[i].slider;
        if (datum_same(slider->value, slider->in_script)) continue;
        Value *value = values_set(&moved, slider->name, slider->value);
        if (value) value->base = slider->in_script;
    }
    return moved;
}

Path tuning_moved_text(const Tuning *tuning) {
    Values moved = tuning_moved(tuning);
    return values_text(&moved);
}

setting_list *tunings_settings(Tunings *tunings) {
    setting_list *lists = NULL;
    for (uint32_t i = 0; i < tunings->of.count; i++) {
        Values moved = tuning_moved(&tunings->of.items[i]);
        if (moved.count > 0 && !lists) lists = calloc(tunings->of.count, sizeof *lists);
        for (const Value *value = moved.at; lists && value < moved.at + moved.count; value++) {
            setting *item = &lists[i].items[lists[i].count++];
            *item = setting_of_param(value->name, value->datum.number, NULL);
            if (value->datum.kind == AIM_STRING)
                item->text = reasons_keep_text(&tunings->texts, value->datum.string);
        }
    }
    return lists;
}

bool tuning_can_be_written(const Tuning *tuning, Message *why) {
    const char *named = tuning->named ? tuning->named : "";
    if (!tuning->file)
        return fail(why,
                    "This script is not on this machine, so the sliders try the recorded copy. To "
                    "write them, put the script at %s%s",
                    printable(named).text,
                    scripts_path_is_whole(named) ? "" : ", from the recording's folder");
    if (strlen(tuning->file) >= PATH_SIZE)
        return fail(why, "This script's path is too long to be shown, so it is not written.");
    return path_ends(tuning->file, ".lua") ||
           fail(why, "Only a .lua file is ever written, and this is %s", tuning->file);
}

bool tuning_write(const Tuning *tuning, Message *why) {
    Values moved = tuning_moved(tuning);
    return tuning_can_be_written(tuning, why) &&
           write_back(tuning->file, tuning->source, tuning->preset, &moved, why);
}
