/* Records observations at the times when they were true, and notices jumps and gaps in them. */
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

/* The seconds that a move may have taken. A host may show a step over several frames, as no
 * movement and then all of it. After a longer rest nothing says how long a step is. */
static double time_to_move(const aim_tracker *tracker, double seconds) {
    static const double slow_step = 0.06; /* seconds: a 20 Hz server's */
    double since_moved = tracker->rested + seconds;
    if (tracker->beat.period > 0) return seconds + tracker->beat.period;
    return since_moved <= AK_LONGEST_BEAT ? since_moved : ak_max(seconds, slow_step);
}

/* How far a walker may rise or drop beyond its running speed: a stair, which takes no time, and as
 * much as it has been falling. */
static double climb_allowed(const aim_tracker *tracker, double seconds) {
    static const double least_jumps = 4 /* two radii */, stair_time = 0.05; /* seconds */
    static const uint32_t lately = 3;                                       /* samples */
    if (tracker->least_jump == 0 || tracker->def.flies) return 0;
    double falling = 0;
    for (uint32_t age = 0; age < lately && age + 1 < tracker->stored; age++) {
        const ak_sample *end = sample_at(tracker, age), *start = sample_at(tracker, age + 1);
        double drop = ak_dot(ak_sub(start->position, end->position), tracker->def.up);
        if (age + 1 < tracker->run || tracker->teleports > 1)
            falling = ak_max(falling, drop / (end->time - start->time));
    }
    return ak_max(least_jumps * tracker->least_jump, stair_time * tracker->def.teleport_speed) +
           falling * seconds;
}

static bool is_beyond_reach(const aim_tracker *tracker, aim_vec3 moved, double seconds) {
    static const double sigmas = 6; /* At a high rate, jitter alone is faster than any runner. */
    double far = tracker->def.teleport_speed * seconds + sigmas * ak_noise_level(&tracker->noise);
    double rise = ak_dot(moved, tracker->def.up), climb = climb_allowed(tracker, seconds);
    aim_vec3 rest = ak_along(moved, tracker->def.up, -ak_clamp(rise, -climb, climb));
    return ak_length(rest) > ak_max(far, tracker->least_jump);
}

static inline bool is_jump(const aim_tracker *tracker, aim_vec3 moved, double seconds) {
    double far = tracker->def.teleport_speed * seconds;
    return ak_dot(moved, moved) > far * far &&
           is_beyond_reach(tracker, moved, time_to_move(tracker, seconds));
}

static void count_teleport(aim_tracker *tracker, double time) {
    static const double soon = 1; /* seconds */
    if (time - tracker->teleported_at > soon) tracker->teleports = 0;
    tracker->teleports += tracker->teleports < UINT32_MAX;
    tracker->teleported_at = time;
}

/* `tracked` is the tracked part of the move to this sample, which took `seconds`. */
static inline void store(aim_tracker *tracker, ak_sample sample, aim_vec3 tracked, double seconds) {
    ak_noise_add_step(&tracker->noise, tracked, seconds);
    bool crowded = tracker->run >= 2 &&
                   sample_at(tracker, 0)->time - sample_at(tracker, 1)->time < SAMPLE_SPACING;
    if (!crowded) append_sample(tracker, false);
    tracker->samples[tracker->newest] = sample;
}

static void store_after_newest(aim_tracker *tracker, ak_sample sample) {
    const ak_sample *last = sample_at(tracker, 0);
    if (!(sample.time > last->time)) {
        tracker->samples[tracker->newest].position = sample.position;
        return;
    }
    aim_vec3 moved = ak_sub(sample.position, last->position);
    store(tracker, sample, ak_tracked_part(&tracker->def, moved), sample.time - last->time);
}

static void start_run(aim_tracker *tracker, ak_sample sample) {
    append_sample(tracker, true);
    tracker->samples[tracker->newest] = sample;
}

