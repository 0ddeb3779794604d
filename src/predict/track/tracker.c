/* Records observations, and notices jumps and gaps in them. */
#include "predict/track/tracker.h"

#include <string.h>

#include "base/memory.h"

#define SAMPLE_SPACING (1.0 / 128) /* seconds */

aim_tracker_def aim_default_tracker_def(void) {
    return (aim_tracker_def){
        .up = {0, 0, 1}, .half_life = AIM_AUTOMATIC, .teleport_speed = AIM_HUGE, .coast = 1};
}

const char *ak_tracker_def_error(const aim_tracker_def *def) {
    if (!ak_is_direction(def->up)) return "up must be finite and not zero";
    if (def->half_life != AIM_AUTOMATIC && !ak_sane_size(def->half_life)) {
        return "half_life must be finite and not negative";
    }
    if (!(def->teleport_speed > 0)) return "teleport_speed must be above 0";
    if (!(def->coast >= 0)) return "coast must not be negative";
    return NULL;
}

void ak_tracker_init(aim_tracker *tracker, const aim_tracker_def *def) {
    memset(tracker, 0, sizeof *tracker);
    tracker->def = *def;
    tracker->def.up = ak_unit_or(def->up, def->up);
    tracker->def.teleport_speed = ak_min(def->teleport_speed, AIM_HUGE);
    tracker->def.coast = ak_min(def->coast, AIM_HUGE);
}

aim_tracker *aim_tracker_create(const aim_tracker_def *def) {
    if (!def || ak_tracker_def_error(def)) return NULL;
    aim_tracker *tracker = ak_resize(&def->allocator, NULL, 0, sizeof *tracker);
    if (tracker) ak_tracker_init(tracker, def);
    return tracker;
}

void aim_tracker_destroy(aim_tracker *tracker) {
    if (!tracker) return;
    aim_allocator allocator = tracker->def.allocator;
    ak_free(&allocator, tracker, sizeof *tracker);
}

static const ak_sample *sample_at(const aim_tracker *tracker, uint32_t age) {
    return &tracker->samples[(tracker->newest - age) % AK_SAMPLES];
}

/* Observations stopped for a while, so the steps on either side have nothing to do with each other.
 */
static bool is_gap(const aim_tracker *tracker, double seconds) {
    static const double shortest = 0.5 /* seconds */, steps = 5;
    if (seconds <= shortest || tracker->run < 2) return false;
    return seconds > steps * (sample_at(tracker, 0)->time - sample_at(tracker, 1)->time);
}

static void append_sample(aim_tracker *tracker, bool starts_run) {
    tracker->newest = (tracker->newest + 1) % AK_SAMPLES;
    tracker->stored += tracker->stored < AK_SAMPLES;
    tracker->run = starts_run ? 1 : tracker->run + (tracker->run < AK_SAMPLES);
    tracker->starts_run[tracker->newest] = starts_run;
    if (starts_run) tracker->noise.steps = 0;
}

/* At a high rate, jitter alone is faster than any runner. So is a step that a host has shown over
 * several frames as no movement and then all of it, so that is timed from the move before. */
static bool is_jump(const aim_tracker *tracker, aim_vec3 moved, double seconds) {
    static const double longest_repeat = 0.06 /* seconds: a 20 Hz server's */, sigmas = 6;
    double far = tracker->def.teleport_speed * seconds;
    if (ak_dot(moved, moved) <= far * far) return false;
    if (tracker->rested + seconds <= longest_repeat)
        far += tracker->def.teleport_speed * tracker->rested;
    return ak_length(moved) >
           ak_max(far + sigmas * ak_noise_level(&tracker->noise), tracker->least_jump);
}

/* Makes tracker->newest the slot for an observation `seconds` after the last. */
static void advance(aim_tracker *tracker, aim_vec3 moved, double seconds) {
    tracker->jumped = tracker->jump_next || is_jump(tracker, moved, seconds);
    tracker->rested = ak_is_zero(moved) ? tracker->rested + seconds : 0;
    if (tracker->jumped || is_gap(tracker, seconds)) {
        append_sample(tracker, true);
        return;
    }
    ak_noise_add_step(&tracker->noise, ak_tracked_part(&tracker->def, moved), seconds);
    bool crowded = tracker->run >= 2 &&
                   sample_at(tracker, 0)->time - sample_at(tracker, 1)->time < SAMPLE_SPACING;
    if (!crowded) append_sample(tracker, false);
}

/* A new position for the same time is a correction, unless it is a jump away from the one before.
 */
static void correct(aim_tracker *tracker, aim_vec3 position) {
    const ak_sample *before = sample_at(tracker, 1);
    double seconds = sample_at(tracker, 0)->time - before->time;
    if (tracker->jump_next ||
        (tracker->run >= 2 && is_jump(tracker, ak_sub(position, before->position), seconds))) {
        tracker->jumped = tracker->starts_run[tracker->newest] = true;
        tracker->run = 1;
        tracker->noise.steps = 0;
    }
}

static void take_velocity(aim_tracker *tracker, aim_vec3 velocity, double seconds) {
    aim_vec3 tracked = ak_tracked_part(&tracker->def, velocity);
    if (!tracker->has_given || tracker->run < 2) {
        tracker->given.spin = ak_vec(0, 0, 0);
    } else if (seconds > 0) {
        tracker->given.spin = ak_spin_between(tracker->given.velocity, tracked, seconds);
    }
    tracker->given.velocity = tracked;
}

