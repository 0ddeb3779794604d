/* Takes a tracker's observations. Each is stored as a sample at the time when it was true, and
 * teleports and gaps are noticed so that no fit reaches across them. */
#include "predict/track/tracker.h"

/* ---- The ring of samples ---- */

static void append_sample(aim_tracker *tracker, bool starts_run) {
    tracker->newest = (tracker->newest + 1) % AK_SAMPLES;
    tracker->stored += tracker->stored < AK_SAMPLES;
    tracker->run = starts_run ? 1 : tracker->run + (tracker->run < AK_SAMPLES);
    tracker->starts_run[tracker->newest] = starts_run;
    if (starts_run) tracker->noise.steps = tracker->joined = 0;
}

/* Adds a sample to the present run. If the newest sample is too close in time to the sample before,
 * it is replaced. */
static inline void store_sample(aim_tracker *tracker, ak_sample sample) {
    bool crowded =
        tracker->run >= 2 &&
        ak_sample_at(tracker, 0)->time - ak_sample_at(tracker, 1)->time < AK_SAMPLE_SPACING;
    if (!crowded) append_sample(tracker, false);
    tracker->samples[tracker->newest] = sample;
}

static void start_run(aim_tracker *tracker, ak_sample sample) {
    append_sample(tracker, true);
    tracker->samples[tracker->newest] = sample;
}

/* ---- Teleports and gaps ---- */

/* Whether observations stopped for so long that the steps before and after are unrelated. That
 * takes over half a second, and five times as long as the step before. */
static bool is_gap(const aim_tracker *tracker, double seconds) {
    static const double shortest = 0.5 /* seconds */, steps = 5;
    if (seconds <= shortest || tracker->run < 2) return false;
    return seconds > steps * (ak_sample_at(tracker, 0)->time - ak_sample_at(tracker, 1)->time);
}

/* The seconds that a move may have taken, when it is seen `seconds` after the last observation. A
 * slow game shows no move for several frames and then the whole of a step, so a short rest counts
 * as part of the move. A longer rest was a real stop, and says nothing about how long the game's
 * steps are. */
static double time_to_move(const aim_tracker *tracker, double seconds) {
    static const double slow_step = 0.06; /* seconds: a 20 Hz server's step, with some slack */
    double since_moved = tracker->rested + seconds;
    if (tracker->clock.period > 0) return seconds + tracker->clock.period;
    return since_moved <= AK_LONGEST_PERIOD ? since_moved : ak_max(seconds, slow_step);
}

/* How far a walker may rise or drop on top of what its speed allows. It may take a stair, which the
 * game does in no time, and it may go on falling as fast as it has just been falling. */
static double climb_allowed(const aim_tracker *tracker, double seconds) {
    /* A stair may be two radii high, which is four times least_teleport. It may also be as high as
     * 0.05 s of movement at the teleport speed. */
    static const double least_teleports = 4, stair_time = 0.05;
    static const uint32_t lately = 3; /* The steps in which to look for a fall. */
    if (tracker->least_teleport == 0 || tracker->def.flies) return 0;
    double falling = 0;
    for (uint32_t age = 0; age < lately && age + 1 < tracker->stored; age++) {
        const ak_sample *end = ak_sample_at(tracker, age), *start = ak_sample_at(tracker, age + 1);
        double drop = ak_dot(ak_sub(start->position, end->position), tracker->def.up);
        if (age + 1 < tracker->run || tracker->teleports > 1)
            falling = ak_max(falling, drop / (end->time - start->time));
    }
    return ak_max(least_teleports * tracker->least_teleport,
                  stair_time * tracker->def.teleport_speed) +
           falling * seconds;
}

/* Whether a move, seen `seconds` after the last observation, is too far to be anything but a
 * teleport. */
static bool is_beyond_reach(const aim_tracker *tracker, aim_vec3 moved, double seconds) {
    /* Noise of this many standard deviations is allowed for. At a high frame rate, the noise alone
     * can be faster than any runner. */
    static const double sigmas = 6;
    seconds = time_to_move(tracker, seconds);
    double far = tracker->def.teleport_speed * seconds + sigmas * ak_noise_level(&tracker->noise);
    double rise = ak_dot(moved, tracker->def.up), climb = climb_allowed(tracker, seconds);
    aim_vec3 rest = ak_along(moved, tracker->def.up, -ak_clamp(rise, -climb, climb));
    return ak_length(rest) > ak_max(far, tracker->least_teleport);
}

/* Nearly every move is slower than teleport_speed, so that cheap test comes first. */
static inline bool is_teleport(const aim_tracker *tracker, aim_vec3 moved, double seconds) {
    double far = tracker->def.teleport_speed * seconds;
    return ak_dot(moved, moved) > far * far && is_beyond_reach(tracker, moved, seconds);
}

