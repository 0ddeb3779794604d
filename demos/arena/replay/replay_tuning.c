/* Keeps the sliders of each of a recording's behaviours in step with its script on disk. Replays
 * come and go, so everything that is read from one is copied. */
#include "replay/replay_session.h"

#include <stdlib.h>
#include <string.h>

#include "playtest/write.h"

/* ---- The list of scripts ---- */

static void free_script(tuned_script *script) {
    if (!script) return;
    for (param_slider *slider = script->sliders; slider < script->sliders + script->count;
         slider++) {
        for (int i = 0; i < slider->choice_count; i++) free((void *)slider->choices[i]);
        free((void *)slider->choices);
    }
    free(script->named);
    free(script->file);
    bytes_free(&script->source);
    free(script);
}

bool tuning_grow(replay_tuning *tuning, uint32_t behaviours) {
    while (tuning->scripts.count < behaviours)
        if (!LIST_ADD(tuning->scripts, NULL)) return false; /* NOLINT(bugprone-sizeof-expression) */
    return true;
}

void tuning_free(replay_tuning *tuning) {
    for (uint32_t i = 0; i < tuning->scripts.count; i++) free_script(tuning->scripts.items[i]);
    free((void *)tuning->scripts.items);
    hash_free(&tuning->overridden);
    shelf_clear(&tuning->shelf);
    *tuning = (replay_tuning){0};
}

tuned_script *tuning_script(const replay_tuning *tuning, uint32_t behaviour) {
    return behaviour < tuning->scripts.count ? tuning->scripts.items[behaviour] : NULL;
}

/* ---- The shelf ---- */

/* A script goes by the game's own path for it, which stays the same when the game starts again. */
static slider_owner owner_of_script(const tuned_script *script) {
    return slider_owner_of(script->named ? script->named : "", script->preset, NO_TURRET);
}

void tuning_shelve(replay_tuning *tuning, uint32_t behaviour, slider_shelf *shelf) {
    tuned_script *script = tuning_script(tuning, behaviour);
    if (!script) return;
    slider_owner owner = owner_of_script(script);
    script->tuned = tuned_changes(&script->tuned);
    tuning->changed |= script->tuned.count > 0;
    shelf_put(shelf, &owner, &script->tuned, true);
}

/* ---- Reading the sliders from a replay ---- */

/* A choice that there is no memory for is left out. */
static void copy_choices(param_slider *slider) {
    const char **copies = (const char **)calloc((size_t)slider->choice_count + 1, sizeof *copies);
    int kept = 0;
    for (int i = 0; copies && i < slider->choice_count; i++) {
        copies[kept] = print_new("%s", slider->choices[i]);
        kept += copies[kept] != NULL;
    }
    slider->choices = copies;
    slider->choice_count = kept;
}

/* Finding whether the preset is in the file takes several loads, and a growing recording has its
 * sliders read many times a second. So the `old` answer is kept if nothing has changed. */
static void find_file(tuned_script *script, const tuned_script *old, game_replay *replay,
                      uint32_t behaviour) {
    const char *named = replay->roster.behaviours.items[behaviour].path;
    const script_file *file = replay_script(replay, named);
    script->named = print_new("%s", named);
    if (!file || !file->found) return;
    script->file = print_new("%s", file->found);
    script->source = (file_bytes){malloc(file->now.size + 1), file->now.size};
    if (!script->source.data) return;
    memcpy(script->source.data, file->now.data, file->now.size + 1);
    bool unchanged = old && old->source.data && strcmp(old->preset, script->preset) == 0 &&
                     bytes_equal(old->source, script->source);
    script->reaches_preset = unchanged
                                 ? old->reaches_preset
                                 : write_can_reach_preset(file->found, file->now, script->preset);
}

static void read_script(replay_tuning *tuning, game_replay *replay, uint32_t behaviour) {
    aim_behaviour handle = replay_behaviour(replay, behaviour);
    tuned_script *old = tuning->scripts.items[behaviour];
    tuned_script *script = handle.id ? calloc(1, sizeof *script) : NULL;
    if (!script) return;
    script->count = sliders_of(replay->world, handle, script->sliders);

    /* If the params have vanished, either the game has destroyed the behaviour or its file is half
     * edited. Neither should cost the designer the sliders. */
    if (script->count == 0 && old && old->count > 0 &&
        (old->is_current || aim_behaviour_error(replay->world, handle))) {
        free(script);
        return;
    }
    for (int i = 0; i < script->count; i++) copy_choices(&script->sliders[i]);
    script->is_current = true;
    print_to(script->preset, sizeof script->preset, "%s", preset_of_script(replay->world, handle));
    find_file(script, old, replay, behaviour);

    if (old && strcmp(old->preset, script->preset) != 0)
        tuning_shelve(tuning, behaviour, &tuning->shelf);
    script->tuned = tuning_changes(tuning, behaviour);
    slider_owner owner = owner_of_script(script);
    int moved = script->tuned.count;
    bool is_back =
        moved == 0 && script->count > 0 && shelf_take(&tuning->shelf, &owner, &script->tuned);
    /* While the file is missing, as in the middle of some editors' saves, the values are the
     * recorded copy's. A difference from those is no edit. */
    bool edited_by_hand = !is_back && old && old->file && script->file;
    tuned_rebase(&script->tuned, replay->world, handle, NULL, edited_by_hand);
    tuning->changed |= script->tuned.count != moved;
    free_script(old);
    tuning->scripts.items[behaviour] = script;
}

