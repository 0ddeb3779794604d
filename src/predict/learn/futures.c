/* Replays what followed like moments, as if it began now, and weighs each by the likeness. */
#include "predict/learn/futures.h"

ak_metric ak_learner_metric(const ak_learner *learner) {
    const double settings[AK_COLUMNS] = {
        AK_WEIGHT_SPEED, AK_WEIGHT_AHEAD0,  AK_WEIGHT_AHEAD1, AK_WEIGHT_AHEAD2, AK_WEIGHT_AHEAD3,
        AK_WEIGHT_KICK,  AK_WEIGHT_TURNING, AK_WEIGHT_TURNED, AK_WEIGHT_CALM,   AK_WEIGHT_CLEARANCE,
        AK_WEIGHT_SPEED, AK_WEIGHT_LEFT0,   AK_WEIGHT_LEFT1,  AK_WEIGHT_LEFT2,  AK_WEIGHT_LEFT3,
        AK_WEIGHT_TURN,  AK_WEIGHT_LEFT0,   AK_WEIGHT_LEFT1,  AK_WEIGHT_LEFT2,  AK_WEIGHT_LEFT3,
        AK_WEIGHT_PLACE, AK_WEIGHT_PLACE,   AK_WEIGHT_COURSE, AK_WEIGHT_COURSE};
    double pace = ak_learner_pace(learner), per_pace_squared = 1 / (pace * pace);
    ak_metric metric = {.mirror = (float)(AK_MIRROR_COST * learner->factors[AK_FACTOR_MIRROR])};
    for (int c = 0; c < AK_COLUMNS; c++) {
        bool has_length = c < AK_TRAIT_TURNING || c > AK_TRAIT_CLEARANCE;
        double factor = c < AK_TRAITS ? learner->factors[c] : 1;
        metric.weights[c] = (float)(settings[c] * factor * (has_length ? per_pace_squared : 1));
    }
    for (int c = AK_TRAIT_CLIMB; !learner->flies && c < AK_TRAIT_TURN; c++) metric.weights[c] = 0;
    if (learner->walks) {
        metric.weights[AK_TRAIT_CLIMB] =
            (float)(AK_WEIGHT_CLIMB * learner->factors[AK_TRAIT_CLIMB] * per_pace_squared);
        metric.weights[AK_TRAIT_UP] = (float)(AK_WEIGHT_AIRBORNE * learner->factors[AK_TRAIT_UP]);
    }
    return metric;
}

/* What every replay of one question shares. */
typedef struct replay_setup {
    const ak_learner *learner;
    const ak_description *now;
    double seconds;
    ak_metric metric;
    ak_forecast forecast;
    ak_expected expected;
} replay_setup;

static uint32_t slot_of_match(const ak_matches *matches, uint32_t i) {
    return (uint32_t)matches->blocks[i] * AK_BLOCK + i;
}

static bool mirror_fits_better(const replay_setup *setup, uint32_t slot) {
    float agreement = 0;
    for (int c = AK_TRAIT_TURN; c < AK_TRAITS; c++) {
        agreement += setup->metric.weights[c] * setup->now->columns[c] *
                     ak_archive_column(&setup->learner->archive, slot, c);
    }
    return 4 * agreement + setup->metric.mirror < 0;
}

/* Adds what the forecast got wrong then to what it says now. The future comes in with the state
 * that followed its moment, for which `expected` was forecast. Returns whether the lead held. */
static bool replay_movement(const replay_setup *setup, const ak_expected *expected,
                            ak_future *future) {
    const ak_moment *then = &setup->learner->archive.entries[future->slot].moment;
    ak_state after = future->state;
    aim_vec3 heading = ak_moment_heading(then);
    aim_vec3 moved = ak_into_heading(heading, ak_sub(after.position, then->position));
    aim_vec3 velocity = ak_into_heading(heading, after.velocity);
    aim_vec3 error = ak_sub(moved, expected->forecast), lead_error = ak_sub(moved, expected->lead);
    double hand = 1 - 2 * future->mirrored;
    error.y *= hand;
    velocity.y *= hand;
    heading = ak_moment_heading(&setup->now->moment);
    future->state.position = ak_out_of_heading(heading, ak_add(setup->expected.forecast, error));
    future->state.velocity = ak_out_of_heading(heading, velocity);
    return ak_dot(lead_error, lead_error) < AK_LEAD_HELD * AK_LEAD_HELD;
}

/* Trodden ground is surely open, whereas new ground may be inside a wall. */
static double favour_of_ground(const replay_setup *setup, aim_vec3 offset) {
    const ak_learner *learner = setup->learner;
    aim_vec3 position = ak_add(setup->now->moment.position, offset);
    return 1 + AK_MAP_FAVOUR * ak_map_trodden(&learner->map, learner->bounds.bearing, position);
}

