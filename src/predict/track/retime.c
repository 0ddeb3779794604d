/* Keeps the samples of a fixed-step game at the times of its steps. */
#include "predict/track/retime.h"

static void store_after_newest(aim_tracker *tracker, ak_sample sample) {
    const ak_sample *last = ak_sample_at(tracker, 0);
    if (!(sample.time > last->time)) {
        tracker->samples[tracker->newest].position = sample.position;
        return;
    }
    aim_vec3 moved = ak_sub(sample.position, last->position);
    ak_store_sample(tracker, sample, ak_tracked_part(&tracker->def, moved),
                    sample.time - last->time);
}

/* Moves the newest sample to `time`, and stretches the time before it. */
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

/* Stores the samples of a beat that has just been found again, each at its step and only once. What
 * was taken for noise was the beat. */
static void retime_history(aim_tracker *tracker) {
    const ak_beat *beat = &tracker->beat;
    ak_sample steps[AK_MOVES];
    uint32_t count = 0;
    for (uint32_t age = 0; age < beat->count; age++) {
        const ak_move *move = ak_beat_move(beat, age);
        ak_sample step = {ak_beat_time_of(beat, move->last), ak_sample_at(tracker, 0)->position};
        if (tracker->run > 1 && ak_sample_at(tracker, 0)->time >= move->seen) steps[count++] = step;
        while (tracker->run > 1 && ak_sample_at(tracker, 0)->time >= move->seen) {
            tracker->newest = (tracker->newest - 1) % AK_SAMPLES;
            tracker->run--;
            tracker->stored--;
        }
    }
    if (count == 0) return;
    /* What is left is on the frames' clock, so the steps make a run of their own. */
    ak_sample oldest = steps[--count];
    stretch_history(tracker,
                    ak_min(ak_sample_at(tracker, 0)->time, oldest.time - AK_SAMPLE_SPACING), 1);
    tracker->frame_noise = tracker->noise;
    tracker->noise = (ak_noise){0};
    ak_start_run(tracker, oldest);
    while (count > 0) store_after_newest(tracker, steps[--count]);
}

/* A stair is no part of a stride, so that is taken across `up` where there is any. */
static inline aim_vec3 stride_of(aim_vec3 moved, aim_vec3 tracked) {
    static const double rounding = 1e-12;
    return ak_dot(tracked, tracked) > rounding * ak_dot(moved, moved) ? tracked : moved;
}

bool ak_retime_advance(aim_tracker *tracker, ak_sample seen, aim_vec3 moved, double seconds) {
    ak_beat *beat = &tracker->beat;
    ak_sample last = *ak_sample_at(tracker, 0);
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
        ak_start_run(tracker, seen);
        return true;
    }
    uint32_t rested_to = ak_beat_move(beat, 0)->first - 1;
    if (rested_to != step)
        store_after_newest(tracker, (ak_sample){ak_beat_time_of(beat, rested_to), last.position});
    store_after_newest(tracker, seen);
    return true;
}

void ak_retime_watch(aim_tracker *tracker, aim_vec3 moved, double seconds) {
    aim_vec3 stride = stride_of(moved, ak_tracked_part(&tracker->def, moved));
    ak_move move = ak_beat_measure(&tracker->beat, stride, ak_sample_at(tracker, 0)->time, seconds);
    if (ak_beat_note(&tracker->beat, move) && ak_beat_find(&tracker->beat, tracker->noise.grid > 0))
        retime_history(tracker);
}

void ak_retime_correct(aim_tracker *tracker, aim_vec3 moved) {
    ak_beat *beat = &tracker->beat;
    ak_move *move = &beat->moves[beat->newest];
    if (beat->latest.seen == tracker->observed) {
        double length = sqrt(beat->latest.square) + ak_length(moved);
        beat->latest.square = length * length;
    }
    if (beat->count == 0 || ak_is_zero(beat->stride) || move->seen != tracker->observed ||
        ak_is_zero(moved))
        return;
    beat->stride = ak_add(beat->stride, stride_of(moved, ak_tracked_part(&tracker->def, moved)));
    move->square = ak_dot(beat->stride, beat->stride);
}
