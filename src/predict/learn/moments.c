/* Moments: describing a target's recent movement, keeping the last few minutes of such
 * descriptions, and finding those that are most like a given one. */
#include "predict/learn/model.h"

#include "math/avx2.h"

/* ---- The summary of recent movement ---- */

/* Approximates 1 - exp(-x), closely enough that an average comes out the same at any frame rate. */
static double share_forgotten(double x) {
    return 1 - 1 / (1 + x * (1 + x * (1.0 / 2 + x * (1.0 / 6))));
}

static aim_vec3 zero_if_faded(aim_vec3 v) {
    return ak_size(v) < AK_LEARNER_LEAST ? ak_vec(0, 0, 0) : v;
}

/* Counts the time and the angle for which the target has turned one way, because scripted movers
 * often turn for a set time or a set angle. `before` is the shortest average as it was a step ago.
 */
static void follow_turn(ak_movement *movement, aim_vec3 before, double seconds,
                        double usual_speed) {
    /* The least turn that counts, in usual speeds squared. It is about 15 degrees a second. */
    static const double definite = 0.02;
    /* A target that keeps under this share of its speed bounced, and did not turn. */
    static const double steady = 0.8;
    aim_vec3 brief = movement->averages[0], recent = movement->averages[1];
    double along = ak_dot(before, brief), across = ak_cross(before, brief).z;
    movement->turning += seconds;
    if (along > fabs(across)) movement->turned += across / along;
    double turn = ak_cross(recent, brief).z;
    if (fabs(turn) <= definite * usual_speed * usual_speed || turn * movement->side > 0) return;
    if (ak_dot(brief, recent) <= steady * ak_dot(recent, recent)) return;
    if (ak_dot(recent, movement->averages[2]) <= 0) return;
    movement->side = turn > 0 ? 1 : -1;
    movement->turning = movement->turned = 0;
}

ak_movement ak_movement_after(const ak_movement *movement, double time, aim_vec3 position,
                              double usual_speed) {
    /* The seconds that each average remembers: from about a frame to about a manoeuvre, each three
     * times the last. */
    static const double memories[AK_AVERAGES] = {0.04, 0.12, 0.35, 1};
    /* An impact leaves this share of the squared speed: about half the speed. */
    static const double impact = 0.3;
    double seconds = time - movement->time;
    bool first = movement->samples < 2;
    ak_movement next = *movement;
    next.samples = 2;
    next.time = time;
    next.position = position;
    next.step = ak_scale(ak_sub(position, movement->position), 1 / seconds);
    next.change = first ? ak_vec(0, 0, 0) : ak_sub(next.step, movement->step);
    next.heading =
        ak_unit_or(zero_if_faded(ak_vec(next.step.x, next.step.y, 0)), movement->heading);
    for (int i = 0; i < AK_AVERAGES; i++) {
        double share = first ? 1 : share_forgotten(seconds / memories[i]);
        next.averages[i] = zero_if_faded(ak_lerp(movement->averages[i], next.step, share));
    }
    follow_turn(&next, movement->averages[0], seconds, usual_speed);
    aim_vec3 brief = next.averages[0], recent = next.averages[1];
    next.since_impact = ak_dot(brief, brief) < impact * ak_dot(recent, recent)
                            ? 0
                            : movement->since_impact + seconds;
    return next;
}

/* ---- Describing a moment, in terms that do not depend on which way the target faces ---- */

