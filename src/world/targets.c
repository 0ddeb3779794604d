/* Targets: creating them, and what follows from observing them. */
#include "world/flights.h"

/* ---- Creating and destroying ---------------------------------------------------------------- */

aim_target_def aim_default_target_def(void) {
    return (aim_target_def){.radius = 1,
                            .teleport_speed = AIM_AUTOMATIC,
                            .half_life = AIM_AUTOMATIC,
                            .coast = aim_default_tracker_def().coast,
                            .from_defaults = AK_FROM_DEFAULTS};
}

static aim_tracker_def tracker_def_for(const aim_world *world, const aim_target_def *def) {
    static const double teleport_factor = 3; /* times max_speed */
    aim_tracker_def tracker = {
        world->state.up,     def->half_life,    def->teleport_speed,    def->coast,
        .flies = def->flies, .flat = def->flat, .gravity = def->gravity};
    if (def->teleport_speed == AIM_AUTOMATIC) {
        tracker.teleport_speed = def->max_speed > 0 ? teleport_factor * def->max_speed : AIM_HUGE;
    }
    return tracker;
}

/* Returns NULL for a sound def. */
static const char *target_def_error(const aim_world *world, const aim_target_def *def) {
    if (!def) return "the def is NULL";
    if (!(def->radius > 0 && ak_sane(def->radius))) return "radius must be finite and above 0";
    if (!ak_sane_size(def->max_speed)) return "max_speed must be finite and not negative";
    if (!ak_sane_size(def->height)) return "height must be finite and not negative";
    if (!ak_box_sane(def->box))
        return "box must be finite and not negative, with at least two sides above 0";
    aim_tracker_def tracker = tracker_def_for(world, def);
    return ak_tracker_def_error(&tracker);
}

/* Returns AIM_OK, or else refuses the public call in progress. */
static aim_status check_target_def(aim_world *world, const aim_target_def *def) {
    const char *error = target_def_error(world, def);
    if (!error) return AIM_OK;
    bool lacks_defaults = def && def->from_defaults != AK_FROM_DEFAULTS;
    ak_refuse(world, AIM_BAD_ARGUMENT, "%s%s", error,
              lacks_defaults ? "; start from aim_default_target_def()" : "");
    return AIM_BAD_ARGUMENT;
}

/* A name is cut between the characters of its UTF-8. */
static void take_name(ak_target *target, const char *name) {
    size_t size = 0;
    while (name && name[size] && size < sizeof target->name - 1) size++;
    while (size > 0 && (name[size] & 0xC0) == 0x80) size--;
    if (size > 0) memcpy(target->name, name, size);
    target->name[size] = '\0';
}

static void record_def(aim_world *world, ak_record_kind kind, const ak_target *target,
                       aim_target_def def) {
    def.name = target->name;
    AK_RECORD(&world->recorder, kind, .target = {target->body.id}, .target_def = def);
}

static void take_target_def(aim_world *world, ak_target *target, const aim_target_def *def) {
    aim_tracker_def tracker = tracker_def_for(world, def);
    ak_tracker_set_def(&target->tracker, &tracker);
    /* A flat target's walker is not saved, so nothing may be left in it. */
    if (target->tracker.def.flat) memset(&target->tracker.walker, 0, sizeof target->tracker.walker);
    target->tracker.least_teleport = def->teleport_speed == AIM_AUTOMATIC ? def->radius / 2 : 0;
    ak_floors *floors = &target->tracker.walker.floors;
    if (floors->cell == 0) floors->cell = ak_min(2 * def->radius, AIM_HUGE);
    if (def->max_speed != target->body.max_speed) target->speed_check = (ak_speed_check){0};
    target->body.max_speed = def->max_speed;
    target->body.coast = target->tracker.def.coast;
    target->height = def->height;
    target->box = def->box;
    target->team = def->team;
    take_name(target, def->name);
    ak_shape_target(target, def->radius);
    ak_forget_bodies(&world->state);
    ak_check_defaults(world, def->from_defaults, "aim_default_target_def",
                      "half_life and coast are 0 unless set: noise is not smoothed, and a target "
                      "stops as soon as it goes unobserved");
    if (def->height > 0 && def->height < 2 * def->radius && ak_is_zero(def->box)) {
        ak_world_warn(world,
                      "a target's height is under 2 x radius, so it does nothing and the target "
                      "is a ball; height is the whole height of a capsule");
    }
}

