/* Turns past moments that are like the present into weighted candidates for where the target will
 * be, and learns which features make moments alike for this target. */
#include "predict/learn/model.h"

/* The metric's weights are the constants, times the factors that have been learned. */
static ak_metric learner_metric(const ak_learner *learner) {
    const double settings[AK_COLUMNS] = {
        AK_WEIGHT_SPEED,     AK_WEIGHT_AHEAD0,         AK_WEIGHT_AHEAD1,
        AK_WEIGHT_AHEAD2,    AK_WEIGHT_AHEAD3,         AK_WEIGHT_KICK,
        AK_WEIGHT_TURNING,   AK_WEIGHT_TURNED,         AK_WEIGHT_SINCE_IMPACT,
        AK_WEIGHT_CLEARANCE, AK_WEIGHT_SPEED,          AK_WEIGHT_LEFT0,
        AK_WEIGHT_LEFT1,     AK_WEIGHT_LEFT2,          AK_WEIGHT_LEFT3,
        AK_WEIGHT_TURN,      AK_WEIGHT_LEFT0,          AK_WEIGHT_LEFT1,
        AK_WEIGHT_LEFT2,     AK_WEIGHT_LEFT3,          AK_WEIGHT_PLACE,
        AK_WEIGHT_PLACE,     AK_WEIGHT_PLACE_VELOCITY, AK_WEIGHT_PLACE_VELOCITY};
    double usual_speed = ak_learner_usual_speed(learner),
           per_usual_speed_squared = 1 / (usual_speed * usual_speed);
    ak_metric metric = {.mirror = (float)(AK_MIRROR_COST * learner->factors[AK_FACTOR_MIRROR])};
    for (int c = 0; c < AK_COLUMNS; c++) {
        bool has_length = c < AK_FEATURE_TURNING || c > AK_FEATURE_CLEARANCE;
        double factor = c < AK_FEATURES ? learner->factors[c] : 1;
        metric.weights[c] =
            (float)(settings[c] * factor * (has_length ? per_usual_speed_squared : 1));
    }
    for (int c = AK_FEATURE_CLIMB; !learner->flies && c < AK_FEATURE_TURN; c++)
        metric.weights[c] = 0;
    if (learner->walks) {
        metric.weights[AK_FEATURE_CLIMB] =
            (float)(AK_WEIGHT_CLIMB * learner->factors[AK_FEATURE_CLIMB] * per_usual_speed_squared);
        metric.weights[AK_FEATURE_UP] =
            (float)(AK_WEIGHT_AIRBORNE * learner->factors[AK_FEATURE_UP]);
    }
    return metric;
}

/* What all the candidates for one question are made from. */
typedef struct replay_setup {
    const ak_learner *learner;
    const ak_description *now;
    double seconds;
    ak_metric metric;
    ak_forecast forecast;
    ak_expected expected; /* What is expected to follow `now`. */
} replay_setup;

static uint32_t slot_of_match(const ak_matches *matches, uint32_t i) {
    return (uint32_t)matches->blocks[i] * AK_BLOCK + i;
}

/* ---- Candidates from moments of like movement ---- */

static bool mirror_fits_better(const replay_setup *setup, uint32_t slot) {
    float agreement = 0;
    for (int c = AK_FEATURE_TURN; c < AK_FEATURES; c++) {
        agreement += setup->metric.weights[c] * setup->now->columns[c] *
                     ak_past_column(&setup->learner->past, slot, c);
    }
    return 4 * agreement + setup->metric.mirror < 0;
}

/* Sets a candidate's state: the forecast for the present, plus the error that the forecast made at
 * the candidate's past moment. Returns whether a plain lead would have been right at that moment.
 */
