/* Records the calls that take more than a line. */
#include "world/record/notes.h"

#include <string.h>

#include "world/record/sight.h"

void ak_note_shot(aim_world *world, aim_shooter shooter, const aim_weapon *weapon,
                  const aim_shot *shot, const char *reason) {
    AK_RECORD(&world->recorder, shot->fire ? AK_R_SHOT : AK_R_HELD, .target = shot->target,
              .shooter = shooter, .id = shot->id, .name = shot->tag, .data = reason,
              .size = strlen(reason), .shot = *shot);
    ak_sight_after_shot(world, shooter, weapon, shot);
}

/* Most calls only wait, and their poses are most of a recording. Those are kept to within a little
 * of the target's radius, unless that could carry it in or out of range. */
static double slack_for(const aim_world *world, const ak_shooter *shooter, const aim_pose *pose) {
    static const double share = 1.0 / 64;
    const ak_target_entry *entry = ak_pool_find(&world->fight.targets, shooter->target.id);
    if (!entry) return 0;
    double slack = share * entry->state->radius;
    if (shooter->range == AIM_HUGE) return slack;
    aim_tracker *tracker = &entry->state->tracker;
    double newest = ak_distance(ak_tracker_newest(tracker)->position, pose->position);
    bool is_present = tracker->observed == world->fight.now;
    return is_present && newest < shooter->range - 4 * slack ? slack : 0;
}

void ak_note_act(aim_world *world, aim_shooter handle, ak_shooter *shooter, const aim_pose *pose,
                 const aim_action *action) {
    ak_recorder *recorder = &world->recorder;
    for (int i = 0; i < action->held_count; i++) {
        const aim_held *held = &action->held[i];
        AK_RECORD(recorder, AK_R_HELD, .target = held->target, .shooter = handle, .name = held->tag,
                  .data = held->reason, .size = strlen(held->reason),
                  .shot = {.index = held->index, .round = held->round});
    }
    for (int i = 0; i < action->count; i++) {
        const aim_shot *shot = &action->shots[i];
        ak_note_shot(world, handle, ak_weapon_for(shooter, shot->tag), shot, "");
    }
    ak_sight_after_act(world, handle, shooter, pose->position);
    double slack = action->phase == AIM_IDLE ? 0 : slack_for(world, shooter, pose);
    bool launched = action->count > 0;
    AK_RECORD(recorder, AK_R_ACT, .shooter = handle, .pose = *pose,
              .position_slack = recorder->pose_use == AK_POSE_UNUSED && !launched ? slack : 0,
              .velocity_slack = recorder->pose_use != AK_POSE_ALL && !launched ? slack : 0);
}

static void note_target(aim_world *world, aim_target handle, const ak_target *target) {
    const aim_tracker *tracker = &target->tracker;
    aim_target_def def = {target->radius,
                          target->max_speed,
                          tracker->def.teleport_speed,
                          tracker->def.half_life,
                          tracker->def.coast,
                          tracker->def.flies,
                          .flat = tracker->def.flat,
                          .height = target->height,
                          .team = target->team};
    AK_RECORD(&world->recorder, AK_R_TARGET_IS, .target = handle, .flag = tracker->stored > 0,
              .vector = ak_tracker_newest(tracker)->position, .target_def = def);
}

static void note_shooter(aim_world *world, aim_shooter handle, const ak_shooter *shooter) {
    const ak_tagged_weapon *tagged = shooter->tagged_weapons.items;
    AK_RECORD(&world->recorder, AK_R_SHOOTER_IS, .shooter = handle,
              .shooter_def = ak_def_of_shooter(shooter));
    for (uint32_t i = 0; i < shooter->tagged_weapons.count; i++) {
        AK_RECORD(&world->recorder, AK_R_WEAPON_IS, .shooter = handle,
                  .name = ak_name_or_empty(tagged[i].tag), .shooter_def.weapon = tagged[i].weapon);
    }
}

void ak_note_restore(aim_world *world, const void *bytes, size_t size) {
    const ak_fight *fight = &world->fight;
    ak_sight_forget(world);
    AK_RECORD(&world->recorder, AK_R_RESTORING, .number = fight->now, .name = world->host.preset);
    for (uint32_t i = 0; i < fight->targets.slots.count; i++) {
        const ak_target_entry *target = ak_pool_at(&fight->targets, i);
        if (target) note_target(world, (aim_target){ak_pool_id(&fight->targets, i)}, target->state);
    }
    for (uint32_t i = 0; i < fight->shooters.slots.count; i++) {
        const ak_shooter *shooter = ak_pool_at(&fight->shooters, i);
        if (shooter) note_shooter(world, (aim_shooter){ak_pool_id(&fight->shooters, i)}, shooter);
    }
    AK_RECORD(&world->recorder, AK_R_RESTORE, .data = bytes, .size = size);
}
