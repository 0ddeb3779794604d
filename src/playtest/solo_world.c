/* Opens a world for one behaviour, applies the user's settings to it, and reports its errors. */
#include "playtest/solo_world.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

solo_world_def solo_world_default_def(const char *path) {
    solo_world_def def = {.path = path,
                          .world = aim_default_world_def(),
                          .target = aim_default_target_def(),
                          .weapon = aim_default_weapon()};
    def.weapon.speed = 1;
    return def;
}

static bool apply(solo_world *solo, const setting *item) {
    if (item->kind != SET_PARAM) {
        uint64_t id = item->kind == SET_TARGET ? solo->target.id : solo->shooter.id;
        return setting_set_number(item, solo->world, id, &solo->own_error);
    }
    const aim_any_param *param = solo_world_param(solo, item->name);
    return !param || setting_override(item, param, solo->world, solo->shooter, &solo->own_error);
}

aim_any_param *params_of_behaviour(aim_world *world, aim_behaviour behaviour, size_t *count) {
    int all = aim_behaviour_all_params(world, behaviour, NULL, 0);
    aim_any_param *params = calloc((size_t)all + 1, sizeof *params);
    *count = params ? (size_t)aim_behaviour_all_params(world, behaviour, params, all) : 0;
    return params;
}

static bool is_sound(const solo_world *solo) {
    return !solo_world_error(solo).text;
}

static void pass_message_on(void *user, const aim_message *message) {
    const solo_world *solo = user;
    solo->log_message(solo->log_user, message);
}

bool solo_world_open(solo_world *solo, const solo_world_def *def) {
    aim_world_def world = def->world;
    *solo = (solo_world){.log_user = world.user, .log_message = world.log_message};
    world.user = solo;
    if (world.log_message) world.log_message = pass_message_on;
    solo->world = aim_world_create(&world);
    if (!solo->world)
        return fail(&solo->own_error, "cannot create a world: out of memory, or the wrong Lua");
    /* The preset is chosen before the load, so that a behaviour that lacks it causes no warning. */
    aim_world_set_preset(solo->world, def->preset);
    solo->behaviour = aim_behaviour_load(solo->world, def->path);
    if (!is_sound(solo)) return false;
    solo->params = params_of_behaviour(solo->world, solo->behaviour, &solo->param_count);
    if (!solo->params) fail(&solo->own_error, "out of memory");

    aim_shooter_def shooter = aim_default_shooter_def();
    shooter.behaviour = solo->behaviour;
    shooter.weapon = def->weapon;
    shooter.catch_up = fmax(shooter.catch_up, def->catch_up);
    shooter.host_referees = def->host_referees;
    solo->target = aim_target_create(solo->world, &def->target);
    solo->shooter = aim_shooter_create(solo->world, &shooter);
    if (!is_sound(solo)) return false;

    for (size_t i = 0; def->settings && i < def->settings->count; i++) {
        solo->bad_setting = !apply(solo, &def->settings->items[i]);
        if (solo->bad_setting) return false;
    }
    if (def->trial) apply(solo, def->trial);
    return is_sound(solo);
}

aim_target solo_world_add_target(const solo_world *solo, const solo_world_def *def, int team) {
    aim_target_def body = def->target;
    body.team = team;
    aim_target target = aim_target_create(solo->world, &body);
    for (size_t i = 0; def->settings && i < def->settings->count; i++) {
        const setting *item = &def->settings->items[i];
        if (item->kind == SET_TARGET)
            aim_target_set_number(solo->world, target, item->name, item->value);
    }
    return target;
}

void solo_world_close(solo_world *solo) {
    aim_world_destroy(solo->world);
    free(solo->params);
    *solo = (solo_world){0};
}

aim_message solo_world_error(const solo_world *solo) {
    if (solo->behaviour.id) {
        aim_message error = aim_behaviour_error_message(solo->world, solo->behaviour);
        if (error.text) return error;
    }
    const char *text = *solo->own_error.text ? solo->own_error.text : aim_world_error(solo->world);
    return (aim_message){.level = AIM_LOG_ERROR, .text = text, .what = text};
}

const aim_any_param *solo_world_param(const solo_world *solo, const char *name) {
    for (size_t i = 0; i < solo->param_count; i++)
        if (strcmp(solo->params[i].name, name) == 0) return &solo->params[i];
    return NULL;
}