/* Moves the newest sample to `time`, and stretches the time before it. */
static void stretch_history(aim_tracker *tracker, double time, double factor) {
    static const double negligible = 1e-11;
    double was = sample_at(tracker, 0)->time, later = INFINITY;
    if (fabs(time - was) < negligible && fabs(factor - 1) < negligible) return;
    for (uint32_t age = 0; age < tracker->stored; age++) {
        ak_sample *sample = &tracker->samples[(tracker->newest - age) % AK_SAMPLES];
        sample->time = time + (sample->time - was) * factor;
        if (!(sample->time < later)) tracker->stored = age;
        later = sample->time;
    }
    if (tracker->run > tracker->stored) tracker->run = tracker->stored;
}

/* Stores the samples of a beat that has just been found again, each at its step and only once. What
 * was taken for noise was the beat. */
static void retime_history(aim_tracker *tracker) {
    const ak_beat *beat = &tracker->beat;
    ak_sample steps[AK_MOVES];
    uint32_t count = 0;
    for (uint32_t age = 0; age < beat->count; age++) {
        const ak_move *move = ak_beat_move(beat, age);
        ak_sample step = {ak_beat_time_of(beat, move->last), sample_at(tracker, 0)->position};
        if (tracker->run > 1 && sample_at(tracker, 0)->time >= move->seen) steps[count++] = step;
        while (tracker->run > 1 && sample_at(tracker, 0)->time >= move->seen) {
            tracker->newest = (tracker->newest - 1) % AK_SAMPLES;
            tracker->run--;
            tracker->stored--;
        }
    }
    if (count == 0) return;
    /* What is left is on the frames' clock, so the steps make a run of their own. */
    ak_sample oldest = steps[--count];
    stretch_history(tracker, ak_min(sample_at(tracker, 0)->time, oldest.time - SAMPLE_SPACING), 1);
    tracker->frame_noise = tracker->noise;
    tracker->noise = (ak_noise){0};
    start_run(tracker, oldest);
    while (count > 0) store_after_newest(tracker, steps[--count]);
}

/* A stair is no part of a stride, so that is taken across `up` where there is any. */
static inline aim_vec3 stride_of(aim_vec3 moved, aim_vec3 tracked) {
    static const double rounding = 1e-12;
    return ak_dot(tracked, tracked) > rounding * ak_dot(moved, moved) ? tracked : moved;
}

/* Stores an observation at the game's last step. Returns false if the beat is lost. */
static bool advance_by_steps(aim_tracker *tracker, ak_sample seen, aim_vec3 moved, double seconds) {
    ak_beat *beat = &tracker->beat;
    ak_sample last = *sample_at(tracker, 0);
    if (ak_is_zero(moved) && !tracker->jumped) {
        if (ak_beat_rest(beat, seen.time))
            store_after_newest(tracker, (ak_sample){ak_min(beat->time, seen.time), seen.position});
        return true;
    }
    aim_vec3 stride = stride_of(moved, ak_tracked_part(&tracker->def, moved));
    ak_move move = ak_beat_measure(beat, stride, seen.time, seconds);
    if (tracker->jumped) move.square = 0;
    uint32_t step = beat->step;
    double period = beat->period;
    if (!ak_beat_follow(beat, move)) return false;
    double then = ak_beat_time_of(beat, step);
    if (!(beat->time > last.time && beat->time > then)) {
        ak_beat_forget(beat);
        return false;
    }
    stretch_history(tracker, then, beat->period / period);
    seen.time = beat->time;
    if (tracker->jumped) {
        start_run(tracker, seen);
        return true;
    }
    uint32_t rested_to = ak_beat_move(beat, 0)->first - 1;
    if (rested_to != step)
        store_after_newest(tracker, (ak_sample){ak_beat_time_of(beat, rested_to), last.position});
    store_after_newest(tracker, seen);
    return true;
}

