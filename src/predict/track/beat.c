/* A frame shows the game's last step, so each move is a whole number of steps: none of them came
 * before the frame before, and none after this one. The lengths of the moves give the numbers, and
 * the steady clock that best keeps within those bounds gives the times. A motion that is as steady
 * by frames as by steps is left alone. */
#include "predict/track/beat.h"

enum { MOST_STEPS_A_FRAME = 8, TANGENT_CROSSINGS = 12 };

#define COUNTABLE_STEPS 1e6 /* at once: it keeps a count within a uint32_t */
#define SHORTEST_BEAT 1e-3  /* seconds */

static ak_move *move_to_edit(ak_beat *beat, uint32_t age) {
    return &beat->moves[(beat->newest - age) % AK_MOVES];
}

static double steps_of(const ak_move *move) {
    return move->last - move->first + 1;
}

/* How well one period fits. Times are for the newest move's last step, from when that was seen. */
typedef struct beat_trial {
    double period;
    double latest;   /* Any later, and some move was seen before it was made. */
    double overstay; /* Seconds by which some move should then have been seen sooner. */
    double slope;    /* Of `overstay`, by `period`. */
} beat_trial;

static beat_trial try_period(const ak_beat *beat, uint32_t count, double period) {
    const ak_move *newest = ak_beat_move(beat, 0);
    double latest = INFINITY, earliest = -INFINITY, latest_back = 0, earliest_back = 0;
    for (uint32_t age = 0; age < count; age++) {
        const ak_move *move = ak_beat_move(beat, age);
        double seen = move->seen - newest->seen;
        double last = newest->last - move->last, first = newest->last - move->first;
        if (seen + last * period < latest) {
            latest = seen + last * period;
            latest_back = last;
        }
        if (seen - move->frame + first * period > earliest) {
            earliest = seen - move->frame + first * period;
            earliest_back = first;
        }
    }
    return (beat_trial){period, latest, earliest - latest, earliest_back - latest_back};
}

/* The overstay is convex in the period and made of straight pieces, so its least value is found
 * exactly, by crossing the tangents on either side. */
static beat_trial best_period(const ak_beat *beat, uint32_t count) {
    static const double settled = 1e-12; /* seconds */
    const ak_move *newest = ak_beat_move(beat, 0), *oldest = ak_beat_move(beat, count - 1);
    double mean = (newest->seen - oldest->seen) / (newest->last - oldest->last);
    beat_trial low = try_period(beat, count, mean / 2), high = try_period(beat, count, mean * 2);
    beat_trial best = try_period(beat, count, mean);
    for (int i = 0; i < TANGENT_CROSSINGS && best.slope != 0 && low.slope < 0 && high.slope > 0;
         i++) {
        *(best.slope < 0 ? &low : &high) = best;
        double rise = high.overstay - low.overstay - high.slope * (high.period - low.period);
        double further = rise / (low.slope - high.slope);
        best = try_period(beat, count, low.period + further);
        if (best.overstay <= low.overstay + low.slope * further + settled) break;
    }
    return best;
}

/* Sets the clock by the latest moves, unless they overstay by more than `most` of a step. */
static bool set_clock(ak_beat *beat, uint32_t count, double most) {
    beat_trial best = best_period(beat, count);
    if (!(best.period >= SHORTEST_BEAT && best.period <= AK_LONGEST_BEAT) ||
        best.overstay > most * best.period) {
        return false;
    }
    beat->period = best.period;
    beat->time = ak_beat_move(beat, 0)->seen + best.latest;
    beat->step = ak_beat_move(beat, 0)->last;
    beat->overstay = ak_max(best.overstay / best.period, 0);
    return true;
}

static bool follows_pause(const ak_move *before, const ak_move *move) {
    static const double rounding = 1e-3; /* of a frame */
    return move->seen - before->seen > move->frame * (1 + rounding);
}

/* The change of speed from one move to the next, as a share: by frames, and by steps. */
typedef struct beat_changes {
    double by_frames, by_steps;
} beat_changes;

static double share_changed(double a, double b) {
    return a == b ? 0 : fabs(a - b) / ak_max(a, b);
}

static beat_changes changes_between(const ak_move *before, const ak_move *move) {
    double was = sqrt(before->square), is = sqrt(move->square);
    beat_changes changes = {share_changed(was * move->frame, is * before->frame),
                            share_changed(was * steps_of(move), is * steps_of(before))};
    if (follows_pause(before, move)) changes.by_frames = 1;
    if (move->first != before->last + 1 || move->swerves) changes.by_steps = 1;
    if (move->swerves) changes.by_frames = 1;
    return changes;
}

