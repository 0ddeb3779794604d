/* Measures the noise in a target's observed positions.
 *
 * Noise changes the velocity one way and then straight back. Curves, corners and stops do not, so
 * the average size of these rebounds measures the noise alone.
 *
 * Rounding to a grid can hide from that average: a steady 2.1 cells a step rebounds only once in
 * ten steps. So a rebound also suggests a grid, which is believed for as long as every step fits
 * it. */
#ifndef AK_NOISE_H
#define AK_NOISE_H

#include "base/serializer.h"
#include "math/vec.h"

enum {
    AK_NOISE_MEMORY = 128, /* The steps that the rebound is averaged over. */
    AK_GRID_PROOF = 4      /* The steps in a row that must fit a grid before it is believed. */
};

/* A jolt is the change of velocity from one step to the next, expressed as a length. A rebound is
 * the part of one jolt that the next jolt takes back. */
typedef struct ak_noise {
    aim_vec3 moved, jolt;   /* The last step, and the jolt that began it. */
    double seconds;         /* How long the last step took. */
    double rebound;         /* The average rebound. */
    double peak;            /* The largest recent rebound, which fades. */
    double grid;            /* The size of cell that positions seem to be rounded to, or 0. */
    uint32_t steps;         /* Steps in a row, up to 2. Set this to 0 after a teleport or a gap. */
    uint32_t weight;        /* The steps in the average, up to AK_NOISE_MEMORY. */
    uint32_t steps_on_grid; /* Steps in a row that have fitted `grid`, up to AK_GRID_PROOF. */
} ak_noise;

void ak_noise_serialize(ak_noise *noise, ak_serializer *io);

/* Whether a step is a whole number of cells along each axis. */
bool ak_fits_grid(aim_vec3 moved, double grid);

/* The size of cell that positions are rounded to, or 0 if no grid has been proved. */
static inline double ak_noise_grid(const ak_noise *noise) {
    return noise->steps_on_grid == AK_GRID_PROOF ? noise->grid : 0;
}

/* The standard deviation of a position along one axis. */
static inline double ak_noise_level(const ak_noise *noise) {
    /* In play with rounded positions, the average rebound is 0.85 to 0.93 of the noise. Rounding to
     * a grid is itself a noise of 0.29 of a cell. Both estimates are taken a tenth high, because
     * too little smoothing loses more hits than too much. */
    static const double per_rebound = 1.25, per_cell = 0.32;
    return ak_max(per_rebound * noise->rebound, per_cell * ak_noise_grid(noise));
}

/* ---- Taking a step. Every observation does this, so it is inline. ---- */

#ifdef __GNUC__
#define AK_ALWAYS_INLINE static inline __attribute__((always_inline))
#else
#define AK_ALWAYS_INLINE static inline
#endif

/* When rounding makes a step differ from the step before, the least difference along an axis is
 * likely to be one cell. Takes that as the grid if it is under `coarsest` and the step fits it. */
void ak_noise_suggest_grid(ak_noise *noise, aim_vec3 moved, double coarsest);

/* Forgets the grid unless the step fits it. */
void ak_noise_test_grid(ak_noise *noise, aim_vec3 moved);

AK_ALWAYS_INLINE void ak_noise_add_rebound(ak_noise *noise, aim_vec3 moved, aim_vec3 jolt) {
    /* A lone rebound is a respawn or a bump, and not noise. So a rebound counts for at most `most`
     * times the largest recent rebound, which shrinks by `fade` at each step. */
    static const double most = 4, fade = 0.9;
    /* Over long steps a curve can outweigh the rounding and leave no rebound, so a grid is looked
     * for without one. It must then be much finer than the step: a player who steers with keys
     * makes steps that fit a coarse grid anyway. */
    static const double long_step = 0.025 /* seconds */, fine = 1.0 / 6;
    double square = -ak_dot(jolt, noise->jolt), rebound = square > 0 ? sqrt(square) : 0;
    noise->weight += noise->weight < AK_NOISE_MEMORY;
    double shift = (ak_min(rebound, most * noise->peak) - noise->rebound) * (1.0 / noise->weight);
    noise->rebound = ak_unless_faded(noise->rebound + shift);
    noise->peak = ak_max(rebound, ak_unless_faded(fade * noise->peak));
    if (square > 0 && square > ak_max(ak_dot(jolt, jolt), ak_dot(noise->jolt, noise->jolt)) / 4) {
        ak_noise_suggest_grid(noise, moved, INFINITY); /* This jolt took back most of the last. */
    } else if (noise->seconds > long_step) {
        ak_noise_suggest_grid(noise, moved, fine * ak_size(moved));
    }
}

AK_ALWAYS_INLINE void ak_noise_add_step(ak_noise *noise, aim_vec3 moved, double seconds) {
    /* The change of velocity is scaled to a length in such a way that a given noise makes jolts of
     * much the same size, however long the two steps are. */
    aim_vec3 jolt = ak_along(ak_scale(moved, noise->seconds), noise->moved, -seconds);
    jolt = ak_scale(jolt, 1 / (seconds + noise->seconds));
    bool moves = !ak_is_zero(moved);
    if (noise->grid > 0 && moves) ak_noise_test_grid(noise, moved);
    if (noise->steps >= 2 && (moves || !ak_is_zero(noise->moved)))
        ak_noise_add_rebound(noise, moved, jolt);
    noise->steps += noise->steps < 2;
    noise->moved = moved;
    noise->jolt = jolt;
    noise->seconds = seconds;
}

#endif
