/* Finds and follows the clock of a game that moves on a fixed step.
 *
 * A frame shows the game's last step, so each move is a whole number of steps. All of those steps
 * came after the frame before, and none came after this frame. The lengths of the moves tell how
 * many steps each has. The steady clock that best keeps the steps within their frames gives their
 * times. If the speed is as steady by frames as by steps, no clock is used. */
#include "predict/track/fixed_step.h"

enum { MOST_STEPS_A_FRAME = 8 };

#define COUNTABLE_STEPS 1e6  /* The most steps that are counted at once, to fit in a uint32_t. */
#define SHORTEST_PERIOD 1e-3 /* seconds: a game that steps at 1,000 Hz */

/* ---- Moves ---- */

static ak_move *move_to_edit(ak_step_clock *clock, uint32_t age) {
    return &clock->moves[(clock->newest - age) % AK_MOVES];
}

static double steps_of(const ak_move *move) {
    return move->last - move->first + 1;
}

bool ak_is_few_cells(double length_squared, double grid) {
    double most = 2 * MOST_STEPS_A_FRAME * grid;
    return length_squared < most * most;
}

ak_move ak_clock_measure_move(ak_step_clock *clock, aim_vec3 stride, double seen, double frame,
                              double grid) {
    static const double straight = 0.9; /* The squared cosine of 18 degrees. More is a swerve. */
    double length_squared = ak_dot(stride, stride), along = ak_dot(stride, clock->stride);
    double before = ak_dot(clock->stride, clock->stride);
    bool swerves = along * fabs(along) < straight * length_squared * before;
    /* Half a cell sideways shows that the cells of a short move are not steps. */
    if (ak_is_few_cells(length_squared, grid))
        swerves = swerves || length_squared * before - along * along > before * grid * grid / 4;
    clock->stride = stride;
    clock->swerve_share =
        ak_unless_faded(clock->swerve_share + (swerves - clock->swerve_share) * (1.0 / AK_MOVES));
    return (ak_move){seen, frame, length_squared, .swerves = swerves};
}

static void add_move(ak_step_clock *clock, ak_move move) {
    clock->newest = (clock->newest + 1) % AK_MOVES;
    clock->count += clock->count < AK_MOVES;
    clock->moves[clock->newest] = move;
}

/* Whether frames that showed no move came between two moves. */
static bool follows_pause(const ak_move *before, const ak_move *move) {
    static const double rounding = 1e-3; /* The error allowed in times, as a share of a frame. */
    return move->seen - before->seen > move->frame * (1 + rounding);
}

/* The change of speed from one move to the next, as a share from 0 to 1. The speed is timed in two
 * ways: by the lengths of the frames, and by the counts of steps. */
typedef struct speed_changes {
    double by_frames, by_steps;
} speed_changes;

static double share_changed(double a, double b) {
    return a == b ? 0 : fabs(a - b) / ak_max(a, b);
}

/* A pause counts as a complete change of speed. So does a swerve, under both ways of timing, so
 * that a swerve is evidence for neither. */
static speed_changes changes_between(const ak_move *before, const ak_move *move) {
    double was = sqrt(before->length_squared), is = sqrt(move->length_squared);
    speed_changes changes = {share_changed(was * move->frame, is * before->frame),
                             share_changed(was * steps_of(move), is * steps_of(before))};
    if (follows_pause(before, move)) changes.by_frames = 1;
    if (move->first != before->last + 1 || move->swerves) changes.by_steps = 1;
    if (move->swerves) changes.by_frames = 1;
    return changes;
}

/* ---- Fitting the clock to moves whose steps are numbered ---- */

/* How well one period fits the moves. */
typedef struct period_trial {
    double period;
    /* The latest time that the newest step can have, measured from the newest move's frame. If that
     * step were any later, some move would have been seen before it was made. */
    double latest;
    /* With the newest step at `latest`, the seconds by which some step came before a frame that did
     * not show it. This is 0 or less if every step fits within its frame. */
    double lateness;
    double slope; /* The derivative of `lateness` by `period`. */
} period_trial;