/* Numbers the steps back from the newest move, which is taken for `steps` of them, for as long as
 * each move is a whole number of steps like the next one's. Returns how many moves that is. */
static uint32_t number_steps(ak_beat *beat, uint32_t steps) {
    static const double whole = 0.2; /* of a step */
    double stride = sqrt(ak_beat_move(beat, 0)->square) / steps;
    uint32_t age = 0, last = 0;
    for (; age < beat->count; age++) {
        ak_move *move = move_to_edit(beat, age);
        double length = sqrt(move->square), strides = length / stride;
        if (!(strides > 0.5 && strides < 2 * MOST_STEPS_A_FRAME)) break;
        uint32_t count = (uint32_t)(strides + 0.5);
        if (fabs(strides - count) > whole) break;
        move->last = last;
        move->first = last - count + 1;
        last -= count;
        stride = length / count;
    }
    return age;
}

/* Two pauses are enough, or one that is made up for. Uneven moves alone may be noise, so it takes
 * more of those. */
static bool steps_explain(const ak_beat *beat, uint32_t count) {
    static const double steadier = 8; /* times */
    static const uint32_t per_pause = 3, enough = 6;
    beat_changes sum = {0};
    uint32_t evidence = 0;
    for (uint32_t age = 0; age + 1 < count; age++) {
        const ak_move *move = ak_beat_move(beat, age), *before = ak_beat_move(beat, age + 1);
        beat_changes changes = changes_between(before, move);
        sum.by_frames += changes.by_frames;
        sum.by_steps += changes.by_steps;
        if (follows_pause(before, move)) {
            evidence += steps_of(move) > steps_of(before) ? enough : per_pause;
        } else {
            evidence += ak_beat_stumbles(before, move);
        }
    }
    return evidence >= enough && sum.by_frames > steadier * sum.by_steps;
}

bool ak_beat_find(ak_beat *beat, bool on_grid) {
    static const double overstay = 0.25 /* of a step */, often = 0.1;
    /* Rounding looks like steps while the body runs along the grid, but that will not last. */
    if (on_grid && beat->swerving > often) return false;
    for (uint32_t steps = 1; steps <= MOST_STEPS_A_FRAME; steps++) {
        /* A real stop among the older moves spoils the clock, so fewer are tried too. */
        for (uint32_t count = number_steps(beat, steps); steps_explain(beat, count); count /= 2) {
            if (!set_clock(beat, count, overstay)) continue;
            beat->count = count;
            beat->advantage = 1;
            return true;
        }
    }
    return false;
}

/* Whether a move of this many strides is a whole number of them, from a body at a steady speed. */
static bool is_in_stride(const ak_beat *beat, double strides) {
    static const double steady = 0.03; /* of a stride */
    const ak_move *before = ak_beat_move(beat, 0), *earlier = ak_beat_move(beat, 1);
    if (!(strides > 0.5 && strides < 2 * MOST_STEPS_A_FRAME)) return false;
    return fabs(strides - (uint32_t)(strides + 0.5)) < steady &&
           changes_between(earlier, before).by_steps < steady;
}

/* Numbers a move's steps, which may follow some of rest. The clock decides, but where it is in
 * doubt, or the body is in its stride, the move's length does. Returns by how many steps the clock
 * is then wrong. */
static double count_steps(const ak_beat *beat, ak_move *move) {
    static const double rounding = 1e-6; /* of a step */
    /* What a step's error of the clock and a step of rest weigh, beside one of length. */
    static const double sure = 3, unsure = 0.7, sudden_rest = 0.4;
    const ak_move *before = ak_beat_move(beat, 0);
    double now = (move->seen - beat->time) / beat->period, frame = move->frame / beat->period;
    bool comparable = before->square > 0 && move->square > 0, rested = follows_pause(before, move);
    double strides = comparable ? sqrt(move->square / before->square) * steps_of(before) : 0;
    bool in_stride = beat->step == before->last && is_in_stride(beat, strides);
    uint32_t due = (uint32_t)ak_clamp(now, 1, COUNTABLE_STEPS);
    uint32_t in_frame = (uint32_t)ak_clamp(frame - rounding, 0, COUNTABLE_STEPS) + 1;
    if (in_stride && strides > in_frame + 0.5) in_frame++;
    double least = INFINITY, wrong = INFINITY;
    for (uint32_t steps = due > 1 ? due - 1 : 1; steps <= due + 1; steps++) {
        uint32_t moving = rested && in_frame < steps ? in_frame : steps;
        double late = now - beat->overstay - ak_min(steps + 1, frame + (steps - moving + 1));
        double error = ak_max(ak_max(steps - now, late), 0);
        double cost = in_stride ? unsure * error + sudden_rest * (steps - moving) : sure * error;
        if (comparable) cost += fabs(strides - moving);
        if (!(cost < least)) continue;
        least = cost;
        wrong = error;
        move->last = beat->step + steps;
        move->first = move->last - moving + 1;
    }
    return wrong;
}