/* Takes an observation that comes `seconds` after the last. */
static void advance(aim_tracker *tracker, ak_sample seen, double seconds) {
    aim_vec3 moved = ak_sub(seen.position, sample_at(tracker, 0)->position);
    bool teleported = !tracker->jump_next && is_jump(tracker, moved, seconds);
    bool moves = !ak_is_zero(moved), gap = is_gap(tracker, seconds);
    if (teleported) count_teleport(tracker, seen.time);
    tracker->jumped = tracker->jump_next || teleported;
    tracker->rested = moves ? 0 : tracker->rested + seconds;
    if (tracker->beat.period > 0) {
        if (!gap && advance_by_steps(tracker, seen, moved, seconds)) return;
        seconds = seen.time - sample_at(tracker, 0)->time;
        tracker->noise = tracker->frame_noise;
        tracker->noise.steps = 0;
    }
    if (tracker->jumped || gap) {
        ak_beat_forget(&tracker->beat);
        start_run(tracker, seen);
        return;
    }
    aim_vec3 tracked = ak_tracked_part(&tracker->def, moved);
    store(tracker, seen, tracked, seconds);
    if (!moves || tracker->def.half_life == 0) return;
    ak_move move = ak_beat_measure(&tracker->beat, stride_of(moved, tracked), seen.time, seconds);
    if (ak_beat_note(&tracker->beat, move) && ak_beat_find(&tracker->beat, tracker->noise.grid > 0))
        retime_history(tracker);
}

/* A host may show each step of a frame with the frame's time. The frame's move is their sum. */
static void lengthen_move(aim_tracker *tracker, aim_vec3 moved) {
    ak_beat *beat = &tracker->beat;
    ak_move *move = &beat->moves[beat->newest];
    if (beat->count == 0 || move->seen != tracker->observed || ak_is_zero(moved)) return;
    beat->stride = ak_add(beat->stride, stride_of(moved, ak_tracked_part(&tracker->def, moved)));
    move->square = ak_dot(beat->stride, beat->stride);
}

/* A new position for the same time is a correction, unless it is a jump away from the one before,
 * or another step that was due. */
static void correct(aim_tracker *tracker, aim_vec3 position) {
    static const double nearly = 2.0 / 3; /* of a step */
    const ak_sample *before = sample_at(tracker, 1), *last = sample_at(tracker, 0);
    double period = tracker->beat.period, seconds = last->time - before->time;
    aim_vec3 moved = ak_sub(position, last->position);
    if (period > 0 && !ak_is_zero(moved) && tracker->observed - last->time > nearly * period) {
        advance(tracker, (ak_sample){tracker->observed, position}, period);
        return;
    }
    if (tracker->jump_next ||
        (tracker->run >= 2 && is_jump(tracker, ak_sub(position, before->position), seconds))) {
        tracker->jumped = tracker->starts_run[tracker->newest] = true;
        tracker->run = 1;
        tracker->noise.steps = 0;
        ak_beat_forget(&tracker->beat);
    }
    lengthen_move(tracker, moved);
    tracker->samples[tracker->newest].position = position;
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
    double seconds = time - tracker->observed, last = sample_at(tracker, 0)->time;
    if (tracker->stored == 0) {
        start_run(tracker, (ak_sample){time, position});
        tracker->jumped = true;
    } else if (seconds > same_time) {
        advance(tracker, (ak_sample){time, position}, seconds);
    } else if (seconds >= 0) {
        correct(tracker, position);
        if (tracker->observed == last) tracker->samples[tracker->newest].time = last = time;
    } else {
        return AIM_TIME_BACKWARDS;
    }
    tracker->observed = time;
    if (velocity) take_velocity(tracker, *velocity, sample_at(tracker, 0)->time - last);
    tracker->has_given = velocity != NULL;
    tracker->jump_next = tracker->fitted = false;
    return AIM_OK;
}