static ak_moment moment_of_movement(const ak_movement *movement, const aim_motion *motion,
                                    double usual_speed) {
    /* Steering changes the velocity by less than this share of the usual speed in one step. */
    static const double collision = 0.1;
    static const double kick_size = 3; /* Scales the kick to the size of the other terms. */
    aim_vec3 flat = zero_if_faded(ak_vec(motion->velocity.x, motion->velocity.y, 0));
    aim_vec3 heading = ak_unit_or(flat, movement->heading), terms[AK_TERM_MAP];
    terms[AK_TERM_VELOCITY] = motion->velocity;
    /* The averages are nearly equal, which would make the regression unstable. Their differences
     * are not. */
    for (int i = 0; i < AK_AVERAGES; i++) {
        aim_vec3 shorter = i == 0 ? motion->velocity : movement->averages[i - 1];
        terms[AK_TERM_AVERAGE + i] = ak_sub(movement->averages[i], shorter);
    }
    /* A gentle change of velocity is steering, which will go on. A large change is a collision,
     * which will not. So these two terms level off as the change grows. */
    aim_vec3 kick = ak_sub(movement->step, movement->averages[0]);
    double gentle = collision * usual_speed / (collision * usual_speed + ak_length(kick));
    terms[AK_TERM_KICK] = ak_scale(kick, kick_size * gentle);
    terms[AK_TERM_CHANGE] = ak_scale(movement->change, gentle);

    ak_moment moment = {.position = movement->position,
                        .heading = {ak_learner_float(heading.x), ak_learner_float(heading.y)}};
    ak_to_floats(moment.spin, ak_into_heading(heading, ak_scale(motion->axis, motion->turn_rate)));
    for (int i = 0; i < AK_TERM_MAP; i++) {
        ak_to_floats(moment.terms[i], ak_into_heading(heading, terms[i]));
    }
    return moment;
}

static ak_description describe_movement(const ak_movement *movement, const aim_motion *motion,
                                        const ak_extent *bounds, double usual_speed) {
    static const double long_ago = 2;  /* seconds: all older turns and impacts count the same */
    static const double lookahead = 1; /* The seconds ahead for which the clearance is checked. */
    /* A sideways acceleration of more usual speeds a second than this is a corner, and is capped.
     */
    static const double sharpest = 4;
    ak_description description = {.moment = moment_of_movement(movement, motion, usual_speed)};
    aim_vec3 velocity = ak_from_floats(description.moment.terms[AK_TERM_VELOCITY]);
    double columns[AK_COLUMNS] = {
        /* The square root makes a difference between low speeds count for more than one between
           high speeds. */
        [AK_FEATURE_SPEED] = sqrt(fabs(velocity.x) * usual_speed),
        [AK_FEATURE_KICK] = description.moment.terms[AK_TERM_KICK][0],
        [AK_FEATURE_CLIMB] = velocity.z,
        [AK_FEATURE_TURNING] = ak_min(movement->turning, long_ago),
        [AK_FEATURE_TURNED] = ak_min(fabs(movement->turned), 2 * AK_PI),
        [AK_FEATURE_SINCE_IMPACT] = ak_min(movement->since_impact, long_ago),
        [AK_FEATURE_CLEARANCE] = ak_extent_clearance(bounds, motion, lookahead),
        [AK_FEATURE_TURN] = ak_clamp(description.moment.spin[2] * velocity.x,
                                     -sharpest * usual_speed, sharpest * usual_speed),
        [AK_PLACE_X] = movement->position.x,
        [AK_PLACE_Y] = movement->position.y,
        [AK_PLACE_VX] = motion->velocity.x,
        [AK_PLACE_VY] = motion->velocity.y};
    for (int i = 0; i < AK_AVERAGES; i++) {
        aim_vec3 average =
            ak_into_heading(ak_moment_heading(&description.moment), movement->averages[i]);
        /* The short averages are nearly the velocity itself, so only their difference from it says
         * anything new. */
        if (i < AK_AVERAGES / 2) average = ak_sub(average, velocity);
        columns[AK_FEATURE_AHEAD + i] = average.x;
        columns[AK_FEATURE_UP + i] = average.z;
        columns[AK_FEATURE_LEFT + i] = average.y;
    }
    for (int i = 0; i < AK_COLUMNS; i++) description.columns[i] = ak_learner_float(columns[i]);
    return description;
}

