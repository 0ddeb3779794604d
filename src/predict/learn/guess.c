/* A learner's answers: the point to fire through, which the candidates vote for, and the places
 * where the target may be. */
#include "predict/learn/learner.h"
#include "predict/learn/model.h"
#include "predict/solve/solver.h"
#include "predict/solve/trajectory.h"

/* How a shot that is aimed at the forecast would arrive. This is all that the vote needs to know
 * about the weapon. Points are in the learner's units, measured from the target's present position.
 */
typedef struct shot_arrival {
    aim_vec3 breech;   /* Where the shot is fired from. */
    aim_vec3 centre;   /* The forecast. */
    aim_vec3 incoming; /* The shot's direction when it gets to the centre. */
    /* The seconds from the time that the candidates are for to the shot's arrival at the centre. */
    double delay;
    double slowness; /* The further seconds that the shot takes for each further unit of range. */
    double slack;    /* The most seconds for which a candidate is taken to run straight on. */
} shot_arrival;

/* ---- The vote, which finds the aim that hits the greatest weight of candidates ---- */

/* Sums are kept in this many parts, so that they vectorise without changing any bit. */
enum { VOTE_LANES = 4 };

/* How many of the candidates are tried as the start of the search for the densest spot. */
enum { VOTE_TRIALS = 16 };
enum { VOTE_SLOTS = (AK_CANDIDATES + VOTE_LANES - 1) / VOTE_LANES * VOTE_LANES };

/* Where the shot would meet each candidate. x and y are as the incoming shot sees that point,
 * across its own path. The range and the direction are of the same point, from the breech. */
typedef struct ballots {
    uint32_t count;
    float x[VOTE_SLOTS], y[VOTE_SLOTS], weights[VOTE_SLOTS];
    double ranges[VOTE_SLOTS];
    aim_vec3 directions[VOTE_SLOTS];
} ballots;

typedef struct vote_spot {
    float x, y;
} vote_spot;

/* Where the shot would meet a candidate, measured from the breech. A candidate that is beyond the
 * `range` of the centre is reached later, and has moved on by then. */
static aim_vec3 meeting_of(const shot_arrival *arrival, double range, ak_state state) {
    /* The shot is taken to gain at least this share of its speed on a candidate that flees, or the
     * chase might never end. */
    static const double least_closing = 0.3;
    aim_vec3 offset = ak_sub(state.position, arrival->breech);
    double distance = ak_length(offset);
    double closing = ak_max(distance - arrival->slowness * ak_dot(offset, state.velocity),
                            least_closing * distance + AK_LEARNER_LEAST);
    double later = arrival->slowness * (distance - range) * distance / closing + arrival->delay;
    return ak_along(offset, state.velocity, ak_clamp(later, -arrival->slack, arrival->slack));
}

static void fill_ballots(ballots *votes, const shot_arrival *arrival,
                         const ak_candidates *candidates) {
    aim_vec3 centre = ak_sub(arrival->centre, arrival->breech);
    aim_vec3 sight = ak_unit_or(centre, arrival->incoming);
    aim_vec3 side = ak_any_across(arrival->incoming), lift = ak_cross(arrival->incoming, side);
    double range = ak_length(centre);
    votes->count = candidates->count;
    for (uint32_t i = 0; i < votes->count; i++) {
        aim_vec3 meeting = meeting_of(arrival, range, candidates->items[i].state);
        votes->ranges[i] = ak_length(meeting) + AK_LEARNER_LEAST;
        votes->directions[i] = ak_scale(meeting, 1 / votes->ranges[i]);
        /* A candidate in another direction is missed by any shot. A candidate at another range is
         * missed only by a shot that comes in across the line of sight, such as a lob. */
        aim_vec3 shift =
            ak_along(ak_scale(votes->directions[i], range), sight, votes->ranges[i] - 2 * range);
        votes->x[i] = (float)ak_clamp(ak_dot(shift, side), -AK_LEARNER_MOST, AK_LEARNER_MOST);
        votes->y[i] = (float)ak_clamp(ak_dot(shift, lift), -AK_LEARNER_MOST, AK_LEARNER_MOST);
        votes->weights[i] = (float)candidates->items[i].weight;
    }
    for (uint32_t i = votes->count; i < VOTE_SLOTS; i++)
        votes->x[i] = votes->y[i] = votes->weights[i] = 0;
}

