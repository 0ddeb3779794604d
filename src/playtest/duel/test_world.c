/* A fresh world with one behaviour, one shooter and one target, for a script to be tried in. */
#include "playtest/duel/test_world.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

test_world_def test_world_default_def(const char *path) {
    test_world_def def = {.path = path,
                          .world = aim_default_world_def(),
                          .target = aim_default_target_def(),
                          .weapon = aim_default_weapon()};
    def.weapon.speed = 1;
    return def;
}

static aim_status apply_param(test_world *test, const setting *item) {
    const aim_any_param *param = test_world_param(test, item->name);
    if (!param || setting_override(item, param, test->world, test->shooter, &test->own_text))
        return AIM_OK;
    test->own_error = test->own_text.text;
    return AIM_BAD_ARGUMENT;
}

static aim_status apply(test_world *test, const setting *item) {
    switch (item->kind) {
    case SET_GAME:
        return aim_world_set_number(test->world, item->name, item->value);
    case SET_TARGET:
        return aim_target_set_number(test->world, test->target, item->name, item->value);
    case SET_SHOOTER:
        return aim_shooter_set_number(test->world, test->shooter, item->name, item->value);
    case SET_PARAM:
        break;
    }
    return apply_param(test, item);
}

aim_any_param *params_of_behaviour(aim_world *world, aim_behaviour behaviour, size_t *count) {
    int all = aim_behaviour_all_params(world, behaviour, NULL, 0);
    aim_any_param *params = calloc((size_t)all + 1, sizeof *params);
    *count = params ? (size_t)aim_behaviour_all_params(world, behaviour, params, all) : 0;
    return params;
}

static bool is_sound(const test_world *test) {
    return !test_world_error(test).text;
}

bool test_world_open(test_world *test, const test_world_def *def) {
    *test = (test_world){.world = aim_world_create(&def->world), .listener = def->listener};
    if (!test->world) {
        test->own_error = "cannot create a world: out of memory, or the wrong Lua";
        return false;
    }
    /* Before the load, so that a behaviour that lacks it brings no warning. */
    aim_world_set_preset(test->world, def->preset);
    test->behaviour = aim_behaviour_load(test->world, def->path);
    if (!is_sound(test)) return false;
    test->params = params_of_behaviour(test->world, test->behaviour, &test->param_count);
    if (!test->params) test->own_error = "out of memory";

    aim_shooter_def shooter = aim_default_shooter_def();
    shooter.behaviour = test->behaviour;
    shooter.weapon = def->weapon;
    shooter.catch_up = fmax(shooter.catch_up, def->catch_up);
    shooter.host_referees = true;
    test->target = aim_target_create(test->world, &def->target);
    test->shooter = aim_shooter_create(test->world, &shooter);
    if (!is_sound(test)) return false;

    for (size_t i = 0; def->settings && i < def->settings->count; i++) {
        test->bad_setting = apply(test, &def->settings->items[i]) != AIM_OK;
        if (test->bad_setting) return false;
    }
    if (def->trial) apply(test, def->trial);
    return is_sound(test);
}

aim_target test_world_add_target(const test_world *test, const test_world_def *def, int team) {
    aim_target_def body = def->target;
    body.team = team;
    aim_target target = aim_target_create(test->world, &body);
    for (size_t i = 0; def->settings && i < def->settings->count; i++) {
        const setting *item = &def->settings->items[i];
        if (item->kind == SET_TARGET)
            aim_target_set_number(test->world, target, item->name, item->value);
    }
    return target;
}

void test_world_close(test_world *test) {
    aim_world_destroy(test->world);
    free(test->params);
    *test = (test_world){0};
}

aim_message test_world_error(const test_world *test) {
    if (test->behaviour.id) {
        aim_message error = aim_behaviour_error_message(test->world, test->behaviour);
        if (error.text) return error;
    }
    const char *text = test->own_error ? test->own_error : aim_world_error(test->world);
    return (aim_message){.level = AIM_LOG_ERROR, .text = text, .what = text};
}

const aim_any_param *test_world_param(const test_world *test, const char *name) {
    for (size_t i = 0; i < test->param_count; i++)
        if (strcmp(test->params[i].name, name) == 0) return &test->params[i];
    return NULL;
}