ak_description ak_learner_describe_now(const ak_learner *learner, aim_tracker *tracker) {
    const aim_motion *seen = ak_tracker_latest(tracker);
    aim_motion motion = {.position = learner->newest.position,
                         .velocity = ak_learner_from_host(learner, tracker, seen->velocity),
                         .turn_rate = seen->turn_rate,
                         .axis = ak_vec(0, 0, 1)};
    if (tracker->def.flies) motion.axis = ak_upright(tracker->def.up, seen->axis);
    ak_description description = describe_movement(&learner->newest, &motion, &learner->bounds,
                                                   ak_learner_usual_speed(learner));
    ak_to_floats(description.moment.terms[AK_TERM_MAP],
                 ak_map_pull(&learner->map, learner->bounds.bearing, &description.moment));
    if (learner->walks) {
        ak_vertical vertical = ak_tracker_vertical(tracker);
        description.columns[AK_FEATURE_CLIMB] = ak_learner_float(vertical.rate / learner->unit);
        description.columns[AK_FEATURE_UP] = vertical.airborne;
    }
    return description;
}

/* ---- Keeping the past ---- */

void ak_past_add(ak_past *past, const ak_description *description, aim_vec3 path, double late) {
    uint32_t slot = past->next;
    past->next = (slot + 1) % AK_MOMENTS;
    past->count += past->count < AK_MOMENTS;
    past->run += past->run <= AK_LONGEST_REPLAY;
    past->entries[slot].path = path;
    past->entries[slot].late = ak_learner_float(late);
    ak_past_set_description(past, slot, description);
    /* One more tick of path now follows each moment of the present run. */
    for (uint32_t age = 0; age < past->run; age++) {
        bool usable = ak_entry_on_time(&past->entries[slot]);
        past->blocks[slot / AK_BLOCK].known[slot % AK_BLOCK] = usable ? (float)age : 0;
        slot = (slot == 0 ? AK_MOMENTS : slot) - 1;
    }
}

ak_description ak_past_description(const ak_past *past, uint32_t slot) {
    ak_description description = {.moment = past->entries[slot].moment};
    for (int i = 0; i < AK_COLUMNS; i++) description.columns[i] = ak_past_column(past, slot, i);
    return description;
}

void ak_past_set_description(ak_past *past, uint32_t slot, const ak_description *description) {
    past->entries[slot].moment = description->moment;
    for (int i = 0; i < AK_COLUMNS; i++) {
        past->blocks[slot / AK_BLOCK].columns[i][slot % AK_BLOCK] = description->columns[i];
    }
}

uint32_t ak_ticks_needed(double seconds) {
    /* One more tick allows for a late observation, and another gives a point to interpolate toward.
     */
    return (uint32_t)ak_clamp(seconds * AK_TICK_RATE, 0, AK_LONGEST_REPLAY) + 2;
}

/* ---- Searching the past ----
 *
 * The loops over a block have a fixed length, no branches and no sums across the block. Compilers
 * can then vectorise them without changing any bit of the result. Each loop takes as many columns
 * as fit in registers. */

typedef struct block_query {
    float columns[AK_COLUMNS], weights[AK_COLUMNS];
    /* A mirror image turns a feature x to -x. With w its weight and q its value in the query, that
     * adds w (x + q)^2 - w (x - q)^2 = 4 w q x to the distance. These are the values of 4 w q. */
    float flips[AK_FEATURES];
    float mirror, ticks_needed;
} block_query;

static inline float column_cost(const ak_block *block, const block_query *query, int c, int i) {
    float gap = block->columns[c][i] - query->columns[c];
    return query->weights[c] * gap * gap;
}

static inline float flip_cost(const ak_block *block, const block_query *query, int c, int i) {
    return query->flips[c] * block->columns[c][i];
}

_Static_assert(AK_FEATURE_CLIMB == 10 && AK_FEATURE_TURN == 15 && AK_FEATURES == 20,
               "features are taken five at a time");

static void measure_features(const ak_block *restrict block, const block_query *restrict q,
                             float *restrict distances) {
    for (int i = 0; i < AK_BLOCK; i++) {
        distances[i] = block->known[i] < q->ticks_needed ? INFINITY : 0;
    }
    for (int c = 0; c < AK_FEATURES; c += 5) {
        if (q->weights[c] == 0)
            continue; /* The five upward features, of a target that stays level. */
        for (int i = 0; i < AK_BLOCK; i++) {
            distances[i] += column_cost(block, q, c, i) + column_cost(block, q, c + 1, i) +
                            column_cost(block, q, c + 2, i) + column_cost(block, q, c + 3, i) +
                            column_cost(block, q, c + 4, i);
        }
    }
}