static void count_teleport(aim_tracker *tracker, double time) {
    static const double soon = 1; /* seconds */
    if (time - tracker->teleported_at > soon) tracker->teleports = 0;
    tracker->teleports += tracker->teleports < UINT32_MAX;
    tracker->teleported_at = time;
}

/* ---- Games with a fixed step, whose samples are stored at the times of their steps ---- */

/* The part of a move that the clock measures. Taking a stair would make one step seem longer than
 * the others, so only the tracked part is used, unless the move is straight up or down. */
static inline aim_vec3 stride_of(const aim_tracker *tracker, aim_vec3 moved) {
    static const double rounding = 1e-12;
    aim_vec3 tracked = ak_tracked_part(&tracker->def, moved);
    return ak_dot(tracked, tracked) > rounding * ak_dot(moved, moved) ? tracked : moved;
}

/* Stores a sample. If it is no later than the newest sample, only the newest's position changes. */
static void store_after_newest(aim_tracker *tracker, ak_sample sample) {
    const ak_sample *last = ak_sample_at(tracker, 0);
    if (!(sample.time > last->time)) {
        tracker->samples[tracker->newest].position = sample.position;
        return;
    }
    aim_vec3 moved = ak_sub(sample.position, last->position);
    ak_noise_add_step(&tracker->noise, ak_tracked_part(&tracker->def, moved),
                      sample.time - last->time);
    store_sample(tracker, sample);
}

/* Gives the newest sample a new time, and multiplies the age of every other sample by `factor`.
 * This keeps the stored times in line with the clock when the clock is fitted again. If rounding
 * would give two samples the same time, the older samples are dropped. */
static void stretch_history(aim_tracker *tracker, double time, double factor) {
    static const double negligible = 1e-11;
    double was = ak_sample_at(tracker, 0)->time, later = INFINITY;
    if (fabs(time - was) < negligible && fabs(factor - 1) < negligible) return;
    for (uint32_t age = 0; age < tracker->stored; age++) {
        ak_sample *sample = &tracker->samples[(tracker->newest - age) % AK_SAMPLES];
        sample->time = time + (sample->time - was) * factor;
        if (!(sample->time < later)) tracker->stored = age;
        later = sample->time;
    }
    if (tracker->run > tracker->stored) tracker->run = tracker->stored;
}

/* Call this when the clock has just found a period. The samples of the clock's moves were stored at
 * the frames' times. This takes them out, and stores one sample for each move at the time of its
 * step. */
static void retime_history(aim_tracker *tracker) {
    const ak_step_clock *clock = &tracker->clock;
    ak_sample steps[AK_MOVES];
    uint32_t count = 0;
    for (uint32_t age = 0; age < clock->count; age++) {
        const ak_move *move = ak_clock_move(clock, age);
        ak_sample step = {ak_clock_time_of(clock, move->last), ak_sample_at(tracker, 0)->position};
        if (tracker->run > 1 && ak_sample_at(tracker, 0)->time >= move->seen) steps[count++] = step;
        while (tracker->run > 1 && ak_sample_at(tracker, 0)->time >= move->seen) {
            tracker->newest = (tracker->newest - 1) % AK_SAMPLES;
            tracker->run--;
            tracker->stored--;
        }
    }
    if (count == 0) return;
    /* The older samples still have the frames' times, so the retimed samples start a new run. */
    ak_sample oldest = steps[--count];
    stretch_history(tracker,
                    ak_min(ak_sample_at(tracker, 0)->time, oldest.time - AK_SAMPLE_SPACING), 1);
    /* The noise that was measured so far was really the frames' uneven timing. */
    tracker->frame_noise = tracker->noise;
    tracker->noise = (ak_noise){0};
    uint32_t joined = tracker->joined + tracker->run;
    start_run(tracker, oldest);
    tracker->joined = joined < AK_SAMPLES ? joined : AK_SAMPLES;
    while (count > 0) store_after_newest(tracker, steps[--count]);
}

/* While the clock has no period, gives it the move to the newest sample. */
static void search_for_clock(aim_tracker *tracker, aim_vec3 moved, double seconds) {
    ak_step_clock *clock = &tracker->clock;
    double time = ak_sample_at(tracker, 0)->time;
    if (!ak_clock_should_watch(clock, time, seconds, ak_dot(moved, moved))) return;
    ak_move move = ak_clock_measure_move(clock, stride_of(tracker, moved), time, seconds,
                                         ak_noise_grid(&tracker->noise));
    tracker->is_rounded = tracker->is_rounded && tracker->noise.grid > 0;
    if (tracker->is_rounded && ak_is_few_cells(move.length_squared, tracker->noise.grid)) {
        ak_clock_forget(clock);
        return;
    }
    if (ak_clock_search(clock, move, tracker->noise.grid > 0)) retime_history(tracker);
}