static bool replay_movement(const replay_setup *setup, ak_candidate *candidate) {
    const ak_past *past = &setup->learner->past;
    const ak_moment *then = &past->entries[candidate->slot].moment;
    ak_state after = ak_past_state_after(past, candidate->slot, setup->seconds);
    ak_expected expected = ak_forecast_apply(&setup->forecast, then, setup->seconds);
    aim_vec3 heading = ak_moment_heading(then);
    aim_vec3 moved = ak_into_heading(heading, ak_sub(after.position, then->position));
    aim_vec3 velocity = ak_into_heading(heading, after.velocity);
    aim_vec3 error = ak_sub(moved, expected.forecast), lead_error = ak_sub(moved, expected.lead);
    double hand = 1 - 2 * candidate->mirrored;
    error.y *= hand;
    velocity.y *= hand;
    heading = ak_moment_heading(&setup->now->moment);
    candidate->state.position = ak_out_of_heading(heading, ak_add(setup->expected.forecast, error));
    candidate->state.velocity = ak_out_of_heading(heading, velocity);
    double near = ak_is_in_air(setup->learner, setup->now) ? AK_LEAD_HELD_IN_AIR : AK_LEAD_HELD;
    return ak_dot(lead_error, lead_error) < near * near;
}

/* A factor on the weight of a candidate that ends at this offset. A place that the target has
 * visited is surely open, whereas a new place may be inside a wall. */
static double favour_of_ground(const replay_setup *setup, aim_vec3 offset) {
    const ak_learner *learner = setup->learner;
    aim_vec3 position = ak_add(setup->now->moment.position, offset);
    return 1 + AK_MAP_FAVOUR * ak_map_familiarity(&learner->map, learner->bounds.bearing, position);
}

/* Starts a candidate for each match that is near enough. A match's weight depends on how much
 * farther it is than the nearest match, so that even a rare situation gets candidates. */
static void pick_alike(const replay_setup *setup, const ak_matches *matches,
                       ak_candidates *candidates) {
    double nearest = INFINITY;
    for (int i = 0; i < AK_BLOCK; i++) nearest = ak_min(matches->distances[i], nearest);
    double sharpness = AK_SHARPNESS * setup->learner->factors[AK_FACTOR_SHARPNESS] /
                       (ak_max(nearest, 0) + AK_NEAR_ENOUGH);
    uint32_t count = 0;
    for (uint32_t i = 0; i < AK_BLOCK; i++) {
        double excess = matches->distances[i] - nearest, root = 1 / (1 + sharpness * excess);
        ak_candidate *candidate = &candidates->items[count];
        candidate->weight = root * root * root;
        candidate->slot = slot_of_match(matches, i);
        candidate->falloff = 3 * sharpness * root;
        candidate->excess = excess;
        count += candidate->weight > AK_FAINT;
    }
    candidates->alike = candidates->count = count;
}

static void replay_alike(const replay_setup *setup, ak_candidates *candidates) {
    uint32_t count = candidates->alike;
    double total = 0, held = 0;
    for (uint32_t i = 0; i < count; i++) {
        ak_candidate *candidate = &candidates->items[i];
        candidate->mirrored = mirror_fits_better(setup, candidate->slot);
        bool lead_held = replay_movement(setup, candidate);
        candidate->weight *= favour_of_ground(setup, candidate->state.position);
        held += candidate->weight * lead_held;
        total += candidate->weight;
    }
    double per_total = 1 / total;
    for (uint32_t i = 0; i < count; i++) candidates->items[i].weight *= per_total;
    candidates->lead_held = held * per_total;
}

/* ---- Candidates from moments at the same place ---- */

/* The state that followed a past moment at this place, adjusted for how the present differs from
 * that moment. The level's walls steer a target back toward its old path, so only part of each
 * difference is kept. */
