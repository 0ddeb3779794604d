/* Targets, and what follows from observing them. */
#include "base/defaults.h"
#include "world/outcomes.h"
#include "world/record/sight.h"
#include "world/symptoms.h"

aim_target_def aim_default_target_def(void) {
    return (aim_target_def){.radius = 1,
                            .teleport_speed = AIM_AUTOMATIC,
                            .half_life = AIM_AUTOMATIC,
                            .coast = aim_default_tracker_def().coast,
                            .from_defaults = AK_FROM_DEFAULTS};
}

static aim_tracker_def tracker_def_for(const aim_world *world, const aim_target_def *def) {
    static const double teleport_factor = 3;
    aim_tracker_def tracker = {world->fight.up,         def->half_life,
                               def->teleport_speed,     def->coast,
                               .flies = def->flies,     .flat = def->flat,
                               .gravity = def->gravity, .from_defaults = AK_FROM_DEFAULTS};
    if (def->teleport_speed == AIM_AUTOMATIC) {
        tracker.teleport_speed = def->max_speed > 0 ? teleport_factor * def->max_speed : AIM_HUGE;
    }
    return tracker;
}

static const char *target_def_error(const aim_world *world, const aim_target_def *def) {
    if (!def) return "the def is NULL";
    if (!(def->radius > 0 && ak_sane(def->radius))) return "radius must be finite and above 0";
    if (!ak_sane_size(def->max_speed)) return "max_speed must be finite and not negative";
    if (!ak_sane_size(def->height)) return "height must be finite and not negative";
    aim_tracker_def tracker = tracker_def_for(world, def);
    return ak_tracker_def_error(&tracker);
}

aim_target aim_target_create(aim_world *world, const aim_target_def *def) {
    aim_target handle = {0};
    if (ak_enter(world, __func__) != AIM_OK) return handle;
    const char *error = target_def_error(world, def);
    if (error) {
        ak_refuse(world, AIM_BAD_ARGUMENT, "%s%s", error,
                  def && def->from_defaults != AK_FROM_DEFAULTS
                      ? "; start from aim_default_target_def()"
                      : "");
        return handle;
    }
    ak_target *state = ak_allocate_zeroed(ak_allocator(world), sizeof *state);
    if (state) handle.id = ak_pool_add(&world->fight.targets, ak_allocator(world));
    if (!handle.id) {
        ak_free(ak_allocator(world), state, sizeof *state);
        ak_refuse_no_memory(world);
        return handle;
    }
    aim_tracker_def tracker = tracker_def_for(world, def);
    ak_tracker_init(&state->tracker, &tracker);
    if (def->teleport_speed == AIM_AUTOMATIC) state->tracker.least_jump = def->radius / 2;
    state->tracker.body.floors.cell = ak_min(2 * def->radius, AIM_HUGE);
    state->radius = def->radius;
    state->height = def->height;
    state->max_speed = def->max_speed;
    state->team = def->team;
    state->serial = ++world->fight.targets_made;
    ak_target_entry *entry = ak_pool_find(&world->fight.targets, handle.id);
    entry->state = state;
    ak_copy_tracking(entry);
    ak_check_defaults(world, def->from_defaults, "aim_default_target_def",
                      "half_life and coast are 0 unless set: noise is not smoothed, and a target "
                      "stops as soon as it goes unobserved");
    if (def->height > 0 && def->height < 2 * def->radius) {
        ak_warn_of(world,
                   "a target's height is under 2 x radius, so it does nothing and the target "
                   "is a ball; height is the whole height of a capsule");
    }
    AK_RECORD(&world->recorder, AK_R_TARGET_CREATE, .target = handle, .target_def = *def);
    ak_leave(world, AIM_OK);
    return handle;
}

aim_status aim_target_destroy(aim_world *world, aim_target target) {
    if (!target.id) return AIM_BAD_HANDLE;
    ak_target_entry *found = NULL;
    aim_status status = ak_enter_target(world, __func__, target, &found);
    if (status != AIM_OK) return status;
    ak_referee_void(&found->referee, true, ak_world_listener(world));
    ak_free_target(found, ak_allocator(world));
    ak_pool_remove(&world->fight.targets, (uint32_t)target.id);
    AK_RECORD(&world->recorder, AK_R_TARGET_DESTROY, .target = target);
    return ak_leave(world, AIM_OK);
}

