/* Shooters: creating them, and changing their behaviour. */
#include "math/random.h"
#include "world/world.h"

/* ---- Checking what the host gives ----------------------------------------------------------- */

/* Each check_ function here returns AIM_OK, or else refuses the public call in progress. */
static aim_status check_behaviour(aim_world *world, aim_behaviour behaviour) {
    if (!behaviour.id || ak_find_script(world, behaviour)) return AIM_OK;
    return ak_refuse_handle(world, "behaviour", behaviour.id);
}

static aim_status check_shooter_def(aim_world *world, const aim_shooter_def *def) {
    if (!def) return ak_refuse(world, AIM_BAD_ARGUMENT, "the def is NULL");
    ak_check_defaults(world, def->from_defaults, "aim_default_shooter_def",
                      "forget_after and range are 0 unless set: every shot starts a new "
                      "engagement, and aim_shooter_act attacks nothing");
    if (!(def->forget_after >= 0))
        return ak_refuse(world, AIM_BAD_ARGUMENT, "forget_after must not be negative");
    if (!(def->range >= 0 && def->catch_up >= 0))
        return ak_refuse(world, AIM_BAD_ARGUMENT, "range and catch_up must not be negative");
    const char *error = ak_turret_error(&def->turret);
    if (error) return ak_refuse(world, AIM_BAD_ARGUMENT, "%s", error);
    aim_status status = ak_check_weapon(world, &def->weapon);
    return status == AIM_OK ? check_behaviour(world, def->behaviour) : status;
}

/* ---- A shooter's behaviour ------------------------------------------------------------------ */

static void take_behaviour(aim_world *world, ak_shooter *shooter, aim_behaviour behaviour) {
    shooter->behaviour = behaviour;
    if (behaviour.id) ak_script_join(ak_find_script(world, behaviour));
}

void ak_drop_behaviour(aim_world *world, ak_shooter *shooter) {
    ak_script *script = ak_find_script(world, shooter->behaviour);
    ak_drop_attack(world, shooter);
    if (script) ak_script_leave(script, &shooter->self);
    shooter->behaviour.id = 0;
    shooter->self.overrides.count = 0;
    ak_self_changed(&shooter->self);
    shooter->self_serial++;
    shooter->accuracy = (ak_accuracy){0};
}

aim_status aim_shooter_set_behaviour(aim_world *world, aim_shooter shooter,
                                     aim_behaviour behaviour) {
    ak_shooter *found = NULL;
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    if (status == AIM_OK) status = check_behaviour(world, behaviour);
    if (status != AIM_OK) return status;
    if (behaviour.id != found->behaviour.id) {
        ak_drop_behaviour(world, found);
        take_behaviour(world, found, behaviour);
        AK_RECORD(&world->recorder, AK_R_SET_BEHAVIOUR, .behaviour = behaviour, .shooter = shooter);
    }
    return ak_leave(world, AIM_OK);
}

/* ---- Creating and destroying ---------------------------------------------------------------- */

aim_shooter_def aim_default_shooter_def(void) {
    return (aim_shooter_def){.weapon = aim_default_weapon(),
                             .forget_after = 5,
                             .team = 1,
                             .range = AIM_HUGE,
                             .catch_up = 0.25,
                             .remembers = true,
                             .turret = aim_default_turret(),
                             .from_defaults = AK_FROM_DEFAULTS};
}

void ak_shooter_take_def(ak_shooter *shooter, const aim_shooter_def *def) {
    shooter->range = ak_min(def->range, AIM_HUGE);
    /* With a catch_up of 0 no attack could ever advance, so 0 stands for the default. */
    double catch_up = def->catch_up > 0 ? def->catch_up : aim_default_shooter_def().catch_up;
    shooter->catch_up = ak_min(catch_up, AIM_HUGE);
    shooter->forget_after = ak_min(def->forget_after, AIM_HUGE);
    shooter->host_referees = def->host_referees;
    shooter->remembers = def->remembers;
    shooter->team = def->team;
    shooter->body = def->body;
}