/* While the clock has a period, stores an observation at the time of the game's last step. Returns
 * false, and stores nothing, if the clock has lost its period. */
static bool store_on_clock(aim_tracker *tracker, ak_sample seen, aim_vec3 moved, double seconds) {
    ak_step_clock *clock = &tracker->clock;
    ak_sample last = *ak_sample_at(tracker, 0);
    if (ak_is_zero(moved) && !tracker->teleported) {
        if (ak_clock_rest(clock, seen.time))
            store_after_newest(tracker, (ak_sample){ak_min(clock->time, seen.time), seen.position});
        return true;
    }
    ak_move move = ak_clock_measure_move(clock, stride_of(tracker, moved), seen.time, seconds,
                                         ak_noise_grid(&tracker->noise));
    if (tracker->teleported) move.length_squared = 0;
    uint32_t step = clock->step;
    double period = clock->period;
    if (!ak_clock_follow(clock, move)) return false;
    double then = ak_clock_time_of(clock, step);
    double grid = ak_noise_grid(&tracker->frame_noise);
    bool counts_cells =
        grid > 0 && ak_clock_left_cells(clock, grid) && ak_fits_grid(clock->stride, grid);
    if (counts_cells || !(clock->time > last.time && clock->time > then)) {
        ak_clock_forget(clock);
        return false;
    }
    stretch_history(tracker, then, clock->period / period);
    seen.time = clock->time;
    if (tracker->teleported) {
        start_run(tracker, seen);
        return true;
    }
    /* If the target stood still for some steps before this move, the end of that rest is stored
     * too. */
    uint32_t rested_to = ak_clock_move(clock, 0)->first - 1;
    if (rested_to != step)
        store_after_newest(tracker, (ak_sample){ak_clock_time_of(clock, rested_to), last.position});
    store_after_newest(tracker, seen);
    return true;
}

/* A host may report each of a frame's steps with the frame's time. The frame's move is then the sum
 * of those steps, so this adds a further step to the move that the clock has recorded. */
static void correct_last_move(aim_tracker *tracker, aim_vec3 moved) {
    ak_step_clock *clock = &tracker->clock;
    ak_move *move = &clock->moves[clock->newest];
    if (clock->latest.seen == tracker->observed) {
        double length = sqrt(clock->latest.length_squared) + ak_length(moved);
        clock->latest.length_squared = length * length;
    }
    if (clock->count == 0 || ak_is_zero(clock->stride) || move->seen != tracker->observed ||
        ak_is_zero(moved))
        return;
    clock->stride = ak_add(clock->stride, stride_of(tracker, moved));
    move->length_squared = ak_dot(clock->stride, clock->stride);
}

/* ---- Taking an observation ---- */

/* Takes an observation that comes `seconds` after the last observation. */
static void take_later_position(aim_tracker *tracker, ak_sample seen, double seconds) {
    aim_vec3 moved = ak_sub(seen.position, ak_sample_at(tracker, 0)->position);
    bool teleported = !tracker->teleports_next && is_teleport(tracker, moved, seconds);
    bool moves = !ak_is_zero(moved), gap = is_gap(tracker, seconds);
    if (teleported) count_teleport(tracker, seen.time);
    tracker->teleported = tracker->teleports_next || teleported;
    tracker->rested = moves ? 0 : tracker->rested + seconds;
    if (tracker->clock.period > 0) {
        if (!gap && store_on_clock(tracker, seen, moved, seconds)) return;
        /* The clock's period is lost, so the frames' times are used again. */
        seconds = seen.time - ak_sample_at(tracker, 0)->time;
        tracker->noise = tracker->frame_noise;
        tracker->noise.steps = 0;
        tracker->is_rounded = !gap && !tracker->teleported;
    }
    if (tracker->teleported || gap) {
        ak_clock_forget(&tracker->clock);
        start_run(tracker, seen);
        return;
    }
    ak_noise_add_step(&tracker->noise, ak_tracked_part(&tracker->def, moved), seconds);
    store_sample(tracker, seen);
    if (moves && tracker->def.half_life != 0) search_for_clock(tracker, moved, seconds);
}

/* Whether a second position for the same time is the game's next step, which was already due. */
static bool is_due_step(const aim_tracker *tracker, aim_vec3 position) {
    static const double nearly = 2.0 / 3; /* A step is due after this share of the period. */
    const ak_sample *last = ak_sample_at(tracker, 0);
    double period = tracker->clock.period;
    return period > 0 && !ak_is_zero(ak_sub(position, last->position)) &&
           tracker->observed - last->time > nearly * period;
}