/* Epanechnikov's kernel: 1 at the spot itself, falling to 0 at the width. */
static inline float nearness_of(float dx, float dy, float per_width_squared) {
    float nearness = 1 - (dx * dx + dy * dy) * per_width_squared;
    return (nearness + fabsf(nearness)) * 0.5F;
}

/* One step of mean shift: the mean of the ballots, weighted by their nearness to a spot. Such steps
 * climb toward the peak of the density that densest_ballot scores. */
static vote_spot mean_near(const ballots *votes, vote_spot spot, float per_width_squared) {
    float x[VOTE_LANES] = {0}, y[VOTE_LANES] = {0}, total[VOTE_LANES] = {0};
    for (size_t i = 0; i < VOTE_SLOTS; i += VOTE_LANES) {
        for (size_t lane = 0; lane < VOTE_LANES; lane++) {
            float dx = votes->x[i + lane] - spot.x, dy = votes->y[i + lane] - spot.y;
            float weight = votes->weights[i + lane] * nearness_of(dx, dy, per_width_squared);
            x[lane] += weight * dx;
            y[lane] += weight * dy;
            total[lane] += weight;
        }
    }
    float sum = total[0] + total[1] + total[2] + total[3];
    if (!(sum > 0)) return spot;
    return (vote_spot){spot.x + (x[0] + x[1] + x[2] + x[3]) / sum,
                       spot.y + (y[0] + y[1] + y[2] + y[3]) / sum};
}

static double total_of_ballots(const ballots *votes) {
    double total = 0;
    for (uint32_t i = 0; i < votes->count; i++) total += votes->weights[i];
    return total;
}

/* The sum of the ballots' weighted distances from their mean. */
static double scatter_of_ballots(const ballots *votes) {
    vote_spot mean = mean_near(votes, (vote_spot){0, 0}, 0);
    double sum = 0;
    for (uint32_t i = 0; i < votes->count; i++) {
        double dx = votes->x[i] - mean.x, dy = votes->y[i] - mean.y;
        sum += votes->weights[i] * sqrt(dx * dx + dy * dy);
    }
    return sum;
}

/* The spot with the most weight near it, among VOTE_TRIALS of the ballots. Those are picked at even
 * steps through the total weight, so that no heavy cluster is passed over. */
static vote_spot densest_ballot(const ballots *votes, double total, float per_width_squared) {
    float x[VOTE_TRIALS], y[VOTE_TRIALS], scores[VOTE_TRIALS] = {0};
    double passed = votes->weights[0];
    uint32_t at = 0;
    for (int t = 0; t < VOTE_TRIALS; t++) {
        double wanted = (t + 0.5) * total / VOTE_TRIALS;
        while (passed < wanted && at + 1 < votes->count) passed += votes->weights[++at];
        x[t] = votes->x[at];
        y[t] = votes->y[at];
    }
    for (uint32_t i = 0; i < votes->count; i++) {
        for (int t = 0; t < VOTE_TRIALS; t++) {
            float nearness = nearness_of(votes->x[i] - x[t], votes->y[i] - y[t], per_width_squared);
            scores[t] += votes->weights[i] * nearness * nearness;
        }
    }
    int best = 0;
    for (int t = 1; t < VOTE_TRIALS; t++) best = scores[t] > scores[best] ? t : best;
    return (vote_spot){x[best], y[best]};
}

/* A last step of mean shift, which averages directions and ranges so as to give a point in space.
 * The point is measured from the breech. */
static aim_vec3 offset_near(const ballots *votes, vote_spot spot, float per_width_squared) {
    aim_vec3 direction = ak_vec(0, 0, 0);
    double range = 0, total = 0;
    for (uint32_t i = 0; i < votes->count; i++) {
        double weight = votes->weights[i] *
                        nearness_of(votes->x[i] - spot.x, votes->y[i] - spot.y, per_width_squared);
        direction = ak_along(direction, votes->directions[i], weight);
        range += weight * votes->ranges[i];
        total += weight;
    }
    return ak_scale(ak_unit_or(direction, votes->directions[0]),
                    total > 0 ? range / total : votes->ranges[0]);
}

/* Returns the point to fire through. `radius` is that of a hit. `blur` is the share of the
 * candidates' scatter by which each vote is widened. */