static void referee_observation(aim_world *world, ak_target_entry *target, ak_sample before) {
    const ak_target *state = target->state;
    const ak_sample *after = ak_tracker_newest(&state->tracker);
    if (state->tracker.jumped) {
        ak_referee_void(&target->referee, false, ak_world_listener(world));
    } else {
        ak_build body = {state->max_speed,
                         ak_stem_of(state->radius, state->height, world->fight.up)};
        ak_referee_step(&target->referee, before.time < after->time ? &before : after, after, &body,
                        ak_world_listener(world));
    }
}

static void watch_pace(ak_target *state, aim_vec3 moved, double seconds) {
    static const double radii = 0.25, sigmas = 6; /* The first is for noise not yet measured. */
    if (state->tracker.jumped) {
        ak_pace_restart(&state->pace);
        return;
    }
    double slack = radii * state->radius + sigmas * ak_noise_level(&state->tracker.noise);
    ak_pace_observe(&state->pace, moved, seconds, state->max_speed, slack);
}

static void record_observation(aim_world *world, aim_target target, double time, aim_vec3 position,
                               const aim_vec3 *velocity) {
    bool plain = !velocity && time == world->fight.now;
    ak_sight_after_observing(world, target, position);
    AK_RECORD(&world->recorder, plain ? AK_R_OBSERVE : AK_R_OBSERVE_AT, .target = target,
              .flag = velocity != NULL, .number = time, .vector = position,
              .velocity = velocity ? *velocity : ak_vec(0, 0, 0));
}

static aim_status observe_target(aim_world *world, aim_target handle, ak_target_entry *target,
                                 double time, const aim_vec3 *position, const aim_vec3 *velocity) {
    ak_target *state = target->state;
    ak_sample before = *ak_tracker_newest(&state->tracker);
    double seconds = time - state->tracker.observed;
    aim_status status = aim_tracker_observe(&state->tracker, time, *position, velocity);
    if (status == AIM_TIME_BACKWARDS)
        return ak_refuse(world, status, "it is older than the last position");
    if (status != AIM_OK)
        return ak_refuse(world, status, "the position and velocity must be finite");
    world->fight.clock_set = true;
    ak_copy_tracking(target);
    if (state->max_speed > 0) watch_pace(state, ak_sub(*position, before.position), seconds);
    if (state->learner) ak_learner_observe(state->learner, &state->tracker);
    if (target->referee.shots.count > 0) referee_observation(world, target, before);
    if (world->recorder.on) record_observation(world, handle, time, *position, velocity);
    return ak_leave(world, AIM_OK);
}

aim_status aim_target_observe(aim_world *world, aim_target target, aim_vec3 position) {
    ak_target_entry *found = NULL;
    aim_status status = ak_enter_target(world, __func__, target, &found);
    return status != AIM_OK
               ? status
               : observe_target(world, target, found, world->fight.now, &position, NULL);
}

aim_status aim_target_observe_at(aim_world *world, aim_target target, double time,
                                 aim_vec3 position, const aim_vec3 *velocity) {
    ak_target_entry *found = NULL;
    aim_status status = ak_enter_target(world, __func__, target, &found);
    if (status != AIM_OK) return status;
    if (!ak_sane(time) || time > world->fight.now) {
        return ak_refuse(world, AIM_BAD_ARGUMENT,
                         "the time must be finite, and no later than the world's");
    }
    return observe_target(world, target, found, time, &position, velocity);
}

aim_status aim_target_face(aim_world *world, aim_target target, aim_vec3 direction) {
    ak_target_entry *found = NULL;
    aim_status status = ak_enter_target(world, __func__, target, &found);
    if (status != AIM_OK) return status;
    if (!ak_sane_vec(direction))
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the direction must be finite");
    found->state->facing = ak_unit_or(direction, ak_vec(0, 0, 0));
    AK_RECORD(&world->recorder, AK_R_FACE, .target = target, .vector = direction);
    return ak_leave(world, AIM_OK);
}

aim_status aim_target_jump(aim_world *world, aim_target target) {
    ak_target_entry *found = NULL;
    aim_status status = ak_enter_target(world, __func__, target, &found);
    if (status != AIM_OK) return status;
    aim_tracker_jump(&found->state->tracker);
    AK_RECORD(&world->recorder, AK_R_JUMP, .target = target);
    return ak_leave(world, AIM_OK);
}
