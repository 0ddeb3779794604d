/* Parses the NAME=VALUE pairs of --set, finds them by name, and applies one to a param. */
#include "playtest/settings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

setting setting_of_param(const char *name, double value, const char *text) {
    setting item = {.kind = SET_PARAM, .value = value, .text = text};
    print_to(item.name, sizeof item.name, "%s", name);
    return item;
}

const setting *settings_find(const setting_list *list, setting_kind kind, const char *name) {
    for (size_t i = 0; list && i < list->count; i++) {
        const setting *item = &list->items[i];
        if (item->kind == kind && strcmp(item->name, name) == 0) return item;
    }
    return NULL;
}

/* Takes a prefix such as "game." off the text. A name with no such prefix is a param's. */
static setting_kind take_owner(const char **text) {
    static const char *const owners[] = {
        [SET_GAME] = "game.", [SET_TARGET] = "target.", [SET_SHOOTER] = "shooter."};
    for (size_t kind = SET_GAME; kind <= SET_SHOOTER; kind++) {
        if (strncmp(*text, owners[kind], strlen(owners[kind])) != 0) continue;
        *text += strlen(owners[kind]);
        return (setting_kind)kind;
    }
    return SET_PARAM;
}

const char *read_setting(const char *text, void *field) {
    setting_list *list = field;
    setting item = {.kind = take_owner(&text)};
    size_t size = strcspn(text, "=");
    if (size == 0 || !text[size]) return "NAME=VALUE";
    item.text = text + size + 1;
    char *end;
    item.value = strtod(item.text, &end);
    if (end == item.text || *end || fabs(item.value) > AIM_HUGE) item.value = NAN;
    if (item.kind != SET_PARAM && isnan(item.value)) return "NAME=NUMBER";
    if (memchr(text, '.', size)) return "a param, game.NAME, target.NAME or shooter.NAME";
    if (size >= sizeof item.name) return "a name of up to 31 bytes";
    memcpy(item.name, text, size);

    if (settings_find(list, item.kind, item.name)) return "given only once for each name";
    if (list->count == MAX_SETTINGS) return "one of at most 64 names";
    list->items[list->count++] = item;
    return NULL;
}

/* The library's refusal reads "aim_some_call: cause". The name of a C function means nothing to
 * whoever typed the setting, so only the cause is kept. */
static bool is_taken(aim_status status, const aim_world *world, message_text *why) {
    if (status == AIM_OK) return true;
    const char *refusal = aim_world_error(world), *colon = refusal ? strstr(refusal, ": ") : NULL;
    return fail(why, "%s", colon ? colon + strlen(": ") : "it was refused");
}

bool setting_set_number(const setting *item, aim_world *world, uint64_t id, message_text *why) {
    aim_status status;
    if (item->kind == SET_GAME) {
        status = aim_world_set_number(world, item->name, item->value);
    } else if (item->kind == SET_TARGET) {
        status = aim_target_set_number(world, (aim_target){id}, item->name, item->value);
    } else {
        status = aim_shooter_set_number(world, (aim_shooter){id}, item->name, item->value);
    }
    return is_taken(status, world, why);
}

static bool refuse(const setting *item, const char *wanted, message_text *why) {
    return fail(why, "param '%s' takes %s, not '%s'", item->name, wanted, item->text);
}

bool setting_override(const setting *item, const aim_any_param *param, aim_world *world,
                      aim_shooter shooter, message_text *why) {
    double value = item->value;
    if (param->kind == AIM_BOOLEAN && item->text) {
        if (strcmp(item->text, "true") == 0) value = 1;
        if (strcmp(item->text, "false") == 0) value = 0;
        if (value != 0 && value != 1) return refuse(item, "true or false", why);
    }
    if (param->kind != AIM_STRING && isnan(value) && item->text)
        return refuse(item, "a number", why);
    aim_status status = param->kind == AIM_STRING
                            ? aim_shooter_set_string_param(world, shooter, item->name, item->text)
                            : aim_shooter_set_param(world, shooter, item->name, value);
    return is_taken(status, world, why);
}
