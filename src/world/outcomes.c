/* What follows when a shot ends. */
#include "world/outcomes.h"

#include "math/random.h"

static void shot_ended(void *user, const ak_sender *sender, aim_outcome outcome, double gap) {
    aim_world *world = user;
    ak_target_entry *target = ak_pool_at(&world->fight.targets, sender->ticket.target);
    if (target) ak_dials_settle(&target->state->dials, sender->ticket, outcome);
    ak_shooter *shooter = ak_pool_find(&world->fight.shooters, sender->shooter);
    if (!shooter) return;
    shooter->stats.in_flight--;
    shooter->stats.hits += outcome == AIM_HIT;
    shooter->stats.misses += outcome == AIM_MISS;
    if (sender->self_serial != shooter->self_serial) return;
    ak_dial_settle(&shooter->dial, sender->ticket, outcome);
    ak_script *script = ak_find_script(world, shooter->def.behaviour);
    if (!script || outcome == AIM_VOID) return;
    /* Volleys count up from 1 in the same stream, so these count down. */
    uint64_t key = ak_key(shooter->key, ~(shooter->stats.hits + shooter->stats.misses));
    ak_script_ended(script, &shooter->self, sender->parts, outcome == AIM_HIT, gap, key);
}

ak_listener ak_world_listener(aim_world *world) {
    return (ak_listener){world, shot_ended};
}

aim_status aim_shot_report(aim_world *world, uint64_t shot_id, aim_outcome outcome, double gap) {
    aim_status status = ak_enter(world, __func__);
    if (status != AIM_OK) return status;
    if ((unsigned)outcome > AIM_VOID)
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the outcome is unknown");
    if (!ak_sane(gap)) return ak_refuse(world, AIM_BAD_ARGUMENT, "the gap must be finite");
    ak_target_entry *target =
        ak_pool_at(&world->fight.targets, (uint32_t)(shot_id >> AK_SERIAL_BITS));
    uint64_t serial = shot_id & ((UINT64_C(1) << AK_SERIAL_BITS) - 1);
    bool found = target && ak_referee_report(&target->referee, serial, outcome, ak_max(gap, 0),
                                             ak_world_listener(world));
    return ak_leave(world, found ? AIM_OK : AIM_BAD_HANDLE);
}