static aim_motion motion_of(const aim_tracker *tracker, aim_vec3 position, ak_trend trend) {
    aim_motion motion = {position, trend.velocity, trend.acceleration, .axis = tracker->def.up};
    if (tracker->def.flies) motion.axis = ak_unit_or(trend.spin, motion.axis);
    motion.turn_rate = ak_dot(trend.spin, motion.axis);
    return ak_motion_sane(&motion) ? motion : ak_motion_still(position, tracker->def.up);
}

static aim_motion fit_at(const aim_tracker *tracker, uint32_t age, uint32_t run, double half_life) {
    ak_history history = {tracker->samples, tracker->newest - age, run};
    aim_tracker_def def = tracker->def;
    def.half_life = half_life;
    ak_trend trend = {0};
    if (run >= 2) trend = ak_fit(&def, &history, ak_noise_level(&tracker->noise));
    return motion_of(tracker, sample_at(tracker, age)->position, trend);
}

/* The host's velocity cannot tell a flier's turn from its fall, but the positions can. */
static aim_motion given_motion(const aim_tracker *tracker) {
    ak_trend trend = tracker->given;
    if (tracker->def.flies) {
        trend.acceleration = fit_at(tracker, 0, tracker->run, tracker->def.half_life).acceleration;
        if (!ak_is_zero(trend.acceleration)) trend.spin = ak_vec(0, 0, 0);
    }
    return motion_of(tracker, sample_at(tracker, 0)->position, trend);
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
        tracker->motion = given_motion(tracker);
    } else if (tracker->run < 2) {
        ak_trend across_gap = {.velocity = ak_tracker_raw_velocity(tracker)};
        tracker->motion = motion_of(tracker, position, across_gap);
    } else {
        tracker->motion = fit_at(tracker, 0, tracker->run, tracker->def.half_life);
    }
    tracker->fitted = true;
    return &tracker->motion;
}

aim_motion aim_tracker_motion(aim_tracker *tracker, double time) {
    if (!tracker || tracker->stored == 0 || !ak_sane(time)) return (aim_motion){0};
    double unseen = ak_max(time - sample_at(tracker, 0)->time, 0);
    return ak_motion_until(ak_tracker_latest(tracker), unseen, ak_tracker_coast(tracker));
}

void aim_tracker_jump(aim_tracker *tracker) {
    if (tracker) tracker->jump_next = true;
}

double ak_tracker_recall_smoothed(aim_tracker *tracker, double time, double half_life,
                                  aim_motion *motion) {
    static const double slack = 1e-9; /* seconds: so that a lag of whole ticks finds its tick */
    uint32_t age = 0, run = 1;
    while (age + 1 < tracker->stored && sample_at(tracker, age)->time > time + slack) age++;
    while (age > 0 && age + run < tracker->stored &&
           !tracker->starts_run[(tracker->newest - (age + run - 1)) % AK_SAMPLES]) {
        run++;
    }
    if (age == 0 && (half_life == tracker->def.half_life || tracker->run < 2)) {
        *motion = *ak_tracker_latest(tracker);
    } else {
        *motion = fit_at(tracker, age, age == 0 ? tracker->run : run, half_life);
    }
    return sample_at(tracker, age)->time;
}

double ak_tracker_recall(aim_tracker *tracker, double time, aim_motion *motion) {
    return ak_tracker_recall_smoothed(tracker, time, tracker->def.half_life, motion);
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
                                  tracker->observed >= sample_at(tracker, 0)->time);
    ak_beat_serialize(&tracker->beat, io);
    ak_noise_serialize(&tracker->frame_noise, io);
    ak_serialize_u32(io, &tracker->teleports, UINT32_MAX);
    ak_serialize_double(io, &tracker->teleported_at);
}

void ak_tracker_serialize(aim_tracker *tracker, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "TRAK", 2);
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
    if (io->in) {
        tracker->fitted = false;
        tracker->observed = sample_at(tracker, 0)->time;
    }
    if (section.version >= 2) serialize_timing(tracker, io);
    ak_section_end(io, section);
}
