/* A fresh world with one behaviour, one shooter and one target, and the call's --set applied. */
#include "cli/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Errors are left out: they are reported once, from rig_error. */
static void forward_print(void *user, aim_log_level level, const char *message) {
    (void)user;
    if (level == AIM_LOG_PRINT) fprintf(stderr, "%s\n", message);
}

rig_def rig_default_def(const char *path, const options *call) {
    rig_def def = {path, call, aim_default_target_def(), aim_default_weapon(), NULL, false};
    def.weapon.speed = 1;
    return def;
}

static aim_status apply(const rig *r, const setting *item) {
    switch (item->kind) {
    case SET_GAME:
        return aim_world_set_number(r->world, item->name, item->value);
    case SET_TARGET:
        return aim_target_set_number(r->world, r->target, item->name, item->value);
    case SET_SHOOTER:
        return aim_shooter_set_number(r->world, r->shooter, item->name, item->value);
    case SET_PARAM:
        break;
    }
    if (!rig_param(r, item->name)) return AIM_OK;
    return aim_shooter_set_param(r->world, r->shooter, item->name, item->value);
}

static void list_params(rig *r) {
    int count = aim_behaviour_params(r->world, r->behaviour, NULL, 0);
    r->params = cli_allocate((size_t)count, sizeof *r->params);
    r->param_count = (size_t)aim_behaviour_params(r->world, r->behaviour, r->params, count);
}

cli_exit rig_open(rig *r, const rig_def *def) {
    aim_world_def world = aim_default_world_def();
    world.seed = def->call->seed;
    world.log = def->quiet ? NULL : forward_print;
    *r = (rig){.world = aim_world_create(&world)};
    if (!r->world) return CLI_FAULT;
    r->behaviour = aim_behaviour_load(r->world, def->path);
    if (rig_error(r)) return CLI_FAULT;
    list_params(r);

    aim_shooter_def shooter = aim_default_shooter_def();
    shooter.behaviour = r->behaviour;
    shooter.weapon = def->weapon;
    shooter.host_referees = true;
    r->target = aim_target_create(r->world, &def->target);
    r->shooter = aim_shooter_create(r->world, &shooter);
    if (rig_error(r)) return CLI_FAULT;

    const setting_list *settings = &def->call->settings;
    for (size_t i = 0; i < settings->count; i++)
        if (apply(r, &settings->items[i]) != AIM_OK) return CLI_WRONG_CALL;
    if (def->trial)
        aim_shooter_set_param(r->world, r->shooter, def->trial->name, def->trial->value);
    return rig_error(r) ? CLI_FAULT : CLI_OK;
}

void rig_close(rig *r) {
    aim_world_destroy(r->world);
    free(r->params);
    *r = (rig){0};
}

const char *rig_error(const rig *r) {
    if (!r->world) return "aimkit: cannot create a world: out of memory, or the wrong Lua";
    const char *error = r->behaviour.id ? aim_behaviour_error(r->world, r->behaviour) : NULL;
    return error ? error : aim_world_error(r->world);
}

/* A refusal starts with the name of a C function, which means nothing on the command line. */
static const char *cause_of(const char *refusal) {
    const char *colon = strstr(refusal, ": ");
    return colon && strncmp(refusal, "aim_", strlen("aim_")) == 0 ? colon + strlen(": ") : refusal;
}

cli_exit rig_complain(const rig *r, cli_exit result) {
    if (result == CLI_WRONG_CALL) cli_complain("--set: %s", cause_of(rig_error(r)));
    if (result == CLI_FAULT) fprintf(stderr, "%s\n", rig_error(r));
    return result;
}

const aim_param *rig_param(const rig *r, const char *name) {
    for (size_t i = 0; i < r->param_count; i++)
        if (strcmp(r->params[i].name, name) == 0) return &r->params[i];
    return NULL;
}
