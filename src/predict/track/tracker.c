/* Makes a tracker, reads motions and courses from its samples, and saves it. */
#include "predict/track/tracker.h"

#include <string.h>

#include "base/memory.h"

/* ---- Making a tracker ---- */

aim_tracker_def aim_default_tracker_def(void) {
    return (aim_tracker_def){.up = {0, 0, 1},
                             .half_life = AIM_AUTOMATIC,
                             .teleport_speed = AIM_HUGE,
                             .coast = 1,
                             .flat = true,
                             .from_defaults = AK_FROM_DEFAULTS};
}

const char *ak_tracker_def_error(const aim_tracker_def *def) {
    if (!ak_is_direction(def->up)) return "up must be finite and not zero";
    if (def->half_life != AIM_AUTOMATIC && !ak_sane_size(def->half_life)) {
        return "half_life must be finite and not negative";
    }
    if (!(def->teleport_speed > 0)) return "teleport_speed must be above 0";
    if (!(def->coast >= 0)) return "coast must not be negative";
    if (!ak_sane_size(def->gravity)) return "gravity must be finite and not negative";
    return NULL;
}

/* A walker's state goes stale while the tracker is flat, and is not saved, so it is dropped. */
void ak_tracker_set_def(aim_tracker *tracker, const aim_tracker_def *def) {
    if (tracker->def.flat) memset(&tracker->walker, 0, sizeof tracker->walker);
    tracker->fitted = tracker->has_vertical = false;
    tracker->def = *def;
    tracker->def.up = ak_unit_or(def->up, def->up);
    tracker->def.teleport_speed = ak_min(def->teleport_speed, AIM_HUGE);
    tracker->def.coast = ak_min(def->coast, AIM_HUGE);
    tracker->def.flat = def->flat || def->flies;
}