static void measure_place(const ak_block *restrict block, const block_query *restrict q,
                          const float *restrict features, float *restrict distances) {
    for (int i = 0; i < AK_BLOCK; i++) {
        distances[i] = (float)AK_PLACE_FEATURES * features[i] +
                       column_cost(block, q, AK_PLACE_X, i) + column_cost(block, q, AK_PLACE_Y, i) +
                       column_cost(block, q, AK_PLACE_VX, i) +
                       column_cost(block, q, AK_PLACE_VY, i);
    }
}

/* Lowers each distance to that of the moment's mirror image, if the mirror image is nearer. */
static void allow_mirror(const ak_block *restrict block, const block_query *restrict q,
                         float *restrict distances) {
    const int c = AK_FEATURE_TURN;
    for (int i = 0; i < AK_BLOCK; i++) {
        float flip = q->mirror + flip_cost(block, q, c, i) + flip_cost(block, q, c + 1, i) +
                     flip_cost(block, q, c + 2, i) + flip_cost(block, q, c + 3, i) +
                     flip_cost(block, q, c + 4, i);
        distances[i] += (flip - fabsf(flip)) * 0.5F; /* min(flip, 0), with no branch */
    }
}

static void keep_nearer(ak_matches *restrict matches, const float *restrict distances,
                        int32_t block) {
    for (int i = 0; i < AK_BLOCK; i++) {
        float best = matches->distances[i], nearest = distances[i] < best ? distances[i] : best;
        int32_t nearer = -(int32_t)(nearest != best);
        matches->blocks[i] = (block & nearer) | (matches->blocks[i] & ~nearer);
        matches->distances[i] = nearest;
    }
}

/* Keeping the nearest moment at each position within a block needs no sorting. It loses few of the
 * truly nearest moments, because those come in runs of consecutive ticks, which are at different
 * positions. */
static void search_blocks(const ak_past *past, const ak_metric *metric, const float *columns,
                          uint32_t ticks_needed, ak_matches *alike, ak_matches *nearby) {
    block_query query = {.mirror = metric->mirror, .ticks_needed = (float)ticks_needed};
    for (int c = 0; c < AK_COLUMNS; c++) {
        query.columns[c] = columns[c];
        query.weights[c] = metric->weights[c];
        if (c < AK_FEATURES) query.flips[c] = 4 * metric->weights[c] * columns[c];
    }
    for (int i = 0; i < AK_BLOCK; i++) {
        alike->distances[i] = nearby->distances[i] = INFINITY;
        alike->blocks[i] = nearby->blocks[i] = 0;
    }
    /* The newest block goes first, so that a tie goes to what the target did most recently. */
    uint32_t used = (past->count + AK_BLOCK - 1) / AK_BLOCK;
    for (uint32_t age = 0; age < used; age++) {
        uint32_t number = ak_past_slot(past, age * AK_BLOCK) / AK_BLOCK;
        const ak_block *block = &past->blocks[number];
        float features[AK_BLOCK], place[AK_BLOCK];
        measure_features(block, &query, features);
        measure_place(block, &query, features, place);
        allow_mirror(block, &query, features);
        keep_nearer(alike, features, (int32_t)number);
        keep_nearer(nearby, place, (int32_t)number);
    }
}

/* Without AVX2, a guess takes about 40 % more instructions. */
AK_WITH_AVX2 static void search_blocks_avx2(const ak_past *past, const ak_metric *metric,
                                            const float *columns, uint32_t ticks_needed,
                                            ak_matches *alike, ak_matches *nearby) {
    search_blocks(past, metric, columns, ticks_needed, alike, nearby);
}

void ak_past_search(const ak_past *past, const ak_metric *metric, const float *columns,
                    uint32_t ticks_needed, ak_matches *alike, ak_matches *nearby) {
    (AK_HAS_AVX2 ? search_blocks_avx2 : search_blocks)(past, metric, columns, ticks_needed, alike,
                                                       nearby);
}
