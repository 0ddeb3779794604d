/* Makes a replay differ from its game: with another script, preset, param or number. */
#include "playtest/replay/replay_state.h"

#include <stdlib.h>
#include <string.h>

/* ---- What is to be changed ---- */

bool replay_changes_apply_to(const game_replay *replay, uint32_t behaviour) {
    return roster_selects(&replay->recording->roster, replay->def.changes.in_place_of, behaviour);
}

bool replay_has_new_version(const game_replay *replay, uint32_t behaviour) {
    if (!replay->def.changes.behaviour || behaviour == NO_BEHAVIOUR ||
        !replay_changes_apply_to(replay, behaviour))
        return false;
    return strcmp(path_name(replay->def.changes.behaviour),
                  replay->roster.behaviours.items[behaviour].file) == 0;
}

static const setting_list *own_settings(const game_replay *replay, uint32_t behaviour) {
    const replay_changes *changes = &replay->def.changes;
    if (!changes->own || behaviour >= changes->own_count) return NULL;
    const char *preset = changes->own_presets ? changes->own_presets[behaviour] : "";
    bool holds = !*preset || strcmp(preset, aim_world_preset(replay->world)) == 0;
    return holds ? &changes->own[behaviour] : NULL;
}

static bool overrules_param(const game_replay *replay, const ak_record *call) {
    uint32_t index = roster_shooter_of(&replay->roster, call->shooter);
    if (index == NOWHERE) return false;
    uint32_t behaviour = replay->roster.shooters.items[index].behaviour;
    return settings_find(own_settings(replay, behaviour), SET_PARAM, call->name) ||
           (replay_changes_apply_to(replay, behaviour) &&
            settings_find(replay->def.changes.settings, SET_PARAM, call->name));
}

bool changes_overrule(const game_replay *replay, const ak_record *call) {
    switch (call->kind) {
    case AK_R_SET_PRESET:
        return replay->def.changes.preset != NULL;
    case AK_R_SET_PARAM:
    case AK_R_SET_STRING_PARAM:
        return overrules_param(replay, call);
    case AK_R_WORLD_NUMBER:
        return settings_find(replay->def.changes.settings, SET_GAME, call->name);
    case AK_R_TARGET_NUMBER:
        return settings_find(replay->def.changes.settings, SET_TARGET, call->name);
    case AK_R_SHOOTER_NUMBER:
        return settings_find(replay->def.changes.settings, SET_SHOOTER, call->name);
    default:
        return false;
    }
}

/* A script may have been given under another path, so only the text is compared. */
static bool is_as_recorded(const game_replay *replay, const script_file *file) {
    if (file->recorded) return script_state_of(replay, file) != SCRIPT_CHANGED;
    for (uint32_t i = 0; i < replay->scripts.count; i++) {
        const script_file *other = &replay->scripts.items[i];
        if (other->recorded && other->recorded_size == file->now.size &&
            memcmp(other->recorded, file->now.data, file->now.size) == 0)
            return true;
    }
    return false;
}

bool changes_are_none(const game_replay *replay) {
    const replay_changes *changes = &replay->def.changes;
    if (changes->preset || replay->stand_in.id || (changes->settings && changes->settings->count))
        return false;
    for (size_t i = 0; changes->own && i < changes->own_count; i++)
        if (changes->own[i].count > 0) return false;
    for (uint32_t i = 0; i < replay->scripts.count; i++) {
        const script_file *file = &replay->scripts.items[i];
        if (file->found && !is_as_recorded(replay, file)) return false;
    }
    return true;
}

/* ---- Making the changes ---- */

/* Sets the settings' numbers of one kind. `id` is a target's or a shooter's, as that kind needs. */
static bool set_numbers(game_replay *replay, setting_kind kind, uint64_t id) {
    const setting_list *list = replay->def.changes.settings;
    for (size_t i = 0; list && i < list->count; i++) {
        const setting *item = &list->items[i];
        if (item->kind != kind || setting_set_number(item, replay->world, id, &replay->error))
            continue;
        replay->bad_setting = true;
        return false;
    }
    return true;
}

/* Lists the shooter's params, for the caller to free. NULL if memory runs out. */
static aim_any_param *params_of(const game_replay *replay, aim_shooter shooter, int *count) {
    *count = aim_shooter_all_params(replay->world, shooter, NULL, 0);
    aim_any_param *params = calloc((size_t)*count + 1, sizeof *params);
    if (params) aim_shooter_all_params(replay->world, shooter, params, *count);
    return params;
}

