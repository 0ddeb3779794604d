/* What a replay does otherwise than the game did. */
#include "playtest/replay/changes.h"

#include <stdlib.h>
#include <string.h>

#include "playtest/paths.h"

bool changes_apply_to(const Changes *c, uint32_t behaviour) {
    return !c->asked.in_place_of ||
           strcmp(c->asked.in_place_of, c->cast->behaviours.items[behaviour].name) == 0;
}

bool changes_reload(const Changes *c, uint32_t behaviour) {
    if (!c->asked.behaviour || behaviour == NO_BEHAVIOUR || !changes_apply_to(c, behaviour))
        return false;
    return strcmp(path_name(c->asked.behaviour), c->cast->behaviours.items[behaviour].file) == 0;
}

static const setting_list *own_settings(const Changes *c, uint32_t behaviour) {
    return c->asked.own && behaviour < c->asked.own_count ? &c->asked.own[behaviour] : NULL;
}

static bool overrules_param(const Changes *c, const ak_record *r) {
    uint32_t index = cast_shooter_of(c->cast, r->shooter);
    if (index == NOWHERE) return false;
    uint32_t behaviour = c->cast->shooters.items[index].behaviour;
    return settings_find(own_settings(c, behaviour), SET_PARAM, r->name) ||
           (changes_apply_to(c, behaviour) && settings_find(c->asked.settings, SET_PARAM, r->name));
}

bool changes_overrule(const Changes *c, const ak_record *r) {
    switch (r->kind) {
    case AK_R_SET_PRESET:
        return c->asked.preset != NULL;
    case AK_R_SET_PARAM:
    case AK_R_SET_STRING_PARAM:
        return overrules_param(c, r);
    case AK_R_WORLD_NUMBER:
        return settings_find(c->asked.settings, SET_GAME, r->name);
    case AK_R_TARGET_NUMBER:
        return settings_find(c->asked.settings, SET_TARGET, r->name);
    case AK_R_SHOOTER_NUMBER:
        return settings_find(c->asked.settings, SET_SHOOTER, r->name);
    default:
        return false;
    }
}

static void set_numbers(const Changes *c, setting_kind kind, uint64_t id) {
    const setting_list *list = c->asked.settings;
    for (size_t i = 0; list && i < list->count; i++) {
        const setting *item = &list->items[i];
        if (item->kind != kind) continue;
        if (kind == SET_GAME) aim_world_set_number(c->world, item->name, item->value);
        if (kind == SET_TARGET)
            aim_target_set_number(c->world, (aim_target){id}, item->name, item->value);
        if (kind == SET_SHOOTER)
            aim_shooter_set_number(c->world, (aim_shooter){id}, item->name, item->value);
    }
}

/* For the caller to free. NULL if memory runs out. */
static aim_any_param *params_of(const Changes *c, aim_shooter shooter, int *count) {
    *count = aim_shooter_all_params(c->world, shooter, NULL, 0);
    aim_any_param *params = calloc((size_t)*count + 1, sizeof *params);
    if (params) aim_shooter_all_params(c->world, shooter, params, *count);
    return params;
}

static bool set_params(Changes *c, aim_shooter shooter, const setting_list *list) {
    if (!list || list->count == 0) return true;
    int count = 0;
    aim_any_param *params = params_of(c, shooter, &count);
    bool sound = params || fail(&c->error, "out of memory");
    for (size_t i = 0; sound && i < list->count; i++) {
        const setting *item = &list->items[i];
        for (int j = 0; sound && item->kind == SET_PARAM && j < count; j++) {
            if (strcmp(params[j].name, item->name) != 0) continue;
            c->used[i] |= list == c->asked.settings;
            sound = setting_override(item, &params[j], c->world, shooter, &c->error);
        }
    }
    free(params);
    return sound;
}

/* The game's overrides go to the other script too, where it has such a param. */
static bool swap_behaviour(Changes *c, aim_shooter shooter) {
    int count = 0, kept = 0;
    aim_any_param *params = params_of(c, shooter, &count);
    struct {
        setting item;
        char text[64];
    } *overrides = calloc((size_t)count + 1, sizeof *overrides);
    for (int i = 0; params && overrides && i < count; i++) {
        if (params[i].source != AIM_FROM_OVERRIDE) continue;
        char *text = overrides[kept].text; /* A copy, since the swap drops the shooter's own. */
        print_to(text, sizeof overrides->text, "%s", params[i].string);
        overrides[kept++].item = setting_of_param(params[i].name, params[i].value,
                                                  params[i].kind == AIM_STRING ? text : NULL);
    }
    if (!c->stand_in.id) c->stand_in = aim_behaviour_load(c->world, c->asked.behaviour);
    aim_shooter_set_behaviour(c->world, shooter, c->stand_in);
    for (int i = 0; i < kept; i++) {
        const setting *item = &overrides[i].item;
        if (item->text) aim_shooter_set_string_param(c->world, shooter, item->name, item->text);
        if (!item->text) aim_shooter_set_param(c->world, shooter, item->name, item->value);
    }
    bool sound = (params && overrides) || fail(&c->error, "out of memory");
    free(params);
    free(overrides);
    return sound;
}

static bool change_shooter(Changes *c, uint32_t index) {
    if (index == NOWHERE || !c->cast->shooters.items[index].present) return true;
    const cast_shooter *shooter = &c->cast->shooters.items[index];
    bool applies = changes_apply_to(c, shooter->behaviour);
    bool swaps = applies && c->asked.behaviour && !changes_reload(c, shooter->behaviour);
    set_numbers(c, SET_SHOOTER, shooter->handle.id);
    return (!swaps || swap_behaviour(c, shooter->handle)) &&
           set_params(c, shooter->handle, applies ? c->asked.settings : NULL) &&
           set_params(c, shooter->handle, own_settings(c, shooter->behaviour));
}

static bool change_all(Changes *c) {
    const Cast *cast = c->cast;
    if (c->asked.preset) aim_world_set_preset(c->world, c->asked.preset);
    set_numbers(c, SET_GAME, 0);
    for (uint32_t i = cast->first_target; i < cast->targets.count; i++) {
        if (cast->targets.items[i].present)
            set_numbers(c, SET_TARGET, cast->targets.items[i].handle.id);
    }
    for (uint32_t i = cast->first_shooter; i < cast->shooters.count; i++) {
        if (!change_shooter(c, i)) return false;
    }
    return true;
}

bool changes_follow(Changes *c, const ak_record *r) {
    switch (r->kind) {
    case AK_R_RESTORE:
    case AK_R_CLEAR:
    case AK_R_RELOAD: /* The new version may have a param that the old lacked. */
    case AK_R_REPLACE:
    case AK_R_BEHAVIOUR_DESTROY:
        return change_all(c);
    case AK_R_TARGET_CREATE:
        set_numbers(c, SET_TARGET, r->target.id);
        return true;
    case AK_R_SHOOTER_CREATE:
    case AK_R_SET_BEHAVIOUR:
    case AK_R_RESET_PARAM:
        return change_shooter(c, cast_shooter_of(c->cast, r->shooter));
    default:
        return true;
    }
}