static aim_vec3 vote(const shot_arrival *arrival, const ak_candidates *candidates, double radius,
                     double blur) {
    /* Enough steps of mean shift to get from a trial to the peak near it. */
    static const int shifts = 3;
    ballots votes;
    fill_ballots(&votes, arrival, candidates);
    double total = total_of_ballots(&votes);
    /* A few scattered candidates stand for a smooth spread of outcomes, so more scatter makes each
     * vote wider. */
    double width = AK_VOTE_WIDTH * radius + blur * scatter_of_ballots(&votes) / total;
    width = ak_clamp(width, AK_LEARNER_LEAST, AK_LEARNER_MOST);
    float per_width_squared = (float)(1 / (width * width));
    vote_spot spot = densest_ballot(&votes, total, per_width_squared);
    for (int i = 0; i < shifts; i++) spot = mean_near(&votes, spot, per_width_squared);
    return ak_add(arrival->breech, offset_near(&votes, spot, per_width_squared));
}

/* ---- The guess ---- */

/* Whether the learner has a velocity for the tracker's newest sample. */
static bool can_answer(const ak_learner *learner, const aim_tracker *tracker) {
    return learner->newest.samples == 2 && learner->unit > 0 &&
           learner->newest.time == ak_tracker_newest(tracker)->time;
}

/* Where the forecast puts the target after so many seconds, measured from the target's present
 * position. */
static aim_vec3 forecast_offset(const ak_learner *learner, const ak_moment *now, double seconds) {
    ak_forecast forecast = ak_forecast_for(learner->regressions, seconds);
    return ak_out_of_heading(ak_moment_heading(now),
                             ak_forecast_apply(&forecast, now, seconds).forecast);
}

/* A walker's rise above its newest sample, and its upward speed, so many seconds after that sample.
 * They come from the lead's course. For any other target they are zero. */
static ak_state rise_of_course(const ak_learner *learner, const aim_tracker *tracker,
                               const ak_guess_request *request, double seconds) {
    if (!request->course || !request->course->walks) return (ak_state){{0, 0, 0}, {0, 0, 0}};
    const ak_sample *seen = ak_tracker_newest(tracker);
    ak_leg leg =
        ak_course_leg_at(request->course, ak_max(seconds - (request->now - seen->time), 0));
    leg.height += ak_rise(seen->position, request->course->motion.position, tracker->def.up);
    return (ak_state){{0, 0, leg.height / learner->unit}, {0, 0, leg.rate / learner->unit}};
}

/* The seconds from the newest sample until the shot meets the forecast. The first estimate is the
 * lead's time. Each round then intercepts a target that runs straight to where the forecast is at
 * the last estimate. */
static double seconds_to_meeting(const ak_learner *learner, const aim_tracker *tracker,
                                 const ak_guess_request *request, const ak_moment *now) {
    /* The vote allows for the error that is left, as the arrival's `delay`. */
    static const int rounds = 2;
    const ak_sample *seen = ak_tracker_newest(tracker);
    const aim_weapon *weapon = request->gun->weapon;
    double unseen = ak_max(request->now - seen->time, 0);
    double seconds = unseen + weapon->windup + request->lead->time;
    for (int i = 0; i < rounds && seconds > AK_SAME_TIME; i++) {
        seconds = ak_min(seconds, AK_LONGEST_REPLAY / AK_TICK_RATE);
        aim_vec3 offset = ak_add(forecast_offset(learner, now, seconds),
                                 rise_of_course(learner, tracker, request, seconds).position);
        aim_motion chord = ak_motion_still(seen->position, tracker->def.up);
        chord.velocity = ak_scale(ak_learner_to_host(learner, chord.axis, offset), 1 / seconds);
        chord.position = ak_along(chord.position, chord.velocity, unseen);
        ak_aim aim;
        if (!ak_motion_sane(&chord)) break;
        if (ak_intercept_within(request->gun, &chord, 0, weapon->lifetime, &aim) != AK_ROOT) break;
        seconds = unseen + weapon->windup + aim.time;
    }
    return seconds;
}

static bool reaches_point(const ak_gun *gun, aim_vec3 point, ak_aim *aim) {
    aim_motion still = ak_motion_still(point, gun->up);
    return ak_sane_vec(point) &&
           ak_intercept_within(gun, &still, 0, gun->weapon->lifetime, aim) == AK_ROOT;
}

/* Fills in an arrival whose `centre` is set, by solving for that point and for a point a little
 * nearer. Returns false if the weapon cannot reach the centre. */
