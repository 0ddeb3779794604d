/* Finds the aim that hits the most weight of futures, for any weapon. */
#include "predict/learn/vote.h"

#include "math/wide.h"

enum { VOTE_LANES = 4, VOTE_TRIALS = 16 };
enum { VOTE_SEATS = (AK_FUTURES + VOTE_LANES - 1) / VOTE_LANES * VOTE_LANES };

/* Where each future would be met, as the shot sees it coming in: x and y lie across its path. */
typedef struct ballot_box {
    uint32_t count;
    float x[VOTE_SEATS], y[VOTE_SEATS], weights[VOTE_SEATS];
    double ranges[VOTE_SEATS];
    aim_vec3 directions[VOTE_SEATS];
} ballot_box;

typedef struct vote_spot {
    float x, y;
} vote_spot;

/* A future that is farther off is met later, when it has moved on. */
static aim_vec3 meeting_of(const ak_approach *approach, double range, ak_state state) {
    static const double least_closing = 0.3; /* of the shot's speed: a chase has no sure end */
    aim_vec3 offset = ak_sub(state.position, approach->breech);
    double distance = ak_length(offset);
    double closing = ak_max(distance - approach->slowness * ak_dot(offset, state.velocity),
                            least_closing * distance + AK_LEARNER_LEAST);
    double later = approach->slowness * (distance - range) * distance / closing + approach->delay;
    return ak_along(offset, state.velocity, ak_clamp(later, -approach->slack, approach->slack));
}

static void fill_ballots(ballot_box *box, const ak_approach *approach, const ak_futures *futures) {
    aim_vec3 centre = ak_sub(approach->centre, approach->breech);
    aim_vec3 sight = ak_unit_or(centre, approach->incoming);
    aim_vec3 side = ak_any_across(approach->incoming), lift = ak_cross(approach->incoming, side);
    double range = ak_length(centre);
    box->count = futures->count;
    for (uint32_t i = 0; i < box->count; i++) {
        box->directions[i] = meeting_of(approach, range, futures->items[i].state);
    }
    for (uint32_t i = 0; i < box->count; i++) {
        box->ranges[i] = ak_length(box->directions[i]) + AK_LEARNER_LEAST;
        box->directions[i] = ak_scale(box->directions[i], 1 / box->ranges[i]);
        /* A change of bearing moves any shot; a change of range, only one that comes down. */
        aim_vec3 shift =
            ak_along(ak_scale(box->directions[i], range), sight, box->ranges[i] - 2 * range);
        box->x[i] = (float)ak_clamp(ak_dot(shift, side), -AK_LEARNER_MOST, AK_LEARNER_MOST);
        box->y[i] = (float)ak_clamp(ak_dot(shift, lift), -AK_LEARNER_MOST, AK_LEARNER_MOST);
        box->weights[i] = (float)futures->items[i].weight;
    }
    for (uint32_t i = box->count; i < VOTE_SEATS; i++) box->x[i] = box->y[i] = box->weights[i] = 0;
}

/* Epanechnikov's kernel. Mean shift with it climbs a density made of its square. */
static inline float nearness_of(float dx, float dy, float per_width_squared) {
    float nearness = 1 - (dx * dx + dy * dy) * per_width_squared;
    return (nearness + fabsf(nearness)) * 0.5F;
}