void ak_tracker_init(aim_tracker *tracker, const aim_tracker_def *def) {
    memset(tracker, 0, sizeof *tracker);
    ak_tracker_set_def(tracker, def);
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

/* ---- The motion ---- */

/* A trend that has overflowed gives a motion at rest. */
static aim_motion motion_of(const aim_tracker *tracker, aim_vec3 position, ak_trend trend) {
    aim_motion motion = {position, trend.velocity, trend.acceleration, .axis = tracker->def.up};
    if (tracker->def.flies) motion.axis = ak_unit_or(trend.spin, motion.axis);
    motion.turn_rate = ak_dot(trend.spin, motion.axis);
    return ak_motion_sane(&motion) ? motion : ak_motion_still(position, tracker->def.up);
}

/* Fits a motion to the `run` samples that end with the sample of this age. */
static aim_motion fit_at(const aim_tracker *tracker, uint32_t age, uint32_t run, double half_life) {
    ak_history history = {tracker->samples, tracker->newest - age, run};
    aim_tracker_def def = tracker->def;
    def.half_life = half_life;
    ak_trend trend = {0};
    if (run >= 2) trend = ak_fit(&def, &history, &tracker->noise);
    aim_motion motion = motion_of(tracker, ak_sample_at(tracker, age)->position, trend);
    if (tracker->walker.air_gravity > 0 && half_life == AIM_AUTOMATIC)
        ak_fit_player_motion(&history, &motion);
    return motion;
}

/* The motion when the host gave the velocity. Two velocities cannot tell a flier's turn from its
 * fall, so a flier's acceleration is still fitted to its positions. */
static aim_motion motion_from_host(const aim_tracker *tracker) {
    ak_trend trend = tracker->host_trend;
    if (tracker->def.flies) {
        trend.acceleration = fit_at(tracker, 0, tracker->run, tracker->def.half_life).acceleration;
        if (!ak_is_zero(trend.acceleration)) trend.spin = ak_vec(0, 0, 0);
    }
    return motion_of(tracker, ak_sample_at(tracker, 0)->position, trend);
}

aim_vec3 ak_tracker_raw_velocity(const aim_tracker *tracker) {
    if (tracker->teleported || tracker->stored < 2) return ak_vec(0, 0, 0);
    const ak_sample *end = ak_sample_at(tracker, 0), *start = ak_sample_at(tracker, 1);
    aim_vec3 moved = ak_tracked_part(&tracker->def, ak_sub(end->position, start->position));
    return ak_scale(moved, 1 / (end->time - start->time));
}

const aim_motion *ak_tracker_latest(aim_tracker *tracker) {
    if (tracker->fitted) return &tracker->motion;
    aim_vec3 position = ak_sample_at(tracker, 0)->position;
    if (tracker->has_host_velocity) {
        tracker->motion = motion_from_host(tracker);
    } else if (tracker->run < 2) {
        ak_trend across_gap = {.velocity = ak_tracker_raw_velocity(tracker)};
        tracker->motion = motion_of(tracker, position, across_gap);
    } else {
        tracker->motion = fit_at(tracker, 0, tracker->run, tracker->def.half_life);
    }
    tracker->fitted = true;
    return &tracker->motion;
}

/* ---- The course ---- */

ak_vertical ak_tracker_vertical(const aim_tracker *tracker) {
    ak_heights heights = ak_tracker_heights(tracker, 0, tracker->run);
    return ak_walker_vertical(&tracker->walker, &heights);
}

/* Adds the walker's rise and fall to a course that starts at the sample of this age. */
static void add_heights(aim_tracker *tracker, uint32_t age, uint32_t run, ak_course *course) {
    if (age > 0) {
        ak_heights heights = ak_tracker_heights(tracker, age, run);
        ak_vertical vertical = ak_walker_vertical(&tracker->walker, &heights);
        ak_add_rise_and_fall(course, &vertical, &tracker->walker.floors);
        return;
    }
    if (!tracker->has_vertical) tracker->vertical = ak_tracker_vertical(tracker);
    tracker->has_vertical = true;
    ak_add_rise_and_fall(course, &tracker->vertical, &tracker->walker.floors);
}

/* If the target was dashing at the sample of this age, ends the dash in the course from there. */
static void add_dash(const aim_tracker *tracker, uint32_t age, uint32_t run, ak_course *course) {
    double noise = 0;
    ak_history history = ak_tracker_path(tracker, age, run, &noise);
    ak_dash dash;
    if (!ak_find_dash(&tracker->dashes, &tracker->def, &history, noise, &dash)) return;
    uint32_t earlier = (dash.before + 1 < run ? run : history.count) - dash.before;
    aim_motion before = fit_at(tracker, age + dash.before, earlier, AIM_AUTOMATIC);
    double since = ak_history_at(&history, 0)->time - ak_history_at(&history, dash.before)->time;
    aim_motion resumed = ak_motion_until(&before, since, INFINITY);
    ak_course_follow_dash(course, &dash, &resumed);
}

void ak_tracker_course(aim_tracker *tracker, ak_course *course) {
    ak_course_init(course, ak_tracker_latest(tracker));
    if (tracker->dashes.any) add_dash(tracker, 0, tracker->run, course);
    if (!tracker->def.flat) add_heights(tracker, 0, tracker->run, course);
}

aim_motion aim_tracker_motion(aim_tracker *tracker, double time) {
    if (!tracker || tracker->stored == 0 || !ak_sane(time)) return (aim_motion){0};
    double unseen = ak_max(time - ak_sample_at(tracker, 0)->time, 0);
    ak_course course;
    ak_tracker_course(tracker, &course);
    ak_course_advance(&course, unseen, ak_tracker_coast(tracker));
    return course.motion;
}

double ak_tracker_recall(aim_tracker *tracker, double time, double half_life, ak_course *course) {
    /* Seconds allowed for rounding, so that a lag of whole ticks finds that tick's sample. */
    static const double slack = 1e-9;
    uint32_t age = 0, run = 1;
    while (age + 1 < tracker->stored && ak_sample_at(tracker, age)->time > time + slack) age++;
    while (age > 0 && age + run < tracker->stored &&
           !tracker->starts_run[(tracker->newest - (age + run - 1)) % AK_SAMPLES]) {
        run++;
    }
    if (age == 0) run = tracker->run;
    bool latest = age == 0 && (half_life == tracker->def.half_life || run < 2);
    aim_motion motion = latest ? *ak_tracker_latest(tracker) : fit_at(tracker, age, run, half_life);
    ak_course_init(course, &motion);
    if (tracker->dashes.any) add_dash(tracker, age, run, course);
    if (!tracker->def.flat) add_heights(tracker, age, run, course);
    return ak_sample_at(tracker, age)->time;
}

/* ---- Shifting and saving ---- */

bool ak_tracker_can_shift(const aim_tracker *tracker, aim_vec3 offset) {
    for (uint32_t age = 0; age < tracker->stored; age++) {
        if (!ak_sane_vec(ak_add(ak_sample_at(tracker, age)->position, offset))) return false;
    }
    return true;
}

void ak_tracker_shift(aim_tracker *tracker, aim_vec3 offset) {
    for (uint32_t age = 0; age < tracker->stored; age++) {
        ak_sample *sample = &tracker->samples[(tracker->newest - age) % AK_SAMPLES];
        sample->position = ak_add(sample->position, offset);
    }
    ak_walker_shift(&tracker->walker, offset);
    tracker->fitted = tracker->has_vertical = false;
}

static void serialize_settings(aim_tracker_def *def, ak_serializer *io) {
    ak_serialize_vec(io, &def->up);
    ak_serialize_double(io, &def->half_life);
    ak_serialize_double(io, &def->teleport_speed);
    ak_serialize_double(io, &def->coast);
    ak_serialize_bool(io, &def->flies);
    ak_serializer_require(io, !ak_tracker_def_error(def));
}

static void serialize_timing(aim_tracker *tracker, ak_serializer *io) {
    ak_serialize_double(io, &tracker->observed);
    ak_serializer_require(io, ak_sane(tracker->observed) &&
                                  tracker->observed >= ak_sample_at(tracker, 0)->time);
    ak_clock_serialize(&tracker->clock, io);
    ak_noise_serialize(&tracker->frame_noise, io);
    ak_serialize_u32(io, &tracker->teleports, UINT32_MAX);
    ak_serialize_double(io, &tracker->teleported_at);
}

static void serialize_body(aim_tracker *tracker, ak_serializer *io) {
    aim_tracker_def *def = &tracker->def;
    ak_serialize_bool(io, &def->flat);
    ak_serialize_double(io, &def->gravity);
    ak_serialize_double(io, &tracker->host_climb);
    ak_serializer_require(io, ak_sane_size(def->gravity) && (def->flat || !def->flies));
    if (!def->flat) ak_walker_serialize(&tracker->walker, io);
}

void ak_tracker_serialize(aim_tracker *tracker, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "TRAK", 4);
    serialize_settings(&tracker->def, io);
    ak_noise_serialize(&tracker->noise, io);
    ak_serialize_u32(io, &tracker->newest, AK_SAMPLES - 1);
    ak_serialize_u32(io, &tracker->stored, AK_SAMPLES);
    ak_serialize_u32(io, &tracker->run, tracker->stored);
    ak_serialize_double(io, &tracker->least_teleport);
    ak_serialize_double(io, &tracker->rested);
    ak_serialize_bool(io, &tracker->teleports_next);
    ak_serialize_bool(io, &tracker->teleported);
    ak_serialize_bool(io, &tracker->has_host_velocity);
    ak_serialize_vec(io, &tracker->host_trend.velocity);
    ak_serialize_vec(io, &tracker->host_trend.spin);
    for (uint32_t age = 0; age < tracker->stored; age++) {
        uint32_t slot = (tracker->newest - age) % AK_SAMPLES;
        ak_sample *sample = &tracker->samples[slot];
        ak_serialize_double(io, &sample->time);
        ak_serialize_vec(io, &sample->position);
        ak_serialize_bool(io, &tracker->starts_run[slot]);
        ak_serializer_require(io, ak_sane(sample->time) && ak_sane_vec(sample->position));
        ak_serializer_require(io, age == 0 || sample->time < ak_sample_at(tracker, age - 1)->time);
    }
    if (io->in) {
        tracker->fitted = tracker->has_vertical = false;
        /* These two values stand unless the save is new enough to hold its own. Every tracker was
         * flat before version 3. */
        tracker->def.flat = true;
        tracker->observed = ak_sample_at(tracker, 0)->time;
    }
    if (section.version >= 2) serialize_timing(tracker, io);
    if (section.version >= 3) serialize_body(tracker, io);
    if (section.version >= 4) {
        ak_serialize_vec(io, &tracker->host_spin);
        ak_serialize_u32(io, &tracker->joined, AK_SAMPLES);
        ak_serialize_bool(io, &tracker->is_rounded);
        ak_dashes_serialize(&tracker->dashes, io);
    }
    ak_section_end(io, section);
}
