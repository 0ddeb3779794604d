/* Takes in observations, and on each tick hands a moment to the parts that learn. */
#include "predict/learn/learner.h"

#include "base/memory.h"
#include "predict/learn/rehearse.h"

_Static_assert(sizeof(ak_learner) / 1000 < 1000, "a learner is promised to fit in 1 MB");

ak_learner *ak_learner_create(const aim_allocator *allocator, double radius) {
    ak_learner *learner = ak_allocate_zeroed(allocator, sizeof *learner);
    if (!learner) return NULL;
    learner->unit = radius * radius > AK_TINY_SQUARE ? radius : 0;
    for (int i = 0; i < AK_FACTORS; i++) learner->factors[i] = 1;
    return learner;
}

void ak_learner_destroy(ak_learner *learner, const aim_allocator *allocator) {
    if (learner) ak_free(allocator, learner, sizeof *learner);
}

aim_vec3 ak_learner_to_host(const ak_learner *learner, aim_vec3 up, aim_vec3 offset) {
    aim_vec3 x = ak_any_across(up), y = ak_cross(up, x);
    aim_vec3 turned = ak_along(ak_along(ak_scale(x, offset.x), y, offset.y), up, offset.z);
    return ak_scale(turned, learner->unit);
}

static aim_vec3 in_learner_units(const ak_learner *learner, const aim_tracker *tracker,
                                 aim_vec3 v) {
    static const double farthest = 1e15; /* radii: a double can place nothing beyond */
    v = ak_scale(ak_upright(tracker->def.up, v), 1 / learner->unit);
    return ak_vec(ak_clamp(v.x, -farthest, farthest), ak_clamp(v.y, -farthest, farthest),
                  tracker->def.flies ? ak_clamp(v.z, -farthest, farthest) : 0);
}

ak_description ak_learner_present(const ak_learner *learner, aim_tracker *tracker) {
    const aim_motion *seen = ak_tracker_latest(tracker);
    aim_motion motion = {.position = learner->newest.position,
                         .velocity = in_learner_units(learner, tracker, seen->velocity),
                         .turn_rate = seen->turn_rate,
                         .axis = ak_vec(0, 0, 1)};
    if (tracker->def.flies) motion.axis = ak_upright(tracker->def.up, seen->axis);
    ak_description description =
        ak_gait_describe(&learner->newest, &motion, &learner->bounds, ak_learner_pace(learner));
    ak_narrow(description.moment.terms[AK_TERM_MAP],
              ak_map_pull(&learner->map, learner->bounds.bearing, &description.moment));
    if (learner->walks) {
        ak_stance stance = ak_tracker_stance(tracker);
        description.columns[AK_TRAIT_CLIMB] = ak_learner_float(stance.rate / learner->unit);
        description.columns[AK_TRAIT_UP] = stance.airborne;
    }
    return description;
}

/* Teaches each horizon's regression the moment whose outcome has just become known. */
static void teach_regressions(ak_learner *learner) {
    const ak_archive *archive = &learner->archive;
    double pace = ak_learner_pace(learner);
    for (uint32_t horizon = 0; horizon < AK_HORIZONS; horizon++) {
        double seconds = ak_horizon_ticks(horizon) / AK_TICK_RATE;
        uint32_t age = ak_ticks_needed(seconds), slot = ak_archive_slot(archive, age);
        if (age >= archive->run || !ak_entry_on_time(&archive->entries[slot])) continue;
        const ak_moment *moment = &archive->entries[slot].moment;
        aim_vec3 moved =
            ak_sub(ak_archive_after(archive, slot, seconds).position, moment->position);
        ak_regression_add(&learner->regressions[horizon], moment, seconds, moved, pace);
    }
    ak_regression_solve(&learner->regressions[learner->ticks % AK_HORIZONS], pace);
}