aim_status aim_tracker_observe(aim_tracker *tracker, double time, aim_vec3 position,
                               const aim_vec3 *velocity) {
    static const double same_time = 1e-9; /* seconds: a shorter step is all rounding */
    if (!tracker) return AIM_BAD_HANDLE;
    if (!ak_sane(time) || !ak_sane_vec(position) || (velocity && !ak_sane_vec(*velocity))) {
        return AIM_BAD_ARGUMENT;
    }
    double seconds = time - sample_at(tracker, 0)->time;
    if (tracker->stored == 0) {
        append_sample(tracker, true);
        tracker->jumped = true;
    } else if (seconds > same_time) {
        advance(tracker, ak_sub(position, sample_at(tracker, 0)->position), seconds);
    } else if (seconds >= 0) {
        correct(tracker, position);
        seconds = 0;
    } else {
        return AIM_TIME_BACKWARDS;
    }
    tracker->samples[tracker->newest] = (ak_sample){time, position};
    if (velocity) take_velocity(tracker, *velocity, seconds);
    tracker->has_given = velocity != NULL;
    tracker->jump_next = tracker->fitted = false;
    return AIM_OK;
}

static aim_motion motion_of(const aim_tracker *tracker, aim_vec3 position, ak_trend trend) {
    aim_motion motion = {position, trend.velocity, .axis = tracker->def.up};
    if (tracker->def.flies) motion.axis = ak_unit_or(trend.spin, motion.axis);
    motion.turn_rate = ak_dot(trend.spin, motion.axis);
    return ak_motion_sane(&motion) ? motion : ak_motion_still(position, tracker->def.up);
}

static aim_motion fit_at(const aim_tracker *tracker, uint32_t age, uint32_t run) {
    ak_history history = {tracker->samples, tracker->newest - age, run};
    ak_trend trend = {0};
    if (run >= 2) trend = ak_fit(&tracker->def, &history, ak_noise_level(&tracker->noise));
    return motion_of(tracker, sample_at(tracker, age)->position, trend);
}

aim_vec3 ak_tracker_raw_velocity(const aim_tracker *tracker) {
    if (tracker->jumped || tracker->stored < 2) return ak_vec(0, 0, 0);
    const ak_sample *end = sample_at(tracker, 0), *start = sample_at(tracker, 1);
    aim_vec3 moved = ak_tracked_part(&tracker->def, ak_sub(end->position, start->position));
    return ak_scale(moved, 1 / (end->time - start->time));
}

const aim_motion *ak_tracker_latest(aim_tracker *tracker) {
    if (tracker->fitted) return &tracker->motion;
    aim_vec3 position = sample_at(tracker, 0)->position;
    if (tracker->has_given) {
        tracker->motion = motion_of(tracker, position, tracker->given);
    } else if (tracker->run < 2) {
        ak_trend across_gap = {.velocity = ak_tracker_raw_velocity(tracker)};
        tracker->motion = motion_of(tracker, position, across_gap);
    } else {
        tracker->motion = fit_at(tracker, 0, tracker->run);
    }
    tracker->fitted = true;
    return &tracker->motion;
}

aim_motion aim_tracker_motion(aim_tracker *tracker, double time) {
    if (!tracker || tracker->stored == 0 || !ak_sane(time)) return (aim_motion){0};
    double unseen = ak_max(time - sample_at(tracker, 0)->time, 0);
    return ak_motion_until(ak_tracker_latest(tracker), unseen, tracker->def.coast);
}

void aim_tracker_jump(aim_tracker *tracker) {
    if (tracker) tracker->jump_next = true;
}

double ak_tracker_recall(aim_tracker *tracker, double time, aim_motion *motion) {
    static const double slack = 1e-9; /* seconds: so that a lag of whole ticks finds its tick */
    uint32_t age = 0, run = 1;
    while (age + 1 < tracker->stored && sample_at(tracker, age)->time > time + slack) age++;
    while (age > 0 && age + run < tracker->stored &&
           !tracker->starts_run[(tracker->newest - (age + run - 1)) % AK_SAMPLES]) {
        run++;
    }
    *motion = age == 0 ? *ak_tracker_latest(tracker) : fit_at(tracker, age, run);
    return sample_at(tracker, age)->time;
}

static void serialize_settings(aim_tracker_def *def, ak_serializer *io) {
    ak_serialize_vec(io, &def->up);
    ak_serialize_double(io, &def->half_life);
    ak_serialize_double(io, &def->teleport_speed);
    ak_serialize_double(io, &def->coast);
    ak_serialize_bool(io, &def->flies);
    ak_serializer_require(io, !ak_tracker_def_error(def));
}

void ak_tracker_serialize(aim_tracker *tracker, ak_serializer *io) {
    serialize_settings(&tracker->def, io);
    ak_noise_serialize(&tracker->noise, io);
    ak_serialize_u32(io, &tracker->newest, AK_SAMPLES - 1);
    ak_serialize_u32(io, &tracker->stored, AK_SAMPLES);
    ak_serialize_u32(io, &tracker->run, tracker->stored);
    ak_serialize_double(io, &tracker->least_jump);
    ak_serialize_double(io, &tracker->rested);
    ak_serialize_bool(io, &tracker->jump_next);
    ak_serialize_bool(io, &tracker->jumped);
    ak_serialize_bool(io, &tracker->has_given);
    ak_serialize_vec(io, &tracker->given.velocity);
    ak_serialize_vec(io, &tracker->given.spin);
    for (uint32_t age = 0; age < tracker->stored; age++) {
        uint32_t slot = (tracker->newest - age) % AK_SAMPLES;
        ak_sample *sample = &tracker->samples[slot];
        ak_serialize_double(io, &sample->time);
        ak_serialize_vec(io, &sample->position);
        ak_serialize_bool(io, &tracker->starts_run[slot]);
        ak_serializer_require(io, ak_sane(sample->time) && ak_sane_vec(sample->position));
        ak_serializer_require(io, age == 0 || sample->time < sample_at(tracker, age - 1)->time);
    }
    if (io->in) tracker->fitted = false;
}