static ak_state replay_place(const replay_setup *setup, uint32_t slot) {
    /* Being up to this many seconds ahead or behind on the old path is put down to when the ticks
     * happened to fall. */
    static const double most_ahead = 0.15;
    const ak_past *past = &setup->learner->past;
    const ak_moment *then = &past->entries[slot].moment, *now = &setup->now->moment;
    ak_state after = ak_past_state_after(past, slot, setup->seconds);
    aim_vec3 heading = ak_moment_heading(then), offset = ak_sub(now->position, then->position);
    double speed = ak_max(then->terms[AK_TERM_VELOCITY][0], AK_LEAST_USUAL_SPEED);
    double ahead = ak_clamp(ak_dot(offset, heading) / speed, -most_ahead, most_ahead);
    aim_vec3 old_line = ak_along(ak_sub(after.position, now->position), after.velocity,
                                 (1 - AK_PLACE_OFFSET) * ahead);
    aim_vec3 forecast_then = ak_forecast_apply(&setup->forecast, then, setup->seconds).forecast;
    aim_vec3 drift = ak_sub(ak_out_of_heading(ak_moment_heading(now), setup->expected.forecast),
                            ak_out_of_heading(heading, forecast_then));
    after.position =
        ak_along(ak_along(old_line, offset, AK_PLACE_OFFSET), drift, AK_PLACE_FORECAST);
    return after;
}

/* Adds a candidate for the best match in each of AK_NEARBY_MOMENTS groups. These weights depend on
 * the distance itself, and not on the nearest match's. So at a new place, these candidates count
 * for nothing. */
static void add_nearby(const replay_setup *setup, const ak_matches *matches,
                       ak_candidates *candidates) {
    double total = 0;
    for (uint32_t group = 0; group < AK_NEARBY_MOMENTS; group++) {
        uint32_t best = group;
        for (uint32_t i = group; i < AK_BLOCK; i += AK_NEARBY_MOMENTS) {
            best = matches->distances[i] < matches->distances[best] ? i : best;
        }
        double root = 1 / (1.0 + matches->distances[best]), weight = root * root;
        if (!(weight > AK_FAINT * AK_FAINT)) continue;
        ak_state state = replay_place(setup, slot_of_match(matches, best));
        candidates->items[candidates->count++] =
            (ak_candidate){state, weight, .slot = slot_of_match(matches, best)};
        total += weight;
    }
    double trust =
        AK_PLACE_TRUST * setup->learner->factors[AK_FACTOR_PLACE] / (1 + AK_PLACE_CROWD * total);
    for (uint32_t i = candidates->alike; i < candidates->count; i++)
        candidates->items[i].weight *= trust;
}

bool ak_learner_candidates(const ak_learner *learner, const ak_description *description,
                           double seconds, uint32_t ticks_needed, ak_candidates *candidates) {
    /* With fewer matches than this, which is a second's worth, too little is known of the target.
     */
    static const int fewest = 16;
    replay_setup setup = {.learner = learner,
                          .now = description,
                          .seconds = seconds,
                          .metric = learner_metric(learner),
                          .forecast = ak_forecast_for(learner->regressions, seconds)};
    ak_matches alike, nearby;
    ak_past_search(&learner->past, &setup.metric, description->columns, ticks_needed, &alike,
                   &nearby);
    int found = 0;
    for (int i = 0; i < AK_BLOCK; i++) found += alike.distances[i] < INFINITY;
    if (found < fewest) return false;
    setup.expected = ak_forecast_apply(&setup.forecast, &description->moment, seconds);
    pick_alike(&setup, &alike, candidates);
    replay_alike(&setup, candidates);
    add_nearby(&setup, &nearby, candidates);
    return candidates->alike > 0;
}

/* ---- Learning what makes moments alike ----
 *
 * This is gradient ascent on how well the weighted candidates agree with what happened
 * (neighbourhood components analysis; Goldberger et al., 2004). */

/* 1 for a candidate that came true, falling toward 0 over about a radius of error. */
static double agreement_with(const ak_candidate *candidate, aim_vec3 moved) {
    aim_vec3 miss = ak_sub(candidate->state.position, moved);
    double root = AK_AGREEMENT / (AK_AGREEMENT + ak_dot(miss, miss));
    return root * root;
}