/* The map runs a little behind, so that a target's own fresh trail is not taken for a path. */
static void teach_map(ak_learner *learner) {
    static const uint32_t lag = 8; /* ticks */
    const ak_archive *archive = &learner->archive;
    if (archive->count <= lag) return;
    const ak_moment *moment = &archive->entries[ak_archive_slot(archive, lag)].moment;
    ak_map_visit(&learner->map, learner->bounds.bearing, moment, ak_learner_pace(learner));
    ak_map_fade(&learner->map, learner->ticks);
}

/* `late` is the seconds from the tick to the newest observation. */
static void take_tick(ak_learner *learner, double late) {
    const ak_gait *gait = &learner->newest;
    ak_archive_add(&learner->archive, &learner->pending,
                   ak_along(gait->position, gait->step, -late), late * AK_TICK_RATE);
    learner->archive.entries[ak_archive_slot(&learner->archive, 0)].height = learner->height;
    aim_vec3 velocity = ak_widen(learner->pending.moment.terms[AK_TERM_VELOCITY]);
    learner->pace_squared +=
        (ak_dot(velocity, velocity) - learner->pace_squared) / learner->archive.count;
    if (learner->pace_squared < AK_LEARNER_LEAST * AK_LEARNER_LEAST) learner->pace_squared = 0;
    learner->ticks++;
    teach_map(learner);
    teach_regressions(learner);
    if (learner->ticks % (uint32_t)AK_REHEARSAL_TICKS == 0) ak_learner_rehearse(learner);
}

/* Seconds from the next tick to the newest observation; negative if that tick is still to come. */
static double seconds_overdue(const ak_learner *learner) {
    double step = ak_clamp(learner->newest.time - learner->settled.time, 0, AK_LONGEST_STEP);
    return step - learner->due;
}

/* Learns from the newest observation, now that a later one rules out its correction. */
static void settle_newest(ak_learner *learner) {
    ak_bounds_include(&learner->bounds, learner->newest.position);
    if (learner->newest.samples < 2) {
        learner->archive.run = 0;
        learner->due = 1 / AK_TICK_RATE;
    } else {
        double late = seconds_overdue(learner);
        while (late >= 0) {
            take_tick(learner, late);
            late -= 1 / AK_TICK_RATE;
        }
        learner->due = -late;
    }
    learner->settled = learner->newest;
}

/* A target with no size is measured by how far it first moves in a tick. */
static bool find_unit(ak_learner *learner, aim_tracker *tracker) {
    if (learner->unit > 0) return true;
    aim_vec3 velocity = ak_tracker_raw_velocity(tracker);
    if (ak_is_direction(velocity)) learner->unit = ak_length(velocity) / AK_TICK_RATE;
    return learner->unit > 0;
}

void ak_learner_observe(ak_learner *learner, aim_tracker *tracker) {
    if (tracker->stored == 0 || !find_unit(learner, tracker)) return;
    const ak_sample *sample = ak_tracker_newest(tracker);
    learner->flies = tracker->def.flies;
    learner->walks = tracker->body.flown_gravity > 0;
    if (learner->newest.samples > 0 && sample->time - learner->newest.time > AK_SAME_TIME) {
        settle_newest(learner);
    }
    if (learner->settled.samples == 0) learner->origin = sample->position;
    aim_vec3 position =
        in_learner_units(learner, tracker, ak_sub(sample->position, learner->origin));
    learner->height = ak_learner_float(ak_rise(learner->origin, sample->position, tracker->def.up) /
                                       learner->unit);
    double seconds = sample->time - learner->settled.time;
    if (learner->settled.samples == 0 || tracker->run < 2 || seconds <= AK_SAME_TIME ||
        seconds > AK_LONGEST_STEP) {
        learner->newest = (ak_gait){1, sample->time, position, .heading = ak_vec(1, 0, 0)};
        return;
    }
    learner->newest =
        ak_gait_after(&learner->settled, sample->time, position, ak_learner_pace(learner));
    if (seconds_overdue(learner) >= 0) learner->pending = ak_learner_present(learner, tracker);
}
