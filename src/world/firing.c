/* One shot, for a host that keeps the trigger. */
#include "world/record/notes.h"
#include "world/shots.h"
#include "world/turn.h"

static aim_status check_shot(aim_world *world, const ak_target_entry *target,
                             const aim_pose *pose) {
    if (target->state->tracker.stored == 0) {
        return ak_refuse(world, AIM_NOT_OBSERVED,
                         "the target has no position yet; call aim_target_observe");
    }
    if (pose->pellet < 0 || pose->pellets < 0 ||
        (pose->pellet > 1 && pose->pellet > pose->pellets)) {
        return ak_refuse(world, AIM_BAD_ARGUMENT, "pose.pellet must be from 1 to pose.pellets");
    }
    return ak_check_pose(world, pose);
}

static aim_shot take_shot(aim_world *world, aim_shooter shooter_handle, aim_target target_handle,
                          const aim_pose *pose, bool preview) {
    ak_shooter *shooter = NULL;
    ak_clear_explanation(pose->explain);
    aim_status status = ak_enter_shooter(world, preview ? "aim_shooter_aim" : "aim_shooter_fire",
                                         shooter_handle, &shooter);
    if (status != AIM_OK) return ak_shot_refused(status);
    ak_target_entry *target = ak_pool_find(&world->fight.targets, target_handle.id);
    if (!target) return ak_shot_refused(ak_refuse_handle(world, "target", target_handle.id));
    status = check_shot(world, target, pose);
    if (status != AIM_OK) return ak_shot_refused(status);
    if (!preview && !ak_referee_make_room(&target->referee, ak_allocator(world), 1))
        return ak_shot_refused(ak_refuse_no_memory(world));

    const aim_weapon *weapon = &shooter->weapon;
    ak_turn turn;
    ak_sender sender;
    ak_turn_begin(&turn, world, shooter, target_handle, pose, weapon);
    ak_turn_begin_volley(&turn, shooter->remembers, pose->pellet > 1, preview);
    aim_shot shot;
    ak_turn_aim(&turn, pose->pellet > 1 ? pose->pellet : 1, pose->explain, &shot, &sender);
    if (!preview && !shooter->attack.active) shooter->target = target_handle;
    if (!preview && shot.fire) ak_launch(world, shooter, weapon, &sender, weapon->windup, &shot);
    if (world->recorder.on && !preview)
        ak_note_shot(world, shooter_handle, weapon, &shot, turn.call.reason);
    AK_RECORD(&world->recorder, preview ? AK_R_PREVIEW : AK_R_FIRE, .target = target_handle,
              .shooter = shooter_handle, .pose = *pose);
    ak_leave(world, AIM_OK);
    return shot;
}

aim_shot aim_shooter_fire(aim_world *world, aim_shooter shooter, aim_target target, aim_pose pose) {
    return take_shot(world, shooter, target, &pose, false);
}

aim_shot aim_shooter_aim(aim_world *world, aim_shooter shooter, aim_target target, aim_pose pose) {
    return take_shot(world, shooter, target, &pose, true);
}
