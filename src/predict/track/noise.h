/* Measures how much a body's observed positions jitter. Noise makes the velocity change one way
 * and then straight back. Curves, corners and stops do not, so the size of those rebounds measures
 * the noise alone. */
#ifndef AK_NOISE_H
#define AK_NOISE_H

#include "base/serializer.h"
#include "math/vec.h"

enum { AK_NOISE_MEMORY = 128, AK_GRID_PROOF = 4 }; /* steps */

typedef struct ak_noise {
    aim_vec3 moved, kick; /* In the last step; and how that differed from the step before. */
    double seconds;       /* Of the last step. */
    double rebound;       /* How much of a kick the next takes back, on average. */
    double peak;          /* The largest of late. */
    double grid;          /* What positions seem to be rounded to, or 0. */
    uint32_t steps;       /* In a row, up to 2. Set it to 0 after a break. */
    uint32_t weight, steps_on_grid;
} ak_noise;

/* The least change of step may be one cell, if it is under `coarsest`. */
void ak_noise_suggest_grid(ak_noise *noise, aim_vec3 moved, double coarsest);

/* Gives up the grid unless this step fits it. */
void ak_noise_test_grid(ak_noise *noise, aim_vec3 moved);

static inline void ak_noise_add_rebound(ak_noise *noise, aim_vec3 moved, aim_vec3 kick) {
    /* A lone rebound is a respawn or a bump, so each counts for at most a few of those before. */
    static const double most = 4, fade = 0.9;
    /* Over long steps a curve can outweigh the rounding, and leave no rebound. Then only a grid
     * much finer than the step is believed, since keys move a player on a coarse one. */
    static const double long_step = 0.025 /* seconds */, fine = 1.0 / 6;
    double square = -ak_dot(kick, noise->kick), rebound = square > 0 ? sqrt(square) : 0;
    noise->weight += noise->weight < AK_NOISE_MEMORY;
    double news = (ak_min(rebound, most * noise->peak) - noise->rebound) * (1.0 / noise->weight);
    noise->rebound = ak_unless_faded(noise->rebound + news);
    noise->peak = ak_max(rebound, ak_unless_faded(fade * noise->peak));
    if (square > 0 && square > ak_max(ak_dot(kick, kick), ak_dot(noise->kick, noise->kick)) / 4) {
        ak_noise_suggest_grid(noise, moved, INFINITY); /* Most of one kick was taken back. */
    } else if (noise->seconds > long_step) {
        ak_noise_suggest_grid(noise, moved, fine * ak_size(moved));
    }
}

static inline void ak_noise_add_step(ak_noise *noise, aim_vec3 moved, double seconds) {
    /* The change of velocity, as a length whose spread is much the same for any two steps. */
    aim_vec3 kick = ak_along(ak_scale(moved, noise->seconds), noise->moved, -seconds);
    kick = ak_scale(kick, 1 / (seconds + noise->seconds));
    bool moves = !ak_is_zero(moved);
    if (noise->grid > 0 && moves) ak_noise_test_grid(noise, moved);
    if (noise->steps >= 2 && (moves || !ak_is_zero(noise->moved)))
        ak_noise_add_rebound(noise, moved, kick);
    noise->steps += noise->steps < 2;
    noise->moved = moved;
    noise->kick = kick;
    noise->seconds = seconds;
}

/* What positions are rounded to, or 0 unless that is plain. */
static inline double ak_noise_grid(const ak_noise *noise) {
    return noise->steps_on_grid == AK_GRID_PROOF ? noise->grid : 0;
}

/* The standard deviation along one axis. */
static inline double ak_noise_level(const ak_noise *noise) {
    /* On rounded play the mean rebound is 0.85 to 0.93 of the noise, and a grid's own noise is 0.29
     * of a cell. Both are taken a tenth high: too little smoothing costs more than too much. */
    static const double per_rebound = 1.25, per_cell = 0.32;
    return ak_max(per_rebound * noise->rebound, per_cell * ak_noise_grid(noise));
}

void ak_noise_serialize(ak_noise *noise, ak_serializer *io);

#endif
