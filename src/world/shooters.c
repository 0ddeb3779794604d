/* Shooters: creating them, and changing their behaviour and their weapons. */
#include <string.h>

#include "math/random.h"
#include "world/world.h"

/* ---- Checking what the host gives ----------------------------------------------------------- */

/* Each check_ function here returns AIM_OK, or else refuses the public call in progress. */
static aim_status check_weapon(aim_world *world, const aim_weapon *weapon) {
    aim_status status = ak_weapon_status(weapon);
    return status == AIM_OK ? status : ak_refuse(world, status, "%s", aim_weapon_error(weapon));
}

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
    aim_status status = check_weapon(world, &def->weapon);
    return status == AIM_OK ? check_behaviour(world, def->behaviour) : status;
}

static void warn_of_weapon(aim_world *world, const aim_weapon *weapon) {
    ak_check_defaults(world, weapon->from_defaults, "aim_default_weapon",
                      "lifetime is 0 unless set, and every shot expires at once");
    if (world->host.def.flies_shots && weapon->lifetime == aim_default_weapon().lifetime &&
        !weapon->hitscan && !weapon->bursts_at_aim) {
        ak_world_warn(world,
                      "weapon.lifetime was left at 60, so with flies_shots a shot that meets "
                      "nothing is kept for a minute; set it to the longest useful flight");
    }
    if (weapon->drag == 0 && !ak_is_zero(weapon->wind))
        ak_world_warn(world, "weapon.wind does nothing without weapon.drag");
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
    shooter->direction = ak_any_across(world->state.up);
    shooter->engagement.seen_at = shooter->next_look = AK_NEVER;
    shooter->key = ak_key(ak_key(world->state.seed, 0), world->state.shooters_made++);
    shooter->self.slot = (uint32_t)handle.id + 1;
    take_behaviour(world, shooter, def->behaviour);
    warn_of_weapon(world, &def->weapon);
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

/* ---- Weapons and stats ---------------------------------------------------------------------- */

aim_status aim_shooter_set_weapon(aim_world *world, aim_shooter shooter, const aim_weapon *weapon) {
    ak_shooter *found = NULL;
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    if (status == AIM_OK) status = check_weapon(world, weapon);
    if (status != AIM_OK) return status;
    found->weapon = *weapon;
    warn_of_weapon(world, weapon);
    AK_RECORD(&world->recorder, AK_R_SET_WEAPON, .shooter = shooter, .shooter_def.weapon = *weapon);
    return ak_leave(world, AIM_OK);
}

aim_status aim_shooter_add_weapon(aim_world *world, aim_shooter shooter, const char *tag,
                                  const aim_weapon *weapon) {
    ak_shooter *found = NULL;
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    if (status == AIM_OK) status = check_weapon(world, weapon);
    if (status != AIM_OK) return status;
    if (!tag || !tag[0] || strlen(tag) > AK_LONGEST_NAME)
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the tag must have from 1 to %d bytes",
                         AK_LONGEST_NAME);
    tag = ak_keep_name(&world->host.names, tag);
    if (!tag && world->host.names.texts.count == AK_MOST_NAMES)
        return ak_refuse(world, AIM_BAD_ARGUMENT, "a world can have %d different tags",
                         AK_MOST_NAMES);
    ak_tagged_weapon *tagged = NULL;
    for (uint32_t i = 0; i < found->tagged_weapons.count; i++) {
        ak_tagged_weapon *earlier = (ak_tagged_weapon *)found->tagged_weapons.items + i;
        if (earlier->tag == tag) tagged = earlier;
    }
    if (tag && !tagged)
        tagged = ak_array_push(&found->tagged_weapons, ak_allocator(world), sizeof *tagged);
    if (!tagged) return ak_refuse_no_memory(world);
    *tagged = (ak_tagged_weapon){tag, *weapon};
    warn_of_weapon(world, weapon);
    AK_RECORD(&world->recorder, AK_R_ADD_WEAPON, .shooter = shooter, .name = tag,
              .shooter_def.weapon = *weapon);
    return ak_leave(world, AIM_OK);
}

aim_stats aim_shooter_stats(aim_world *world, aim_shooter shooter) {
    ak_shooter *found = NULL;
    if (ak_enter_shooter(world, __func__, shooter, &found) != AIM_OK) return (aim_stats){0};
    ak_leave(world, AIM_OK);
    return found->stats;
}
