/* aim_shooter_fire and its preview, for a host that keeps the trigger. */
#include "world/flights.h"

/* Refuses the call in progress unless the target and the pose are fit for a shot. */
static aim_status check_shot(aim_world *world, const ak_target *target, const aim_pose *pose) {
    if (target->tracker.stored == 0) {
        return ak_refuse(world, AIM_NOT_OBSERVED,
                         "the target has no position yet; call aim_target_observe");
    }
    if (!target->body.present) {
        return ak_refuse(world, AIM_NOT_OBSERVED,
                         "the target has left; it comes back when it is next observed");
    }
    if (pose->pellet < 0 || pose->pellets < 0 ||
        (pose->pellet > 1 && pose->pellet > pose->pellets)) {
        return ak_refuse(world, AIM_BAD_ARGUMENT, "pose.pellet must be from 1 to pose.pellets");
    }
    return ak_check_pose(world, pose);
}

static aim_shot fire_or_preview(aim_world *world, aim_shooter shooter_handle,
                                aim_target target_handle, const aim_pose *pose, bool preview) {
    ak_shooter *shooter = NULL;
    ak_clear_explanation(pose->explain);
    aim_status status = ak_enter_shooter(world, preview ? "aim_shooter_aim" : "aim_shooter_fire",
                                         shooter_handle, &shooter);
    if (status != AIM_OK) return ak_shot_refused(status);
    ak_target_entry *entry = ak_pool_find(&world->state.targets, target_handle.id);
    if (!entry) return ak_shot_refused(ak_refuse_handle(world, "target", target_handle.id));
    status = check_shot(world, entry->target, pose);
    const char *tag = pose->tag;
    if (status == AIM_OK && tag) status = ak_check_tag(world, &tag);
    if (status != AIM_OK) return ak_shot_refused(status);
    if (!preview && !ak_make_room_for_shots(world, 1))
        return ak_shot_refused(ak_refuse_no_memory(world));

    if (!preview && world->state.flights.is_due) ak_advance_early(world);
    if (!preview) ak_note_turning_away(shooter, target_handle, world->state.now);
    aim_weapon previewed;
    if (preview) previewed = ak_preview_weapon(world, shooter, tag);
    const aim_weapon *weapon = preview ? &previewed : ak_weapon_for(world, shooter, tag);
    ak_request request;
    ak_shot_source source = {0};
    ak_request_begin(&request, world, shooter, target_handle, pose, weapon);
    request.call.context.tag = tag;
    ak_begin_volley(&request, shooter->remembers, pose->pellet > 1, preview);
    aim_shot shot;
    ak_aim_shot(&request, pose->pellet > 1 ? pose->pellet : 1, pose->explain, &shot, &source);
    if (!preview && !shooter->attack.active) {
        shooter->target = target_handle;
        if (!shooter->turns) shooter->direction = request.call.decision.barrel;
        shooter->has_aimed = true;
    }
    if (!preview && shot.fire)
        ak_launch_shot(world, shooter, weapon, &source, weapon->windup, &shot);
    if (world->recorder.on && !preview) {
        ak_recorder_add_shot(&world->recorder, shooter_handle, &shot, request.call.reason);
        ak_survey_line_of_fire(world, shooter, pose->position, target_handle);
    }
    AK_RECORD(&world->recorder, preview ? AK_R_PREVIEW : AK_R_FIRE, .target = target_handle,
              .shooter = shooter_handle, .pose = *pose);
    ak_leave(world, AIM_OK);
    return shot;
}

aim_shot aim_shooter_fire(aim_world *world, aim_shooter shooter, aim_target target, aim_pose pose) {
    return fire_or_preview(world, shooter, target, &pose, false);
}

aim_shot aim_shooter_aim(aim_world *world, aim_shooter shooter, aim_target target, aim_pose pose) {
    return fire_or_preview(world, shooter, target, &pose, true);
}