static bool find_arrival(const ak_learner *learner, const aim_tracker *tracker,
                         const ak_guess_request *request, double seconds, shot_arrival *arrival) {
    /* The second point is nearer by this share of the range, which is small enough to give a slope.
     */
    static const double probe = 1.0 / 64;
    const ak_gun *gun = request->gun;
    const ak_sample *seen = ak_tracker_newest(tracker);
    aim_vec3 up = tracker->def.up;
    aim_vec3 centre = ak_add(seen->position, ak_learner_to_host(learner, up, arrival->centre));
    ak_aim aim, nearer;
    if (!reaches_point(gun, centre, &aim)) return false;
    if (!reaches_point(gun, ak_lerp(centre, gun->path.breech, probe), &nearer)) nearer = aim;
    ak_trajectory trajectory = ak_trajectory_aimed(gun, &aim);
    aim_vec3 incoming = ak_unit_or(ak_trajectory_at(&trajectory, aim.time).velocity, aim.direction);
    arrival->incoming = ak_upright(up, incoming);
    arrival->breech =
        ak_scale(ak_upright(up, ak_sub(gun->path.breech, seen->position)), 1 / learner->unit);
    double range = ak_distance(arrival->centre, arrival->breech);
    arrival->slowness = (aim.time - nearer.time) / (probe * range);
    arrival->delay =
        ak_max(request->now - seen->time, 0) + gun->weapon->windup + aim.time - seconds;
    arrival->slack = seconds / 2;
    return range > AK_LEARNER_LEAST && range < AK_LEARNER_MOST;
}

/* How far a walker rose in the seconds after the moment in this slot. */
static double rise_after(const ak_past *past, uint32_t slot, double seconds) {
    double ticks = ak_min(seconds * AK_TICK_RATE, AK_LONGEST_REPLAY);
    uint32_t whole = (uint32_t)ticks;
    double from = past->entries[(slot + whole) % AK_MOMENTS].height;
    double to = past->entries[(slot + whole + 1) % AK_MOMENTS].height;
    return from + (to - from) * (ticks - whole) - past->entries[slot].height;
}

/* Gives a walker's candidates, which are level, their heights. Each starts from the course's rise.
 * A moment at the same place and on the same floor knows the ground there and where the walker
 * tends to jump, so its candidate mostly takes the rise that followed that moment. Other candidates
 * take half of their own rise, but none while the walker is in the air, when the course knows
 * better. */
static void lift_candidates(const ak_learner *learner, const ak_description *now, ak_state rise,
                            double seconds, ak_candidates *candidates) {
    const ak_past *past = &learner->past;
    for (uint32_t i = 0; i < candidates->count; i++) {
        ak_candidate *candidate = &candidates->items[i];
        double height = rise.position.z, own = rise_after(past, candidate->slot, seconds);
        double apart = past->entries[candidate->slot].height - learner->height;
        if (i < candidates->alike) {
            if (!ak_is_in_air(learner, now)) height += AK_ALIKE_RISE * (own - height);
        } else if (fabs(apart) < AK_PLACE_STOREY) {
            height += AK_PLACE_RISE * (own + apart / 2 - height);
        }
        candidate->state.position.z += height;
        candidate->state.velocity.z += rise.velocity.z;
    }
}

/* Votes are blurred less as the past fills, and less for a target that repeats itself exactly,
 * which has a high sharpness. */
static double blur_for(const ak_learner *learner) {
    static const double minute = 60 * AK_TICK_RATE;
    double evidence = learner->past.count / minute;
    return AK_VOTE_BLUR / sqrt(sqrt(evidence * learner->factors[AK_FACTOR_SHARPNESS]));
}

/* The weights of the candidates of like movement sum to 1. */
static bool keeps_lead(const ak_candidates *candidates, bool is_in_air) {
    if (!is_in_air) return candidates->lead_held > AK_LEAD_SURE;
    const ak_candidate *first = candidates->items, *end = first + candidates->alike;
    aim_vec3 mean = ak_vec(0, 0, 0);
    double scatter = 0;
    for (const ak_candidate *c = first; c < end; c++)
        mean = ak_along(mean, c->state.position, c->weight);
    for (const ak_candidate *c = first; c < end; c++)
        scatter += c->weight * ak_distance(c->state.position, mean);
    return candidates->lead_held > AK_LEAD_SURE_IN_AIR || scatter > AK_SCATTER_IN_AIR;
}

