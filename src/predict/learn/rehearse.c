/* Learns what makes moments alike for this target, by gradient ascent on how well the weighted
 * futures agree with what happened (neighbourhood components analysis; Goldberger et al., 2004). */
#include "predict/learn/rehearse.h"

#include "predict/learn/futures.h"

/* 1 for a future that came true, falling off over about a radius. */
static double agreement_with(const ak_future *future, aim_vec3 moved) {
    aim_vec3 miss = ak_sub(future->state.position, moved);
    double root = AK_AGREEMENT / (AK_AGREEMENT + ak_dot(miss, miss));
    return root * root;
}

/* Steps are in the log of a factor, and no one rehearsal moves it far. */
static void shift_factor(double *factor, double step) {
    double half = ak_clamp(step / 2, -0.5, 0.5);
    *factor = ak_clamp(*factor * (1 + half) / (1 - half), 1.0 / AK_FACTOR_RANGE, AK_FACTOR_RANGE);
}

/* A trait gains weight when the futures that differed in it did worse than the `mean`. */
static void shift_likeness(ak_learner *learner, const ak_description *description,
                           const ak_futures *futures, aim_vec3 moved, double mean) {
    double traits[AK_TRAITS] = {0}, mirror = 0, sharpness = 0;
    for (uint32_t i = 0; i < futures->alike; i++) {
        const ak_future *future = &futures->items[i];
        double blame = future->weight * future->falloff * (mean - agreement_with(future, moved));
        double hand = 1 - 2 * future->mirrored;
        for (int c = 0; c < AK_TRAITS; c++) {
            double value = ak_archive_column(&learner->archive, future->slot, c);
            double gap = (c < AK_TRAIT_TURN ? value : hand * value) - description->columns[c];
            traits[c] += blame * gap * gap;
        }
        mirror += blame * future->mirrored;
        sharpness += blame * future->excess;
    }
    ak_metric metric = ak_learner_metric(learner);
    double scale = 1 / (mean + AK_LUCK);
    for (int c = 0; c < AK_TRAITS; c++) {
        shift_factor(&learner->factors[c], AK_TRAIT_RATE * scale * metric.weights[c] * traits[c]);
    }
    shift_factor(&learner->factors[AK_FACTOR_MIRROR],
                 AK_TRAIT_RATE * scale * metric.mirror * mirror);
    shift_factor(&learner->factors[AK_FACTOR_SHARPNESS], AK_SHARPNESS_RATE * scale * sharpness);
}

/* Place gains trust when its futures did better than the `mean` of the others. */
static void shift_place(ak_learner *learner, const ak_futures *futures, aim_vec3 moved,
                        double mean) {
    double weight = 0, agreed = 0;
    for (uint32_t i = futures->alike; i < futures->count; i++) {
        weight += futures->items[i].weight;
        agreed += futures->items[i].weight * agreement_with(&futures->items[i], moved);
    }
    double mixed = (mean + agreed) / (1 + weight);
    double slope = (agreed - weight * mixed) / ((1 + weight) * (mixed + AK_PLACE_LUCK));
    shift_factor(&learner->factors[AK_FACTOR_PLACE], AK_PLACE_RATE * slope);
}

void ak_learner_rehearse(ak_learner *learner) {
    static const double seconds = 0.625; /* A flight that a player can just react to. */
    const ak_archive *archive = &learner->archive;
    uint32_t age = ak_ticks_needed(seconds);
    age += !ak_entry_on_time(&archive->entries[ak_archive_slot(archive, age)]);
    uint32_t slot = ak_archive_slot(archive, age);
    if (age >= archive->run || !ak_entry_on_time(&archive->entries[slot])) return;
    ak_description description = ak_archive_description(archive, slot);
    ak_futures futures;
    /* Twice the ticks leaves out the moments whose outcome was not known at the time. */
    if (!ak_learner_futures(learner, &description, seconds, 2 * age, &futures)) return;
    aim_vec3 moved =
        ak_sub(ak_archive_after(archive, slot, seconds).position, description.moment.position);
    double mean = 0;
    for (uint32_t i = 0; i < futures.alike; i++) {
        mean += futures.items[i].weight * agreement_with(&futures.items[i], moved);
    }
    shift_likeness(learner, &description, &futures, moved, mean);
    shift_place(learner, &futures, moved, mean);
}
