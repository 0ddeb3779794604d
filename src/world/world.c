/* A world's life, and how its calls are refused. */
#include "world/world.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/defaults.h"

aim_world_def aim_default_world_def(void) {
    const size_t kilobyte = 1024;
    return (aim_world_def){.up = {0, 0, 1},
                           .budgets = {500000, 4096 * kilobyte, 256 * kilobyte},
                           .from_defaults = AK_FROM_DEFAULTS};
}

static bool is_budget(size_t budget) {
    return budget > 0 && budget <= SIZE_MAX / 8;
}

static const char *world_def_error(const aim_world_def *def) {
    if (def->from_defaults != AK_FROM_DEFAULTS && !def->budgets.instructions)
        return "aim_world_create: the budgets are 0; start from aim_default_world_def()";
    if (!ak_is_direction(def->up)) return "aim_world_create: up must be finite and not zero";
    if (def->side_on && def->up.z != 0)
        return "aim_world_create: side_on needs an up with z at 0, such as +y";
    if (!is_budget(def->budgets.instructions) || !is_budget(def->budgets.memory) ||
        !is_budget(def->budgets.source)) {
        return "aim_world_create: each of the budgets must be from 1 to SIZE_MAX / 8";
    }
    if (ak_lua_is_right()) return NULL;
    return "aim_world_create: aimkit needs Lua 5.4, but the linker gave it another Lua; "
           "use a build of aimkit that has its own Lua hidden inside";
}

static void log_failed_creation(const aim_world_def *def, const char *why) {
    if (def->log) def->log(def->user, AIM_LOG_ERROR, why);
    if (def->log_message) def->log_message(def->user, &(aim_message){.text = why, .what = why});
}

aim_world *aim_world_create(const aim_world_def *def) {
    if (!def) return NULL;
    const char *error = world_def_error(def);
    aim_world *world = error ? NULL : ak_allocate_zeroed(&def->allocator, sizeof *world);
    if (!world || !ak_locale_open(&world->host.locale)) {
        ak_free(&def->allocator, world, sizeof *world);
        log_failed_creation(def, error ? error : "aim_world_create: not enough memory");
        return NULL;
    }
    world->host.def = *def;
    world->host.names.allocator = &world->host.def.allocator;
    world->behaviours.item_size = sizeof(ak_behaviour);
    world->fight = ak_new_fight();
    world->fight.up = ak_unit_or(def->up, def->up);
    world->fight.seed = def->seed;
    world->fight.side_on = def->side_on;
    ak_check_defaults(
        world, def->from_defaults, "aim_default_world_def",
        "a field that you leave out, or that a later release adds, is 0 and not its default");
    return world;
}

void aim_world_destroy(aim_world *world) {
    if (ak_enter(world, __func__) != AIM_OK) return;
    const aim_allocator allocator = *ak_allocator(world);
    ak_recorder_stop(&world->recorder);
    ak_free_fight(&world->fight, &allocator);
    for (uint32_t i = 0; i < world->behaviours.slots.count; i++) {
        ak_behaviour *behaviour = ak_pool_at(&world->behaviours, i);
        if (behaviour) ak_script_destroy(behaviour->script);
    }
    ak_pool_free(&world->behaviours, &allocator);
    ak_array_free(&world->host.buffer, &allocator, 1);
    ak_array_free(&world->shots, &allocator, sizeof(aim_shot));
    ak_array_free(&world->held, &allocator, sizeof(aim_held));
    ak_volley_free(&world->volley, &allocator);
    ak_names_free(&world->host.names);
    ak_free_number_uses(&world->host);
    ak_locale_close(&world->host.locale);
    ak_free(&allocator, world, sizeof *world);
}

void ak_end_level_messages(aim_world *world) {
    for (uint32_t i = 0; i < world->behaviours.slots.count; i++) {
        ak_behaviour *behaviour = ak_pool_at(&world->behaviours, i);
        if (behaviour) ak_script_inspect(behaviour->script);
    }
    ak_warn_of_unread_numbers(&world->host, &world->warned);
    world->logged.count = world->warned.count = 0;
}

const char *aim_world_error(const aim_world *world) {
    return world && world->error[0] ? world->error : NULL;
}

aim_status ak_refuse(aim_world *world, aim_status status, const char *format, ...) {
    size_t used = (size_t)snprintf(world->error, sizeof world->error, "%s: ", world->busy);
    bool entered = ak_locale_set(&world->host.locale, true);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(world->error + used, sizeof world->error - used, format, arguments);
    va_end(arguments);
    ak_locale_set(&world->host.locale, entered);
    ak_message message;
    ak_message_begin(&message, AIM_LOG_ERROR, NULL, 0);
    ak_message_add(&message, "%s", world->error);
    ak_host_log_once(&world->host, &world->logged, &message, ak_message_gist(&message));
    return ak_leave(world, status);
}

void ak_report_no_memory(aim_world *world, const char *lost) {
    const char *call = world->busy;
    ak_refuse(world, AIM_NO_MEMORY, "not enough memory for %s", lost);
    world->busy = call;
}

aim_status ak_refuse_no_memory(aim_world *world) {
    return ak_refuse(world, AIM_NO_MEMORY, "not enough memory");
}

void ak_check_defaults(aim_world *world, uint32_t mark, const char *function, const char *harm) {
    if (mark == AK_FROM_DEFAULTS) return;
    const char *call = world->busy ? world->busy : "aim_world_create";
    ak_message message;
    ak_message_begin(&message, AIM_LOG_WARNING, NULL, 0);
    ak_message_add(&message, "%s: start from %s(); without it, %s", call, function, harm);
    ak_host_log_once(&world->host, &world->warned, &message, ak_message_gist(&message));
}