/* Sets each param in the list that the shooter's script has. The list may be NULL. */
static bool set_params(game_replay *replay, aim_shooter shooter, const setting_list *list) {
    if (!list || list->count == 0) return true;
    int count = 0;
    aim_any_param *params = params_of(replay, shooter, &count);
    bool sound = params || fail(&replay->error, "out of memory");
    for (size_t i = 0; sound && i < list->count; i++) {
        const setting *item = &list->items[i];
        for (int j = 0; sound && item->kind == SET_PARAM && j < count; j++) {
            if (strcmp(params[j].name, item->name) != 0) continue;
            replay->setting_used[i] |= list == replay->def.changes.settings;
            sound = setting_override(item, &params[j], replay->world, shooter, &replay->error);
            replay->bad_setting = !sound;
        }
    }
    free(params);
    return sound;
}

/* Gives the shooter the stand-in script. The game's overrides of the shooter's params are carried
 * over, wherever the stand-in has a param of the same name. */
static bool swap_behaviour(game_replay *replay, aim_shooter shooter) {
    int count = 0, kept = 0;
    aim_any_param *params = params_of(replay, shooter, &count);
    struct {
        setting item;
        char text[64];
    } *overrides = calloc((size_t)count + 1, sizeof *overrides);
    for (int i = 0; params && overrides && i < count; i++) {
        if (params[i].source != AIM_FROM_OVERRIDE) continue;
        char *text = overrides[kept].text; /* The swap frees the shooter's own strings. */
        print_to(text, sizeof overrides->text, "%s", params[i].string);
        overrides[kept++].item = setting_of_param(params[i].name, params[i].value,
                                                  params[i].kind == AIM_STRING ? text : NULL);
    }
    if (!replay->stand_in.id)
        replay->stand_in = aim_behaviour_load(replay->world, replay->def.changes.behaviour);
    aim_shooter_set_behaviour(replay->world, shooter, replay->stand_in);
    for (int i = 0; i < kept; i++) {
        const setting *item = &overrides[i].item;
        if (item->text)
            aim_shooter_set_string_param(replay->world, shooter, item->name, item->text);
        if (!item->text) aim_shooter_set_param(replay->world, shooter, item->name, item->value);
    }
    bool sound = (params && overrides) || fail(&replay->error, "out of memory");
    free(params);
    free(overrides);
    return sound;
}

static bool change_shooter(game_replay *replay, uint32_t index) {
    if (index == NOWHERE || !replay->roster.shooters.items[index].present) return true;
    const roster_shooter *shooter = &replay->roster.shooters.items[index];
    bool applies = replay_changes_apply_to(replay, shooter->behaviour);
    bool swaps = applies && replay->def.changes.behaviour &&
                 !replay_has_new_version(replay, shooter->behaviour);
    return set_numbers(replay, SET_SHOOTER, shooter->handle.id) &&
           (!swaps || swap_behaviour(replay, shooter->handle)) &&
           set_params(replay, shooter->handle, applies ? replay->def.changes.settings : NULL) &&
           set_params(replay, shooter->handle, own_settings(replay, shooter->behaviour));
}

static bool change_all(game_replay *replay) {
    const game_roster *roster = &replay->roster;
    if (replay->def.changes.preset) aim_world_set_preset(replay->world, replay->def.changes.preset);
    if (!set_numbers(replay, SET_GAME, 0)) return false;
    for (uint32_t i = roster->first_target; i < roster->targets.count; i++) {
        const roster_target *target = &roster->targets.items[i];
        if (target->present && !set_numbers(replay, SET_TARGET, target->handle.id)) return false;
    }
    for (uint32_t i = roster->first_shooter; i < roster->shooters.count; i++) {
        if (!change_shooter(replay, i)) return false;
    }
    return true;
}

void changes_leave_preset(game_replay *replay) {
    const game_roster *roster = &replay->roster;
    for (uint32_t i = roster->first_shooter; i < roster->shooters.count; i++) {
        const roster_shooter *shooter = &roster->shooters.items[i];
        const setting_list *list = own_settings(replay, shooter->behaviour);
        for (size_t j = 0; shooter->present && list && j < list->count; j++)
            aim_shooter_reset_param(replay->world, shooter->handle, list->items[j].name);
    }
}

bool changes_apply_after(game_replay *replay, const ak_record *call) {
    switch (call->kind) {
    case AK_R_SET_PRESET:
        return !replay->def.changes.own || change_all(replay);
    case AK_R_RESTORE:
    case AK_R_CLEAR:
    case AK_R_RELOAD: /* The new version may have a param that the old one lacked. */
    case AK_R_REPLACE:
    case AK_R_BEHAVIOUR_DESTROY:
        return change_all(replay);
    case AK_R_TARGET_CREATE:
        return set_numbers(replay, SET_TARGET, call->target.id);
    case AK_R_SHOOTER_CREATE:
    case AK_R_SET_BEHAVIOUR:
    case AK_R_RESET_PARAM:
        return change_shooter(replay, roster_shooter_of(&replay->roster, call->shooter));
    default:
        return true;
    }
}