bool ak_learner_guess(ak_learner *learner, aim_tracker *tracker, const ak_guess_request *request,
                      aim_vec3 *point) {
    if (!can_answer(learner, tracker)) return false;
    ak_description now = ak_learner_describe_now(learner, tracker);
    double seconds = seconds_to_meeting(learner, tracker, request, &now.moment);
    ak_candidates candidates;
    if (!(seconds > AK_SAME_TIME) ||
        !ak_learner_candidates(learner, &now, seconds, ak_ticks_needed(seconds), &candidates) ||
        keeps_lead(&candidates, ak_is_in_air(learner, &now))) {
        return false;
    }
    shot_arrival arrival = {.centre = forecast_offset(learner, &now.moment, seconds)};
    ak_state rise = rise_of_course(learner, tracker, request, seconds);
    arrival.centre = ak_add(arrival.centre, rise.position);
    if (request->course && request->course->walks)
        lift_candidates(learner, &now, rise, seconds, &candidates);
    /* The vote is taken in the shared frame, placed as it will be at the meeting. */
    double from_now = seconds - ak_max(request->now - ak_tracker_newest(tracker)->time, 0);
    ak_gun gun = ak_gun_in_frame(request->gun, request->frame, from_now);
    ak_guess_request in_frame = *request;
    in_frame.gun = &gun;
    if (!find_arrival(learner, tracker, &in_frame, seconds, &arrival)) return false;
    /* The forecast is fitted to far more moments than there are candidates, so its own vote
     * steadies theirs. */
    candidates.items[candidates.count++] =
        (ak_candidate){.state = {arrival.centre, ak_scale(arrival.centre, 1 / seconds)},
                       .weight = AK_VOTE_FORECAST / learner->factors[AK_FACTOR_SHARPNESS]};
    aim_vec3 drift = ak_scale(ak_upright(tracker->def.up, request->frame), 1 / learner->unit);
    for (uint32_t i = 0; i < candidates.count && !ak_is_zero(drift); i++)
        candidates.items[i].state.velocity = ak_sub(candidates.items[i].state.velocity, drift);
    /* A burst on the floor hurts all round it, as would a wide shot that came straight down. */
    double radius = request->radius + AK_VOTE_BLAST * request->ground_blast;
    if (request->ground_blast > 0) arrival.incoming = ak_vec(0, 0, -1);
    aim_vec3 offset = vote(&arrival, &candidates, radius / learner->unit, blur_for(learner));
    aim_vec3 chosen = ak_add(ak_tracker_newest(tracker)->position,
                             ak_learner_to_host(learner, tracker->def.up, offset));
    if (!ak_sane_vec(chosen)) return false;
    *point = ak_along(chosen, request->frame, -from_now);
    return true;
}

/* ---- The places where the target may be ---- */

/* Removes the heaviest candidate and returns it. */
static ak_candidate take_heaviest(ak_candidates *candidates) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < candidates->count; i++) {
        if (candidates->items[i].weight > candidates->items[best].weight) best = i;
    }
    ak_candidate heaviest = candidates->items[best];
    candidates->items[best] = candidates->items[--candidates->count];
    return heaviest;
}

int ak_learner_likely_places(ak_learner *learner, aim_tracker *tracker, double seconds,
                             ak_likely_place *places, int capacity) {
    if (!can_answer(learner, tracker) || !(seconds >= 0)) return 0;
    ak_description now = ak_learner_describe_now(learner, tracker);
    ak_candidates candidates;
    seconds = ak_min(seconds, AK_LONGEST_REPLAY / AK_TICK_RATE);
    if (!ak_learner_candidates(learner, &now, seconds, ak_ticks_needed(seconds), &candidates))
        return 0;
    int stored = 0;
    double heaviest = 0;
    while (stored < capacity && candidates.count > 0) {
        ak_candidate candidate = take_heaviest(&candidates);
        aim_vec3 offset = ak_learner_to_host(learner, tracker->def.up, candidate.state.position);
        aim_vec3 position = ak_add(ak_tracker_newest(tracker)->position, offset);
        if (!ak_sane_vec(position)) continue;
        heaviest = ak_max(heaviest, candidate.weight);
        places[stored++] = (ak_likely_place){position, candidate.weight / heaviest};
    }
    return stored;
}
