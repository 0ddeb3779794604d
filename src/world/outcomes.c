/* What follows when a shot ends. */
#include "world/outcomes.h"

#include "math/random.h"
#include "world/shots.h"
#include "world/turn.h"

static void tell_script(aim_world *world, ak_shooter *shooter, const ak_sender *sender, bool hit,
                        double gap) {
    const aim_pose nowhere = {.pellets = 1};
    ak_turn turn;
    ak_turn_begin(&turn, world, shooter, (aim_target){sender->target}, &nowhere,
                  ak_weapon_for(shooter, sender->tag));
    /* Volleys count up from 1 in the same stream, so these count down. */
    ak_turn_key(&turn, ak_key(shooter->key, ~(shooter->stats.hits + shooter->stats.misses)));
    turn.call.situation.tag = sender->tag;
    turn.call.parts = sender->parts;
    if (ak_script_ended(turn.script, &shooter->self, &turn.call, hit, gap) == AIM_OK)
        ak_turn_commit(&turn);
}

static void shot_ended(void *user, const ak_live_shot *shot, aim_outcome outcome, double gap) {
    aim_world *world = user;
    const ak_sender *sender = &shot->sender;
    AK_RECORD(&world->recorder, AK_R_OUTCOME, .id = ak_shot_id(shot), .flag = outcome,
              .number = gap);
    ak_shooter *shooter = ak_pool_find(&world->fight.shooters, sender->shooter);
    ak_settle(world, shooter, sender, outcome);
    if (!shooter) return;
    shooter->stats.in_flight--;
    shooter->stats.hits += outcome == AIM_HIT;
    shooter->stats.misses += outcome == AIM_MISS;
    if (sender->self_serial != shooter->self_serial || outcome == AIM_VOID) return;
    const ak_script *script = ak_find_script(world, shooter->behaviour);
    if (script && ak_script_has(script, AK_ENDED))
        tell_script(world, shooter, sender, outcome == AIM_HIT, gap);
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
    if (found)
        AK_RECORD(&world->recorder, AK_R_REPORT, .id = shot_id, .flag = outcome, .number = gap);
    return ak_leave(world, found ? AIM_OK : AIM_BAD_HANDLE);
}