/* Multiplies a factor by about exp(step), but by no more than 3 and no less than 1/3. */
static void shift_factor(double *factor, double step) {
    double half = ak_clamp(step / 2, -0.5, 0.5);
    *factor = ak_clamp(*factor * (1 + half) / (1 - half), 1.0 / AK_FACTOR_RANGE, AK_FACTOR_RANGE);
}

/* A feature gains weight if the candidates whose moments differed in that feature agreed worse than
 * the `mean`. The cost of a mirror image and the sharpness are shifted in the same way. */
static void shift_likeness(ak_learner *learner, const ak_description *description,
                           const ak_candidates *candidates, aim_vec3 moved, double mean) {
    double features[AK_FEATURES] = {0}, mirror = 0, sharpness = 0;
    for (uint32_t i = 0; i < candidates->alike; i++) {
        const ak_candidate *candidate = &candidates->items[i];
        double blame =
            candidate->weight * candidate->falloff * (mean - agreement_with(candidate, moved));
        double hand = 1 - 2 * candidate->mirrored;
        for (int c = 0; c < AK_FEATURES; c++) {
            double value = ak_past_column(&learner->past, candidate->slot, c);
            double gap = (c < AK_FEATURE_TURN ? value : hand * value) - description->columns[c];
            features[c] += blame * gap * gap;
        }
        mirror += blame * candidate->mirrored;
        sharpness += blame * candidate->excess;
    }
    ak_metric metric = learner_metric(learner);
    double scale = 1 / (mean + AK_LUCK);
    for (int c = 0; c < AK_FEATURES; c++) {
        shift_factor(&learner->factors[c],
                     AK_FEATURE_RATE * scale * metric.weights[c] * features[c]);
    }
    shift_factor(&learner->factors[AK_FACTOR_MIRROR],
                 AK_FEATURE_RATE * scale * metric.mirror * mirror);
    shift_factor(&learner->factors[AK_FACTOR_SHARPNESS], AK_SHARPNESS_RATE * scale * sharpness);
}

/* The trust in place grows if the candidates from the same place agreed better than the `mean` of
 * the others. */
static void shift_place(ak_learner *learner, const ak_candidates *candidates, aim_vec3 moved,
                        double mean) {
    double weight = 0, agreed = 0;
    for (uint32_t i = candidates->alike; i < candidates->count; i++) {
        weight += candidates->items[i].weight;
        agreed += candidates->items[i].weight * agreement_with(&candidates->items[i], moved);
    }
    double mixed = (mean + agreed) / (1 + weight);
    double slope = (agreed - weight * mixed) / ((1 + weight) * (mixed + AK_PLACE_LUCK));
    shift_factor(&learner->factors[AK_FACTOR_PLACE], AK_PLACE_RATE * slope);
}

void ak_learner_train_likeness(ak_learner *learner) {
    /* Training predicts this far ahead: the flight time of a shot that a player can only just react
     * to. */
    static const double seconds = 0.625;
    const ak_past *past = &learner->past;
    uint32_t age = ak_ticks_needed(seconds);
    age += !ak_entry_on_time(&past->entries[ak_past_slot(past, age)]);
    uint32_t slot = ak_past_slot(past, age);
    if (age >= past->run || !ak_entry_on_time(&past->entries[slot])) return;
    ak_description description = ak_past_description(past, slot);
    ak_candidates candidates;
    /* Asking for twice the age leaves out the moments whose outcome was not yet known at the moment
     * being predicted. */
    if (!ak_learner_candidates(learner, &description, seconds, 2 * age, &candidates)) return;
    aim_vec3 moved =
        ak_sub(ak_past_state_after(past, slot, seconds).position, description.moment.position);
    double mean = 0;
    for (uint32_t i = 0; i < candidates.alike; i++) {
        mean += candidates.items[i].weight * agreement_with(&candidates.items[i], moved);
    }
    shift_likeness(learner, &description, &candidates, moved, mean);
    shift_place(learner, &candidates, moved, mean);
}