static period_trial try_period(const ak_step_clock *clock, uint32_t count, double period) {
    const ak_move *newest = ak_clock_move(clock, 0);
    double latest = INFINITY, earliest = -INFINITY, latest_back = 0, earliest_back = 0;
    for (uint32_t age = 0; age < count; age++) {
        const ak_move *move = ak_clock_move(clock, age);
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
    return (period_trial){period, latest, earliest - latest, earliest_back - latest_back};
}

/* Finds the period with the least lateness. As a function of the period, the lateness is convex and
 * made of straight pieces. So its least value is found exactly, by trying the point where the
 * tangents on either side cross. */
static period_trial best_period(const ak_step_clock *clock, uint32_t count) {
    enum { TANGENT_CROSSINGS = 12 };
    static const double settled = 1e-12; /* seconds */
    const ak_move *newest = ak_clock_move(clock, 0), *oldest = ak_clock_move(clock, count - 1);
    double mean = (newest->seen - oldest->seen) / (newest->last - oldest->last);
    period_trial low = try_period(clock, count, mean / 2),
                 high = try_period(clock, count, mean * 2);
    period_trial best = try_period(clock, count, mean);
    for (int i = 0; i < TANGENT_CROSSINGS && best.slope != 0 && low.slope < 0 && high.slope > 0;
         i++) {
        *(best.slope < 0 ? &low : &high) = best;
        double rise = high.lateness - low.lateness - high.slope * (high.period - low.period);
        double further = rise / (low.slope - high.slope);
        best = try_period(clock, count, low.period + further);
        if (best.lateness <= low.lateness + low.slope * further + settled) break;
    }
    return best;
}

/* Fits the clock to the newest `count` moves. Returns false, and leaves the clock alone, if the
 * best period is out of range or its lateness is over `most` of a step. */
static bool set_clock(ak_step_clock *clock, uint32_t count, double most) {
    period_trial best = best_period(clock, count);
    if (!(best.period >= SHORTEST_PERIOD && best.period <= AK_LONGEST_PERIOD) ||
        best.lateness > most * best.period) {
        return false;
    }
    clock->period = best.period;
    clock->time = ak_clock_move(clock, 0)->seen + best.latest;
    clock->step = ak_clock_move(clock, 0)->last;
    clock->lateness = ak_max(best.lateness / best.period, 0);
    return true;
}

/* ---- Searching for a period ---- */

/* Supposes that the newest move took `steps` steps, and numbers the steps of the moves before it.
 * Goes back for as long as each move is a whole number of the next move's strides, where a stride
 * is the distance covered in one step. Returns how many moves were numbered. */
static uint32_t number_steps(ak_step_clock *clock, uint32_t steps) {
    static const double whole = 0.2; /* A count of strides may be this far from a whole number. */
    double stride = sqrt(ak_clock_move(clock, 0)->length_squared) / steps;
    uint32_t age = 0, last = 0;
    for (; age < clock->count; age++) {
        ak_move *move = move_to_edit(clock, age);
        double length = sqrt(move->length_squared), strides = length / stride;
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

/* Whether the numbered steps make the speed far steadier than the frames do, with enough evidence.
 * Two pauses are enough evidence, and so is one pause that the next move makes up for. An uneven
 * move with no pause may be only noise, so six of those are needed. */
static bool steps_explain(const ak_step_clock *clock, uint32_t count) {
    static const double steadier = 8; /* The speed must vary this many times less by steps. */
    static const uint32_t per_pause = 3, enough = 6;
    speed_changes sum = {0};
    uint32_t evidence = 0;
    for (uint32_t age = 0; age + 1 < count; age++) {
        const ak_move *move = ak_clock_move(clock, age), *before = ak_clock_move(clock, age + 1);
        speed_changes changes = changes_between(before, move);
        sum.by_frames += changes.by_frames;
        sum.by_steps += changes.by_steps;
        if (follows_pause(before, move)) {
            evidence += steps_of(move) > steps_of(before) ? enough : per_pause;
        } else {
            evidence += ak_is_uneven(before, move);
        }
    }
    return evidence >= enough && sum.by_frames > steadier * sum.by_steps;
}

static bool find_period(ak_step_clock *clock, bool on_grid) {
    static const double lateness = 0.25; /* The most that a new period may have, in steps. */
    static const double often = 0.1;     /* A greater share of swerves is frequent. */
    /* Rounded positions look like fixed steps while the target runs along the grid, but not once it
     * turns. Frequent swerves show that rounding is the cause. */
    if (on_grid && clock->swerve_share > often) return false;
    for (uint32_t steps = 1; steps <= MOST_STEPS_A_FRAME; steps++) {
        /* A real stop among the older moves spoils the fit, so fewer moves are tried as well. */
        for (uint32_t count = number_steps(clock, steps); steps_explain(clock, count); count /= 2) {
            if (!set_clock(clock, count, lateness)) continue;
            clock->count = count;
            clock->advantage = 1;
            return true;
        }
    }
    return false;
}

bool ak_clock_search(ak_step_clock *clock, ak_move move, bool on_grid) {
    bool uneven = clock->count > 0 && ak_is_uneven(ak_clock_move(clock, 0), &move);
    add_move(clock, move);
    return uneven && find_period(clock, on_grid);
}

/* ---- Following a period that has been found ---- */

/* Whether the target has kept a steady speed, and its new move is a whole number of strides. The
 * move's length is then a good guide to its count of steps. */
static bool has_steady_stride(const ak_step_clock *clock, double strides) {
    static const double steady = 0.03; /* The error allowed, as a share of a stride. */
    const ak_move *before = ak_clock_move(clock, 0), *earlier = ak_clock_move(clock, 1);
    if (!(strides > 0.5 && strides < 2 * MOST_STEPS_A_FRAME)) return false;
    return fabs(strides - (uint32_t)(strides + 0.5)) < steady &&
           changes_between(earlier, before).by_steps < steady;
}

/* Sets a move's first and last step. Some steps of standing still may come before the first.
 *
 * Three counts of steps are tried: the count that the clock expects, one fewer and one more. Each
 * has a cost for disagreeing with the clock and a cost for disagreeing with the move's length, and
 * the cheapest wins. Returns by how many steps the winner disagrees with the clock. */
static double count_steps(const ak_step_clock *clock, ak_move *move) {
    static const double rounding = 1e-6; /* steps */
    /* A stride of disagreement with the length costs 1. A step of disagreement with the clock costs
     * `sure`, or only `unsure` if the stride has been steady. In that case each step of standing
     * still also costs `sudden_rest`. */
    static const double sure = 3, unsure = 0.7, sudden_rest = 0.4;
    const ak_move *before = ak_clock_move(clock, 0);
    double now = (move->seen - clock->time) / clock->period, frame = move->frame / clock->period;
    bool comparable = before->length_squared > 0 && move->length_squared > 0,
         rested = follows_pause(before, move);
    double strides =
        comparable ? sqrt(move->length_squared / before->length_squared) * steps_of(before) : 0;
    bool in_stride = clock->step == before->last && has_steady_stride(clock, strides);
    uint32_t due = (uint32_t)ak_clamp(now, 1, COUNTABLE_STEPS);
    uint32_t in_frame = (uint32_t)ak_clamp(frame - rounding, 0, COUNTABLE_STEPS) + 1;
    if (in_stride && strides > in_frame + 0.5) in_frame++;
    double least = INFINITY, wrong = INFINITY;
    for (uint32_t steps = due > 1 ? due - 1 : 1; steps <= due + 1; steps++) {
        uint32_t moving = rested && in_frame < steps ? in_frame : steps;
        /* The count is too low if another step was due by this frame, or if the move's first step
         * was due by the frame before. */
        double late = now - clock->lateness - ak_min(steps + 1, frame + (steps - moving + 1));
        double error = ak_max(ak_max(steps - now, late), 0);
        double cost = in_stride ? unsure * error + sudden_rest * (steps - moving) : sure * error;
        if (comparable) cost += fabs(strides - moving);
        if (!(cost < least)) continue;
        least = cost;
        wrong = error;
        move->last = clock->step + steps;
        move->first = move->last - moving + 1;
    }
    return wrong;
}

/* Brings the clock up to the newest move, which disagreed with it by `wrong` steps. Fitting the
 * clock costs more than all the rest of observing, so a clock that has many moves and agrees with
 * the newest is fitted only at every eighth move. Returns false if no period fits. */
static bool advance_clock(ak_step_clock *clock, double wrong) {
    static const double lateness = 0.6;  /* The most that a known period may have, in steps. */
    static const double rounding = 1e-6; /* steps */
    /* Refit at every move until there are `young` moves, and then once in `seldom`. */
    static const uint32_t young = 24, seldom = 8;
    const ak_move *move = ak_clock_move(clock, 0);
    if (wrong > rounding || clock->count < young || clock->newest % seldom == 0)
        return set_clock(clock, clock->count, lateness);
    clock->time = ak_min(clock->time + (move->last - clock->step) * clock->period, move->seen);
    clock->step = move->last;
    return true;
}

bool ak_clock_follow(ak_step_clock *clock, ak_move move) {
    /* The advantage fades at each move, and the period is given up when it is down to `worse`. */
    static const double fade = 0.95, worse = -0.1;
    /* A target seldom stands still for exactly one step. It is more likely that the clock is
     * running fast, so each such rest takes this much off the advantage. */
    static const double per_blink = 5;
    double wrong = count_steps(clock, &move);
    const ak_move *before = ak_clock_move(clock, 0);
    if (move.length_squared > 0 && before->length_squared > 0) {
        speed_changes changes = changes_between(before, &move);
        clock->advantage =
            ak_unless_faded(fade * clock->advantage) + changes.by_frames - changes.by_steps;
        if (move.first == before->last + 2) clock->advantage -= per_blink;
    }
    add_move(clock, move);
    if (wrong < 1 && clock->advantage > worse && advance_clock(clock, wrong)) return true;
    ak_clock_forget(clock);
    return false;
}

bool ak_clock_left_cells(const ak_step_clock *clock, double grid) {
    static const double diagonal = 1.5 /* cells */, changed = 0.1;
    const ak_move *move = ak_clock_move(clock, 0), *before = ak_clock_move(clock, 1);
    double was = sqrt(before->length_squared) / steps_of(before);
    double is = sqrt(move->length_squared) / steps_of(move);
    return was > 0 && is > 0 && was < diagonal * grid && share_changed(was, is) > changed;
}

bool ak_clock_rest(ak_step_clock *clock, double time) {
    /* The margin, in steps, before a step counts as missed. It is wider after few moves. */
    double doubt = 0.2 + 2.0 / clock->count;
    double passed = (time - clock->time) / clock->period - clock->lateness - doubt;
    if (!(passed >= 1)) return false;
    uint32_t steps = (uint32_t)ak_min(passed, COUNTABLE_STEPS);
    clock->step += steps;
    clock->time += steps * clock->period;
    return true;
}

/* ---- Saving ---- */

static void serialize_move(ak_move *move, ak_serializer *io) {
    ak_serialize_double(io, &move->seen);
    ak_serialize_double(io, &move->frame);
    ak_serialize_double(io, &move->length_squared);
    ak_serialize_u32(io, &move->first, UINT32_MAX);
    ak_serialize_u32(io, &move->last, UINT32_MAX);
    ak_serialize_bool(io, &move->swerves);
    ak_serializer_require(io, ak_sane(move->seen) && move->length_squared >= 0);
}

void ak_clock_serialize(ak_step_clock *clock, ak_serializer *io) {
    serialize_move(&clock->latest, io);
    ak_serialize_u32(io, &clock->moves_to_watch, AK_MOVES);
    ak_serialize_double(io, &clock->period);
    ak_serialize_double(io, &clock->time);
    ak_serialize_double(io, &clock->lateness);
    ak_serialize_double(io, &clock->advantage);
    ak_serialize_double(io, &clock->swerve_share);
    ak_serialize_vec(io, &clock->stride);
    ak_serialize_u32(io, &clock->step, UINT32_MAX);
    ak_serialize_u32(io, &clock->newest, AK_MOVES - 1);
    ak_serialize_u32(io, &clock->count, AK_MOVES);
    ak_serializer_require(io, clock->period == 0 ||
                                  (clock->period >= SHORTEST_PERIOD && clock->count >= 2 &&
                                   ak_sane(clock->time) && clock->period <= AK_LONGEST_PERIOD &&
                                   clock->lateness >= 0));
    for (uint32_t age = 0; age < clock->count; age++) {
        ak_move *move = move_to_edit(clock, age);
        serialize_move(move, io);
        ak_serializer_require(io, move->frame > 0);
    }
}
