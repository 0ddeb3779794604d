/* Makes and frees a fight. */
#include "world/fight.h"

#include "base/defaults.h"

aim_shooter_def aim_default_shooter_def(void) {
    return (aim_shooter_def){.weapon = aim_default_weapon(),
                             .forget_after = 5,
                             .team = 1,
                             .range = AIM_HUGE,
                             .catch_up = 0.25,
                             .from_defaults = AK_FROM_DEFAULTS};
}

/* A def from before `range` and `catch_up` were added has zeroes in them. */
void ak_shooter_settle(ak_shooter *shooter, const aim_shooter_def *def) {
    aim_shooter_def defaults = aim_default_shooter_def();
    bool has_range = def->from_defaults == AK_FROM_DEFAULTS || def->range != 0;
    shooter->range = has_range ? ak_min(def->range, AIM_HUGE) : defaults.range;
    shooter->catch_up = def->catch_up != 0 ? ak_min(def->catch_up, AIM_HUGE) : defaults.catch_up;
    shooter->forget_after = ak_min(def->forget_after, AIM_HUGE);
    shooter->host_referees = def->host_referees;
    shooter->remembers = def->remembers;
    shooter->team = def->team;
    shooter->body = def->body;
}

aim_shooter_def ak_def_of_shooter(const ak_shooter *shooter) {
    return (aim_shooter_def){.behaviour = shooter->behaviour,
                             .weapon = shooter->weapon,
                             .forget_after = shooter->forget_after,
                             .host_referees = shooter->host_referees,
                             .from_defaults = AK_FROM_DEFAULTS,
                             .team = shooter->team,
                             .body = shooter->body,
                             .range = shooter->range,
                             .catch_up = shooter->catch_up,
                             .remembers = shooter->remembers};
}

ak_fight ak_new_fight(void) {
    return (ak_fight){.targets.item_size = sizeof(ak_target_entry),
                      .shooters.item_size = sizeof(ak_shooter),
                      .next_overdue = -INFINITY};
}

void ak_free_target(ak_target_entry *target, const aim_allocator *allocator) {
    ak_referee_free(&target->referee, allocator);
    if (!target->state) return;
    if (target->state->learner) ak_learner_destroy(target->state->learner, allocator);
    ak_numbers_free(&target->state->numbers, allocator);
    ak_numbers_free(&target->state->shared, allocator);
    ak_claims_free(&target->state->claims, allocator);
    ak_free(allocator, target->state, sizeof *target->state);
}

void ak_free_shooter(ak_shooter *shooter, const aim_allocator *allocator) {
    ak_overrides_free(&shooter->self.overrides, allocator);
    ak_numbers_free(&shooter->numbers, allocator);
    ak_attack_free(&shooter->attack, allocator);
    ak_engagements_free(&shooter->engagements, allocator);
    ak_array_free(&shooter->tagged_weapons, allocator, sizeof(ak_tagged_weapon));
    if (shooter->locked) ak_volley_free(shooter->locked, allocator);
    ak_free(allocator, shooter->locked, sizeof *shooter->locked);
}

void ak_free_fight(ak_fight *fight, const aim_allocator *allocator) {
    for (uint32_t i = 0; i < fight->targets.slots.count; i++) {
        ak_target_entry *target = ak_pool_at(&fight->targets, i);
        if (target) ak_free_target(target, allocator);
    }
    for (uint32_t i = 0; i < fight->shooters.slots.count; i++) {
        ak_shooter *shooter = ak_pool_at(&fight->shooters, i);
        if (shooter) ak_free_shooter(shooter, allocator);
    }
    ak_pool_free(&fight->targets, allocator);
    ak_pool_free(&fight->shooters, allocator);
    ak_numbers_free(&fight->numbers, allocator);
    ak_numbers_free(&fight->shared, allocator);
}