/* Release 0.2.0 took a range of 0 as unlimited if the def lacked the mark of its defaults function,
 * and a replay reads an unmarked def in that way. So a def is always recorded with the mark, and a
 * range of 0 then replays as 0. */
static void record_creation(aim_world *world, aim_shooter handle, aim_shooter_def def) {
    def.from_defaults = AK_FROM_DEFAULTS;
    AK_RECORD(&world->recorder, AK_R_SHOOTER_CREATE, .shooter = handle, .shooter_def = def);
}

aim_shooter aim_shooter_create(aim_world *world, const aim_shooter_def *def) {
    aim_shooter handle = {0};
    if (ak_enter(world, __func__) != AIM_OK || check_shooter_def(world, def) != AIM_OK)
        return handle;
    handle.id = ak_pool_add(&world->state.shooters, ak_allocator(world));
    if (!handle.id) {
        ak_refuse_no_memory(world);
        return handle;
    }
    ak_shooter *shooter = ak_pool_find(&world->state.shooters, handle.id);
    ak_shooter_take_def(shooter, def);
    shooter->weapon = def->weapon;
    shooter->barrel =
        ak_barrel_of(&def->turret, ak_yaw_axis(world->state.side_on, world->state.up));
    shooter->turns = ak_barrel_is_limited(&shooter->barrel);
    shooter->direction = aim_turret_direction(&shooter->barrel.turret);
    shooter->engagement.seen_at = shooter->next_look = AK_NEVER;
    shooter->key = ak_key(ak_key(world->state.seed, 0), world->state.shooters_made++);
    shooter->self.slot = (uint32_t)handle.id + 1;
    take_behaviour(world, shooter, def->behaviour);
    ak_warn_of_weapon(world, shooter, &def->weapon);
    record_creation(world, handle, *def);
    ak_leave(world, AIM_OK);
    return handle;
}

static void remove_shooter(ak_pool *shooters, uint32_t index, const aim_allocator *allocator) {
    ak_shooter *shooter = ak_pool_at(shooters, index);
    ak_overrides_free(&shooter->self.overrides, allocator);
    ak_numbers_free(&shooter->numbers, allocator);
    ak_attack_free(&shooter->attack, allocator);
    ak_volley_free(&shooter->locked_volley, allocator);
    ak_array_free(&shooter->earlier_engagements, allocator, sizeof(ak_engagement));
    ak_array_free(&shooter->tagged_weapons, allocator, sizeof(ak_tagged_weapon));
    ak_array_free(&shooter->armed_weapons, allocator, sizeof(ak_tagged_weapon));
    ak_array_free(&shooter->latest.stages, allocator, sizeof(aim_vec3));
    ak_array_free(&shooter->latest.marks, allocator, sizeof(aim_mark));
    ak_pool_remove(shooters, index);
}

/* The last slot is freed first, so that new shooters take the slots from the first on. */
void ak_remove_all_shooters(ak_pool *shooters, const aim_allocator *allocator) {
    for (uint32_t i = shooters->slots.count; i-- > 0;) {
        if (ak_pool_at(shooters, i)) remove_shooter(shooters, i, allocator);
    }
}

aim_status aim_shooter_destroy(aim_world *world, aim_shooter shooter) {
    if (!shooter.id) return AIM_BAD_HANDLE;
    ak_shooter *found = NULL;
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    if (status != AIM_OK) return status;
    ak_drop_behaviour(world, found);
    remove_shooter(&world->state.shooters, (uint32_t)shooter.id, ak_allocator(world));
    AK_RECORD(&world->recorder, AK_R_SHOOTER_DESTROY, .shooter = shooter);
    return ak_leave(world, AIM_OK);
}

aim_stats aim_shooter_stats(aim_world *world, aim_shooter shooter) {
    ak_shooter *found = NULL;
    if (ak_enter_shooter(world, __func__, shooter, &found) != AIM_OK) return (aim_stats){0};
    ak_leave(world, AIM_OK);
    return found->stats;
}