void tuning_read(replay_tuning *tuning, game_replay *replay, const char *preset) {
    if (!replay->world) return;
    bool under_preset = strcmp(aim_world_preset(replay->world), preset) == 0;
    for (uint32_t i = NO_BEHAVIOUR + 1;
         i < replay->roster.behaviours.count && i < tuning->scripts.count; i++) {
        const tuned_script *script = tuning->scripts.items[i];
        if (under_preset || !script || !script->is_current) read_script(tuning, replay, i);
    }
}

static uint64_t param_key(uint32_t behaviour, const char *name) {
    return hash_combine(hash_text(name), behaviour);
}

void tuning_note_overrides(replay_tuning *tuning, const game_replay *replay, uint32_t shooter) {
    const roster_shooter *known = &replay->roster.shooters.items[shooter];
    aim_any_param params[MAX_PARAMS];
    int count = aim_shooter_all_params(replay->world, known->handle, params, MAX_PARAMS);
    for (int i = 0; i < count && i < MAX_PARAMS; i++)
        if (params[i].source == AIM_FROM_OVERRIDE)
            hash_put(&tuning->overridden, param_key(known->behaviour, params[i].name), 0);
}

static bool is_overridden(const replay_tuning *tuning, uint32_t behaviour, const char *name) {
    return hash_get(&tuning->overridden, param_key(behaviour, name)) != NOWHERE;
}

/* ---- Moving the sliders, and offering to write them ---- */

int tuning_sliders(const replay_tuning *tuning, uint32_t behaviour,
                   param_slider sliders[MAX_PARAMS]) {
    const tuned_script *script = tuning_script(tuning, behaviour);
    for (int i = 0; script && i < script->count; i++) {
        param_slider *slider = &sliders[i];
        *slider = script->sliders[i];
        const param_override *tuned = overrides_find(&script->tuned, slider->name);
        if (tuned) slider->value = tuned->value;
        if (is_overridden(tuning, behaviour, slider->name))
            slider->cautions[0] =
                "The game sets this for some shooters. There it outweighs what you write.";
        if (slider->from_preset && script->file && !script->reaches_preset)
            slider->cautions[1] = "A preset in another file sets this, so it cannot be written.";
    }
    return script ? script->count : 0;
}

void tuning_set(replay_tuning *tuning, uint32_t behaviour, int slider, param_value value) {
    tuned_script *script = tuning_script(tuning, behaviour);
    tuning->changed |= tuned_set(&script->tuned, &script->sliders[slider], value);
}

void tuning_reset(replay_tuning *tuning, uint32_t behaviour) {
    tuning_script(tuning, behaviour)->tuned.count = 0;
    tuning->changed = true;
}

override_list tuning_changes(const replay_tuning *tuning, uint32_t behaviour) {
    const tuned_script *script = tuning_script(tuning, behaviour);
    return tuned_changes(script ? &script->tuned : NULL);
}

/* The path comes from a recording, which may be anyone's, so not every file is written. */
static message_text refusal_to_write(const tuned_script *script) {
    const char *named = script->named ? script->named : "";
    message_text why = {""};
    if (!script->file)
        fail(&why,
             "This script is not on this machine, so the sliders try the recorded copy. To write "
             "them, put the script at %s%s",
             named, recorded_path_is_absolute(named) ? "" : ", from the recording's folder");
    else if (strlen(script->file) >= SHORT_TEXT_SIZE)
        fail(&why, "This script's path is too long to be shown, so it is not written.");
    else if (!path_ends(script->file, ".lua"))
        fail(&why, "Only a .lua file is ever written, and this is %s", script->file);
    return why;
}

write_offer tuning_write_offer(const replay_tuning *tuning, uint32_t behaviour) {
    const tuned_script *script = tuning_script(tuning, behaviour);
    if (!script || script->count == 0) return (write_offer){0};
    write_offer offer = {.tuned = &script->tuned,
                         .path = script->file,
                         .loaded = script->source,
                         .preset = script->reaches_preset ? script->preset : "",
                         .shows_whole_path = true,
                         .refusal = refusal_to_write(script)};
    offer_check_preset(&offer, script->sliders, script->count);
    override_list changes = tuned_changes(&script->tuned);
    for (int i = 0; i < changes.count; i++)
        if (is_overridden(tuning, behaviour, changes.at[i].name))
            offer.remark = formatted("; the game still sets its own for some shooters");
    return offer;
}
