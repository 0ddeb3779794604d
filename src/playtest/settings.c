/* Makes and finds settings, and gives a param the value that was typed for it. */
#include "playtest/settings.h"

#include <math.h>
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

static bool refuse(const setting *item, const char *wanted, Message *why) {
    return fail(why, "param '%s' takes %s, not '%s'", item->name, wanted, item->text);
}

bool setting_override(const setting *item, const aim_any_param *param, aim_world *world,
                      aim_shooter shooter, Message *why) {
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
    return status == AIM_OK || fail(why, "%s", aim_world_error(world));
}