aim_target aim_target_create(aim_world *world, const aim_target_def *def) {
    aim_target handle = {0};
    if (ak_enter(world, __func__) != AIM_OK || check_target_def(world, def) != AIM_OK)
        return handle;
    ak_target *target = NULL;
    if (ak_grid_reserve(&world->state.flights.grid, ak_allocator(world),
                        (size_t)world->state.targets.slots.count + 1))
        target = ak_allocate_zeroed(ak_allocator(world), sizeof *target);
    if (target) handle.id = ak_pool_add(&world->state.targets, ak_allocator(world));
    if (!handle.id) {
        ak_free(ak_allocator(world), target, sizeof *target);
        ak_refuse_no_memory(world);
        return handle;
    }
    ((ak_target_entry *)ak_pool_find(&world->state.targets, handle.id))->target = target;
    target->body.id = handle.id;
    target->body.changed_at = AK_NEVER;
    target->body.serial = ++world->state.targets_made;
    take_target_def(world, target, def);
    record_def(world, AK_R_TARGET_CREATE, target, *def);
    ak_leave(world, AIM_OK);
    return handle;
}

aim_status aim_target_set_def(aim_world *world, aim_target target, const aim_target_def *def) {
    ak_target_entry *found = NULL;
    aim_status status = ak_enter_target(world, __func__, target, &found);
    if (status == AIM_OK) status = check_target_def(world, def);
    if (status != AIM_OK) return status;
    take_target_def(world, found->target, def);
    record_def(world, AK_R_SET_DEF, found->target, *def);
    return ak_leave(world, AIM_OK);
}

static void remove_target(ak_pool *targets, uint32_t index, const aim_allocator *allocator) {
    ak_target_entry *entry = ak_pool_at(targets, index);
    ak_target *target = entry->target;
    ak_pool_remove(targets, index);
    if (!target) return; /* A restore failed before it got to this target. */
    if (target->learner) ak_learner_destroy(target->learner, allocator);
    ak_numbers_free(&target->numbers, allocator);
    ak_numbers_free(&target->shared, allocator);
    ak_claims_free(&target->claims, allocator);
    ak_free(allocator, target, sizeof *target);
}

/* The last slot is freed first, so that new targets take the slots from the first on. */
void ak_remove_all_targets(ak_pool *targets, const aim_allocator *allocator) {
    for (uint32_t i = targets->slots.count; i-- > 0;) {
        if (ak_pool_at(targets, i)) remove_target(targets, i, allocator);
    }
}

aim_status aim_target_destroy(aim_world *world, aim_target target) {
    if (!target.id) return AIM_BAD_HANDLE;
    ak_target_entry *found = NULL;
    aim_status status = ak_enter_target(world, __func__, target, &found);
    if (status != AIM_OK) return status;
    ak_remove_body(world, found->target, true);
    remove_target(&world->state.targets, (uint32_t)target.id, ak_allocator(world));
    AK_RECORD(&world->recorder, AK_R_TARGET_DESTROY, .target = target);
    return ak_leave(world, AIM_OK);
}

/* ---- Observing ------------------------------------------------------------------------------ */

/* Notices a target that goes faster than its max_speed. */
static void check_speed(ak_target *target, aim_vec3 moved, double seconds) {
    /* A position may be wrong by this many standard deviations of the measured noise, plus this
     * many radii for noise that has not been measured yet. */
    static const double sigmas = 6, radii = 0.25;
    if (target->tracker.teleported) {
        ak_speed_check_restart(&target->speed_check);
        return;
    }
    double slack =
        radii * target->body.shape.radius + sigmas * ak_noise_level(&target->tracker.noise);
    ak_speed_check_observe(&target->speed_check, moved, seconds, target->body.max_speed, slack);
}

static void record_observation(aim_world *world, aim_target target, double time, aim_vec3 position,
                               const aim_vec3 *velocity) {
    bool plain = !velocity && time == world->state.now;
    if (world->recorder.survey) ak_survey_work(world);
    AK_RECORD(&world->recorder, plain ? AK_R_OBSERVE : AK_R_OBSERVE_AT, .target = target,
              .flag = velocity != NULL, .number = time, .vector = position,
              .velocity = velocity ? *velocity : ak_vec(0, 0, 0));
}

