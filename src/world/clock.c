/* A world's clock, and the start of a new level. */
#include "world/outcomes.h"
#include "world/record/sight.h"
#include "world/reloading.h"
#include "world/shooters.h"
#include "world/shots.h"
#include "world/symptoms.h"

static void void_overdue_shots(aim_world *world) {
    ak_fight *fight = &world->fight;
    fight->next_overdue = INFINITY;
    for (uint32_t i = 0; i < fight->targets.slots.count; i++) {
        ak_target_entry *target = ak_pool_at(&fight->targets, i);
        if (!target) continue;
        double next =
            ak_referee_void_overdue(&target->referee, fight->now, ak_world_listener(world));
        fight->next_overdue = ak_min(fight->next_overdue, next);
    }
}

/* Goes by the tick before, so that one long hitch cuts no attack. */
static void cut_abandoned_locks(aim_world *world, double tick_before) {
    static const double patience = 1; /* seconds with no act */
    ak_fight *fight = &world->fight;
    fight->none_locked = true;
    for (uint32_t i = 0; i < fight->shooters.slots.count; i++) {
        ak_shooter *shooter = ak_pool_at(&fight->shooters, i);
        if (!shooter || !shooter->attack.locked) continue;
        if (ak_has_come(tick_before, shooter->attack.acted + patience)) {
            fight->none_locked = false;
        } else {
            ak_interrupt_attack(world, shooter);
        }
    }
}

aim_status aim_world_tick(aim_world *world, double seconds) {
    aim_status status = ak_enter(world, __func__);
    if (status != AIM_OK) return status;
    ak_fight *fight = &world->fight;
    if (!ak_sane(seconds)) return ak_refuse(world, AIM_BAD_ARGUMENT, "the time must be finite");
    if (fight->clock_set && seconds < fight->now) {
        return ak_refuse(
            world, AIM_TIME_BACKWARDS,
            "time ran backwards, from %.3f to %.3f; aim_world_clear starts a new clock", fight->now,
            seconds);
    }
    if (world->recorder.on) ak_recorder_keep_up(&world->recorder, seconds);
    ak_watch_for_symptoms(world, seconds);
    double before = fight->now;
    fight->now = seconds;
    fight->clock_set = true;
    if (seconds > fight->next_overdue) void_overdue_shots(world);
    if (!fight->none_locked && floor(seconds) > floor(before)) cut_abandoned_locks(world, before);
    AK_RECORD(&world->recorder, AK_R_TICK, .number = seconds);
    return ak_leave(world, AIM_OK);
}

/* The pools stay, so that the old level's handles are stale. So does the count of shots. */
aim_status aim_world_clear(aim_world *world) {
    aim_status status = ak_enter(world, __func__);
    if (status != AIM_OK) return status;
    ak_end_level_messages(world);
    ak_fight *fight = &world->fight;
    for (uint32_t i = fight->targets.slots.count; i-- > 0;) {
        ak_target_entry *target = ak_pool_at(&fight->targets, i);
        if (!target) continue;
        ak_free_target(target, ak_allocator(world));
        ak_pool_remove(&fight->targets, i);
    }
    for (uint32_t i = fight->shooters.slots.count; i-- > 0;) {
        ak_shooter *shooter = ak_pool_at(&fight->shooters, i);
        if (!shooter) continue;
        ak_drop_behaviour(world, shooter);
        ak_free_shooter(shooter, ak_allocator(world));
        ak_pool_remove(&fight->shooters, i);
    }
    ak_numbers_free(&fight->numbers, ak_allocator(world));
    ak_numbers_free(&fight->shared, ak_allocator(world));
    fight->now = 0;
    fight->clock_set = false;
    fight->shooters_made = fight->targets_made = 0;
    fight->symptoms = (ak_symptoms){0};
    ak_sight_forget(world);
    AK_RECORD(&world->recorder, AK_R_CLEAR);
    return ak_leave(world, AIM_OK);
}