/* Likeness is judged against the nearest match, so a rare situation still finds its few kin. */
static void pick_alike(const replay_setup *setup, const ak_matches *matches, ak_futures *futures) {
    double nearest = INFINITY;
    for (int i = 0; i < AK_BLOCK; i++) nearest = ak_min(matches->distances[i], nearest);
    double sharpness = AK_SHARPNESS * setup->learner->factors[AK_FACTOR_SHARPNESS] /
                       (ak_max(nearest, 0) + AK_NEAR_ENOUGH);
    uint32_t count = 0;
    for (uint32_t i = 0; i < AK_BLOCK; i++) {
        double excess = matches->distances[i] - nearest, root = 1 / (1 + sharpness * excess);
        ak_future *future = &futures->items[count];
        future->weight = root * root * root;
        future->slot = slot_of_match(matches, i);
        future->falloff = 3 * sharpness * root;
        future->excess = excess;
        count += future->weight > AK_FAINT;
    }
    futures->alike = futures->count = count;
}

/* In short loops, since the processor overlaps their turns, which it cannot for one long. */
static void replay_alike(const replay_setup *setup, ak_futures *futures) {
    const ak_archive *archive = &setup->learner->archive;
    uint32_t count = futures->alike;
    ak_expected expected[AK_BLOCK];
    bool lead_held[AK_BLOCK];
    double total = 0, held = 0;
    for (uint32_t i = 0; i < count; i++) {
        ak_future *future = &futures->items[i];
        future->state = ak_archive_after(archive, future->slot, setup->seconds);
        future->mirrored = mirror_fits_better(setup, future->slot);
    }
    for (uint32_t i = 0; i < count; i++) {
        const ak_moment *then = &archive->entries[futures->items[i].slot].moment;
        expected[i] = ak_forecast_apply(&setup->forecast, then, setup->seconds);
    }
    for (uint32_t i = 0; i < count; i++)
        lead_held[i] = replay_movement(setup, &expected[i], &futures->items[i]);
    for (uint32_t i = 0; i < count; i++) {
        ak_future *future = &futures->items[i];
        future->weight *= favour_of_ground(setup, future->state.position);
        held += future->weight * lead_held[i];
        total += future->weight;
    }
    double per_total = 1 / total;
    for (uint32_t i = 0; i < count; i++) futures->items[i].weight *= per_total;
    futures->lead_held = held * per_total;
}

/* The map steers a target back onto its old line, so only part of today's difference lasts. */
static ak_state replay_place(const replay_setup *setup, uint32_t slot) {
    static const double most_ahead = 0.15; /* seconds: beyond a tick or two, it is not a timing */
    const ak_archive *archive = &setup->learner->archive;
    const ak_moment *then = &archive->entries[slot].moment, *now = &setup->now->moment;
    ak_state after = ak_archive_after(archive, slot, setup->seconds);
    aim_vec3 heading = ak_moment_heading(then), offset = ak_sub(now->position, then->position);
    double speed = ak_max(then->terms[AK_TERM_VELOCITY][0], AK_SLOWEST_PACE);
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

/* Nearness is judged outright, so these count for nothing on new ground. */
static void add_nearby(const replay_setup *setup, const ak_matches *matches, ak_futures *futures) {
    double total = 0;
    for (uint32_t group = 0; group < AK_NEARBY; group++) {
        uint32_t best = group;
        for (uint32_t i = group; i < AK_BLOCK; i += AK_NEARBY) {
            best = matches->distances[i] < matches->distances[best] ? i : best;
        }
        double root = 1 / (1.0 + matches->distances[best]), weight = root * root;
        if (!(weight > AK_FAINT * AK_FAINT)) continue;
        ak_state state = replay_place(setup, slot_of_match(matches, best));
        futures->items[futures->count++] =
            (ak_future){state, weight, .slot = slot_of_match(matches, best)};
        total += weight;
    }
    double trust =
        AK_PLACE_TRUST * setup->learner->factors[AK_FACTOR_PLACE] / (1 + AK_PLACE_CROWD * total);
    for (uint32_t i = futures->alike; i < futures->count; i++) futures->items[i].weight *= trust;
}

bool ak_learner_futures(const ak_learner *learner, const ak_description *description,
                        double seconds, uint32_t ticks_needed, ak_futures *futures) {
    static const int fewest = 16; /* A second's worth: less says little about a habit. */
    replay_setup setup = {.learner = learner,
                          .now = description,
                          .seconds = seconds,
                          .metric = ak_learner_metric(learner),
                          .forecast = ak_forecast_for(learner->regressions, seconds)};
    ak_matches alike, nearby;
    ak_archive_search(&learner->archive, &setup.metric, description->columns, ticks_needed, &alike,
                      &nearby);
    int found = 0;
    for (int i = 0; i < AK_BLOCK; i++) found += alike.distances[i] < INFINITY;
    if (found < fewest) return false;
    setup.expected = ak_forecast_apply(&setup.forecast, &description->moment, seconds);
    pick_alike(&setup, &alike, futures);
    replay_alike(&setup, futures);
    add_nearby(&setup, &nearby, futures);
    return futures->alike > 0;
}