/* Fitting the clock costs more than all the rest, so one that is keeping time is seldom fitted. */
static bool keep_time(ak_beat *beat, double wrong) {
    static const double overstay = 0.6, rounding = 1e-6; /* of a step */
    static const uint32_t young = 24, seldom = 8;        /* moves */
    const ak_move *move = ak_beat_move(beat, 0);
    if (wrong > rounding || beat->count < young || beat->newest % seldom == 0)
        return set_clock(beat, beat->count, overstay);
    beat->time = ak_min(beat->time + (move->last - beat->step) * beat->period, move->seen);
    beat->step = move->last;
    return true;
}

bool ak_beat_follow(ak_beat *beat, ak_move move) {
    static const double fade = 0.95, worse = -0.1;
    static const double per_blink = 5; /* Rests of one step are a clock that runs fast. */
    double wrong = count_steps(beat, &move);
    const ak_move *before = ak_beat_move(beat, 0);
    if (move.square > 0 && before->square > 0) {
        beat_changes changes = changes_between(before, &move);
        beat->advantage =
            ak_unless_faded(fade * beat->advantage) + changes.by_frames - changes.by_steps;
        if (move.first == before->last + 2) beat->advantage -= per_blink;
    }
    ak_beat_note(beat, move);
    if (wrong < 1 && beat->advantage > worse && keep_time(beat, wrong)) return true;
    ak_beat_forget(beat);
    return false;
}

bool ak_beat_rest(ak_beat *beat, double time) {
    double doubt = 0.2 + 2.0 / beat->count; /* of a step: a young clock is less sure */
    double passed = (time - beat->time) / beat->period - beat->overstay - doubt;
    if (!(passed >= 1)) return false;
    uint32_t steps = (uint32_t)ak_min(passed, COUNTABLE_STEPS);
    beat->step += steps;
    beat->time += steps * beat->period;
    return true;
}

static void serialize_move(ak_move *move, ak_serializer *io) {
    ak_serialize_double(io, &move->seen);
    ak_serialize_double(io, &move->frame);
    ak_serialize_double(io, &move->square);
    ak_serialize_u32(io, &move->first, UINT32_MAX);
    ak_serialize_u32(io, &move->last, UINT32_MAX);
    ak_serialize_bool(io, &move->swerves);
    ak_serializer_require(io, ak_sane(move->seen) && move->square >= 0);
}

void ak_beat_serialize(ak_beat *beat, ak_serializer *io) {
    serialize_move(&beat->latest, io);
    ak_serialize_u32(io, &beat->suspect, AK_MOVES);
    ak_serialize_double(io, &beat->period);
    ak_serialize_double(io, &beat->time);
    ak_serialize_double(io, &beat->overstay);
    ak_serialize_double(io, &beat->advantage);
    ak_serialize_double(io, &beat->swerving);
    ak_serialize_vec(io, &beat->stride);
    ak_serialize_u32(io, &beat->step, UINT32_MAX);
    ak_serialize_u32(io, &beat->newest, AK_MOVES - 1);
    ak_serialize_u32(io, &beat->count, AK_MOVES);
    ak_serializer_require(io, beat->period == 0 ||
                                  (beat->period >= SHORTEST_BEAT && beat->count >= 2 &&
                                   ak_sane(beat->time) && beat->period <= AK_LONGEST_BEAT &&
                                   beat->overstay >= 0));
    for (uint32_t age = 0; age < beat->count; age++) {
        ak_move *move = move_to_edit(beat, age);
        serialize_move(move, io);
        ak_serializer_require(io, move->frame > 0);
    }
}