/* Replaces the newest sample's position, when the host gives another position for the same time. If
 * the new position is a teleport away from the sample before, it starts a new run. */
static void take_correction(aim_tracker *tracker, aim_vec3 position) {
    const ak_sample *before = ak_sample_at(tracker, 1), *last = ak_sample_at(tracker, 0);
    double seconds = last->time - before->time;
    aim_vec3 moved = ak_sub(position, last->position);
    if (tracker->teleports_next ||
        (tracker->run >= 2 && is_teleport(tracker, ak_sub(position, before->position), seconds))) {
        tracker->teleported = tracker->starts_run[tracker->newest] = true;
        tracker->run = 1;
        tracker->noise.steps = tracker->joined = 0;
        ak_clock_forget(&tracker->clock);
    }
    correct_last_move(tracker, moved);
    tracker->samples[tracker->newest].position = position;
}

/* Keeps the host's velocity, and finds the turn from the velocity that it gave `seconds` before. */
static void take_host_velocity(aim_tracker *tracker, aim_vec3 velocity, double seconds) {
    aim_vec3 tracked = ak_tracked_part(&tracker->def, velocity);
    if (!tracker->has_host_velocity || tracker->run < 2) {
        tracker->host_trend.spin = tracker->host_spin = ak_vec(0, 0, 0);
    } else if (seconds > 0) {
        aim_vec3 spin = ak_spin_between(tracker->host_trend.velocity, tracked, seconds);
        bool corner = ak_is_sharp(spin, seconds) && !ak_bears_out(tracker->host_spin, spin);
        tracker->host_trend.spin = corner ? ak_vec(0, 0, 0) : spin;
        tracker->host_spin = spin;
    }
    tracker->host_trend.velocity = tracked;
    tracker->host_climb = ak_dot(velocity, tracker->def.up);
}

static void update_walker(aim_tracker *tracker) {
    const ak_sample *newest = ak_tracker_newest(tracker);
    if (tracker->run >= 2 && ak_walker_keeps_level(&tracker->walker, newest, tracker->def.up))
        return;
    ak_heights heights = ak_tracker_heights(tracker, 0, tracker->run);
    ak_walker_observe(&tracker->walker, &heights);
}

static void look_for_dashes(aim_tracker *tracker) {
    double noise = 0;
    ak_history history = ak_tracker_path(tracker, 0, tracker->run, &noise);
    ak_dashes_look(&tracker->dashes, &tracker->def, &history, noise);
}

aim_status aim_tracker_observe(aim_tracker *tracker, double time, aim_vec3 position,
                               const aim_vec3 *velocity) {
    if (!tracker) return AIM_BAD_HANDLE;
    if (!ak_sane(time) || !ak_sane_vec(position) || (velocity && !ak_sane_vec(*velocity))) {
        return AIM_BAD_ARGUMENT;
    }
    ak_sample seen = {time, position};
    double seconds = time - tracker->observed, last = ak_sample_at(tracker, 0)->time;
    if (tracker->stored > 0 && seconds < 0) return AIM_TIME_BACKWARDS;
    if (seconds <= AK_SAME_TIME && is_due_step(tracker, position)) {
        seen.time = tracker->observed;
        seconds = tracker->clock.period;
    }
    if (tracker->stored == 0) {
        start_run(tracker, seen);
        tracker->teleported = true;
    } else if (seconds > AK_SAME_TIME) {
        take_later_position(tracker, seen, seconds);
    } else {
        take_correction(tracker, position);
        if (tracker->observed == last) tracker->samples[tracker->newest].time = last = time;
    }
    tracker->observed = time;
    if (velocity) take_host_velocity(tracker, *velocity, ak_sample_at(tracker, 0)->time - last);
    tracker->has_host_velocity = velocity != NULL;
    tracker->teleports_next = tracker->fitted = tracker->has_vertical = false;
    if (!tracker->def.flat) update_walker(tracker);
    if (time >= tracker->dashes.next_look || tracker->teleported) look_for_dashes(tracker);
    return AIM_OK;
}

void aim_tracker_jump(aim_tracker *tracker) {
    if (tracker) tracker->teleports_next = true;
}

/* ---- Noticing a target that is faster than its stated top speed ---- */

void ak_speed_check_restart(ak_speed_check *check) {
    *check = (ak_speed_check){.exceeded = check->exceeded};
}

void ak_speed_check_serialize(ak_speed_check *check, ak_serializer *io) {
    ak_serialize_bool(io, &check->exceeded);
    ak_serialize_vec(io, &check->moved);
    ak_serialize_double(io, &check->seconds);
    ak_serialize_double(io, &check->stale);
}