/* Stores a position, and moves the body there. The public call in progress ends here. */
static aim_status observe_target(aim_world *world, aim_target handle, ak_target_entry *entry,
                                 double time, const aim_vec3 *position, const aim_vec3 *velocity) {
    ak_target *target = entry->target;
    ak_sample before = *ak_tracker_newest(&target->tracker);
    double seconds = time - target->tracker.observed;
    aim_status status = aim_tracker_observe(&target->tracker, time, *position, velocity);
    if (status == AIM_TIME_BACKWARDS)
        return ak_refuse(world, status, "it is older than the last position");
    if (status != AIM_OK)
        return ak_refuse(world, status, "the position and velocity must be finite");
    world->state.clock_set = true;
    if (target->body.max_speed > 0)
        check_speed(target, ak_sub(*position, before.position), seconds);
    if (target->learner) ak_learner_observe(target->learner, &target->tracker);
    if (world->state.tree.built && !target->body.present) ak_forget_bodies(&world->state);
    if (world->state.tree.built) ak_widen_tree(world, handle);
    if (!target->body.placed)
        ak_move_body(world, target, *ak_tracker_newest(&target->tracker),
                     target->tracker.teleported);
    if (world->recorder.on) record_observation(world, handle, time, *position, velocity);
    return ak_leave(world, AIM_OK);
}

aim_status aim_target_observe(aim_world *world, aim_target target, aim_vec3 position) {
    ak_target_entry *found = NULL;
    aim_status status = ak_enter_target(world, __func__, target, &found);
    return status != AIM_OK
               ? status
               : observe_target(world, target, found, world->state.now, &position, NULL);
}

aim_status aim_target_observe_at(aim_world *world, aim_target target, double time,
                                 aim_vec3 position, const aim_vec3 *velocity) {
    ak_target_entry *found = NULL;
    aim_status status = ak_enter_target(world, __func__, target, &found);
    if (status != AIM_OK) return status;
    if (!ak_sane(time) || time > world->state.now) {
        return ak_refuse(world, AIM_BAD_ARGUMENT,
                         "the time must be finite, and no later than the world's");
    }
    return observe_target(world, target, found, time, &position, velocity);
}

aim_status aim_target_place(aim_world *world, aim_target target, aim_vec3 position) {
    ak_target_entry *found = NULL;
    aim_status status = ak_enter_target(world, __func__, target, &found);
    if (status != AIM_OK) return status;
    if (!ak_sane_vec(position))
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the position must be finite");
    ak_body *body = &found->target->body;
    bool teleported = body->placed && body->teleports;
    if (!body->present) ak_forget_bodies(&world->state);
    body->placed = world->state.clock_set = true;
    body->teleports = false;
    ak_move_body(world, found->target, (ak_sample){world->state.now, position}, teleported);
    AK_RECORD(&world->recorder, AK_R_PLACE, .target = target, .vector = position);
    return ak_leave(world, AIM_OK);
}

aim_status aim_target_orient(aim_world *world, aim_target target, aim_vec3 forward) {
    ak_target_entry *found = NULL;
    aim_status status = ak_enter_target(world, __func__, target, &found);
    if (status != AIM_OK) return status;
    if (!ak_is_direction(forward))
        return ak_refuse(world, AIM_BAD_ARGUMENT, "forward must be finite and not zero");
    found->target->forward = forward;
    ak_shape_target(found->target, found->target->body.shape.radius);
    AK_RECORD(&world->recorder, AK_R_ORIENT, .target = target, .vector = forward);
    return ak_leave(world, AIM_OK);
}

aim_status aim_target_face(aim_world *world, aim_target target, aim_vec3 direction) {
    ak_target_entry *found = NULL;
    aim_status status = ak_enter_target(world, __func__, target, &found);
    if (status != AIM_OK) return status;
    if (!ak_sane_vec(direction))
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the direction must be finite");
    found->target->facing = ak_unit_or(direction, ak_vec(0, 0, 0));
    AK_RECORD(&world->recorder, AK_R_FACE, .target = target, .vector = direction);
    return ak_leave(world, AIM_OK);
}

aim_status aim_target_jump(aim_world *world, aim_target target) {
    ak_target_entry *found = NULL;
    aim_status status = ak_enter_target(world, __func__, target, &found);
    if (status != AIM_OK) return status;
    aim_tracker_jump(&found->target->tracker);
    found->target->body.teleports = true;
    AK_RECORD(&world->recorder, AK_R_JUMP, .target = target);
    return ak_leave(world, AIM_OK);
}

aim_status aim_target_leave(aim_world *world, aim_target target) {
    ak_target_entry *found = NULL;
    aim_status status = ak_enter_target(world, __func__, target, &found);
    if (status != AIM_OK) return status;
    if (!found->target->body.present) return ak_leave(world, AIM_OK);
    ak_remove_body(world, found->target, false);
    aim_tracker_jump(&found->target->tracker);
    AK_RECORD(&world->recorder, AK_R_LEAVE, .target = target);
    return ak_leave(world, AIM_OK);
}