/* One step of mean shift. Sums run in fixed lanes, so they vectorise without changing a bit. */
static vote_spot mean_near(const ballot_box *box, vote_spot spot, float per_width_squared) {
    float x[VOTE_LANES] = {0}, y[VOTE_LANES] = {0}, total[VOTE_LANES] = {0};
    for (size_t i = 0; i < VOTE_SEATS; i += VOTE_LANES) {
        for (size_t lane = 0; lane < VOTE_LANES; lane++) {
            float dx = box->x[i + lane] - spot.x, dy = box->y[i + lane] - spot.y;
            float weight = box->weights[i + lane] * nearness_of(dx, dy, per_width_squared);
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

static double total_of_ballots(const ballot_box *box) {
    double total = 0;
    for (uint32_t i = 0; i < box->count; i++) total += box->weights[i];
    return total;
}

/* The mean distance from the mean. */
static double scatter_of_ballots(const ballot_box *box) {
    vote_spot mean = mean_near(box, (vote_spot){0, 0}, 0);
    double sum = 0;
    for (uint32_t i = 0; i < box->count; i++) {
        double dx = box->x[i] - mean.x, dy = box->y[i] - mean.y;
        sum += box->weights[i] * sqrt(dx * dx + dy * dy);
    }
    return sum;
}

/* Tries ballots at even steps of weight, so that no heavy cluster is passed over. */
static vote_spot densest_ballot(const ballot_box *box, double total, float per_width_squared) {
    float x[VOTE_TRIALS], y[VOTE_TRIALS], scores[VOTE_TRIALS] = {0};
    double passed = box->weights[0];
    uint32_t at = 0;
    for (int t = 0; t < VOTE_TRIALS; t++) {
        double wanted = (t + 0.5) * total / VOTE_TRIALS;
        while (passed < wanted && at + 1 < box->count) passed += box->weights[++at];
        x[t] = box->x[at];
        y[t] = box->y[at];
    }
    for (uint32_t i = 0; i < box->count; i++) {
        for (int t = 0; t < VOTE_TRIALS; t++) {
            float nearness = nearness_of(box->x[i] - x[t], box->y[i] - y[t], per_width_squared);
            scores[t] += box->weights[i] * nearness * nearness;
        }
    }
    int best = 0;
    for (int t = 1; t < VOTE_TRIALS; t++) best = scores[t] > scores[best] ? t : best;
    return (vote_spot){x[best], y[best]};
}

/* The last step of mean shift, taken in bearing and range so that it gives a point in space. */
static aim_vec3 offset_near(const ballot_box *box, vote_spot spot, float per_width_squared) {
    aim_vec3 direction = ak_vec(0, 0, 0);
    double range = 0, total = 0;
    for (uint32_t i = 0; i < box->count; i++) {
        double weight = box->weights[i] *
                        nearness_of(box->x[i] - spot.x, box->y[i] - spot.y, per_width_squared);
        direction = ak_along(direction, box->directions[i], weight);
        range += weight * box->ranges[i];
        total += weight;
    }
    return ak_scale(ak_unit_or(direction, box->directions[0]),
                    total > 0 ? range / total : box->ranges[0]);
}

static aim_vec3 count_votes(const ak_approach *approach, const ak_futures *futures, double radius,
                            double blur) {
    static const int shifts = 3; /* Enough to leave a trial for the top of its hill. */
    ballot_box box;
    fill_ballots(&box, approach, futures);
    double total = total_of_ballots(&box);
    /* A few scattered futures stand for a smooth spread, so the more scatter, the wider. */
    double width = AK_VOTE_WIDTH * radius + blur * scatter_of_ballots(&box) / total;
    width = ak_clamp(width, AK_LEARNER_LEAST, AK_LEARNER_MOST);
    float per_width_squared = (float)(1 / (width * width));
    vote_spot spot = densest_ballot(&box, total, per_width_squared);
    for (int i = 0; i < shifts; i++) spot = mean_near(&box, spot, per_width_squared);
    return ak_add(approach->breech, offset_near(&box, spot, per_width_squared));
}

AK_WIDE static aim_vec3 count_votes_wide(const ak_approach *approach, const ak_futures *futures,
                                         double radius, double blur) {
    return count_votes(approach, futures, radius, blur);
}

aim_vec3 ak_learner_vote(const ak_approach *approach, const ak_futures *futures, double radius,
                         double blur) {
    return (ak_is_wide() ? count_votes_wide : count_votes)(approach, futures, radius, blur);
}
