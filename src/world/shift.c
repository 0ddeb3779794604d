/* A floating origin: moves every position that a world holds. */
#include "world/record/sight.h"

static bool can_shift(const ak_fight *fight, aim_vec3 offset) {
    if (!ak_sane_vec(offset)) return false;
    for (uint32_t i = 0; i < fight->targets.slots.count; i++) {
        const ak_target_entry *target = ak_pool_at(&fight->targets, i);
        if (target && !ak_tracker_can_shift(&target->state->tracker, offset)) return false;
    }
    return true;
}

aim_status aim_world_shift(aim_world *world, aim_vec3 offset) {
    aim_status status = ak_enter(world, __func__);
    if (status != AIM_OK) return status;
    ak_fight *fight = &world->fight;
    if (!can_shift(fight, offset)) {
        return ak_refuse(world, AIM_BAD_ARGUMENT,
                         "the offset must be finite, and move no target beyond AIM_HUGE");
    }
    for (uint32_t i = 0; i < fight->targets.slots.count; i++) {
        ak_target_entry *target = ak_pool_at(&fight->targets, i);
        if (!target) continue;
        ak_tracker_shift(&target->state->tracker, offset);
        if (target->state->learner) ak_learner_shift(target->state->learner, offset);
        ak_referee_shift(&target->referee, offset);
    }
    ak_sight_forget(world);
    AK_RECORD(&world->recorder, AK_R_SHIFT, .vector = offset);
    return ak_leave(world, AIM_OK);
}
