/* Noise makes the velocity change one way and then straight back. Curves, corners and stops do not,
 * so the size of those rebounds measures the noise alone. Rounding can hide from that: a steady
 * 2.1 grid cells a step rebounds only once in ten. So a rebound also suggests a grid, which is
 * believed for as long as every step fits it. */
#include "predict/track/noise.h"

#include "math/vec.h"

enum { NOISE_MEMORY = 128, GRID_PROOF = 4 }; /* steps */

#define FINEST_GRID 0.02 /* of a step: the rebounds measure a finer one well enough */

static bool fits_grid(aim_vec3 moved, double grid) {
    static const double tolerance = 0.05; /* of a cell: enough for positions sent as floats */
    const double parts[] = {moved.x, moved.y, moved.z};
    for (int i = 0; i < 3; i++) {
        double cells = fabs(parts[i]) / grid + 0.5;
        if (!(cells < 1e6 && fabs(cells - (int)cells - 0.5) <= tolerance)) return false;
    }
    return ak_size(moved) > grid / 2 || ak_is_zero(moved);
}

/* The least change of step may be one cell, if it is under `coarsest`. */
static void suggest_grid(ak_noise *noise, aim_vec3 moved, double coarsest) {
    aim_vec3 change = ak_sub(moved, noise->moved);
    const double parts[] = {fabs(change.x), fabs(change.y), fabs(change.z)};
    double finest = FINEST_GRID * ak_size(moved);
    if (noise->grid > 0) coarsest = ak_min(coarsest, 0.75 * noise->grid);
    double grid = coarsest;
    for (int i = 0; i < 3; i++) {
        if (parts[i] > finest) grid = ak_min(grid, parts[i]);
    }
    if (grid == coarsest || !fits_grid(moved, grid)) return;
    noise->grid = grid;
    noise->steps_on_grid = 0;
}

static void add_rebound(ak_noise *noise, aim_vec3 moved, aim_vec3 kick) {
    /* A lone rebound is a respawn or a bump, so each counts for no more than a few of those before.
     */
    static const double most = 4, fade = 0.9;
    /* Over long steps a curve can outweigh the rounding, and leave no rebound. Then only a grid
     * much finer than the step is believed, since keys move a player on a coarse one. */
    static const double long_step = 0.025 /* seconds */, fine = 1.0 / 6;
    double square = -ak_dot(kick, noise->kick), rebound = square > 0 ? sqrt(square) : 0;
    noise->weight += noise->weight < NOISE_MEMORY;
    noise->rebound +=
        (ak_min(rebound, most * noise->peak) - noise->rebound) * (1.0 / noise->weight);
    noise->peak = ak_max(rebound, fade * noise->peak);
    if (square > 0 && square > ak_max(ak_dot(kick, kick), ak_dot(noise->kick, noise->kick)) / 4) {
        suggest_grid(noise, moved, INFINITY); /* Most of one kick was taken straight back. */
    } else if (noise->seconds > long_step) {
        suggest_grid(noise, moved, fine * ak_size(moved));
    }
}

void ak_noise_add_step(ak_noise *noise, aim_vec3 moved, double seconds) {
    /* The change of velocity, as a length whose spread is much the same for any two steps. */
    aim_vec3 kick = ak_along(ak_scale(moved, noise->seconds), noise->moved, -seconds);
    kick = ak_scale(kick, 1 / (seconds + noise->seconds));
    bool moves = !ak_is_zero(moved);
    if (noise->grid > 0 && moves) {
        if (!fits_grid(moved, noise->grid)) noise->grid = 0;
        noise->steps_on_grid += noise->steps_on_grid < GRID_PROOF;
    }
    if (noise->steps >= 2 && (moves || !ak_is_zero(noise->moved))) add_rebound(noise, moved, kick);
    noise->steps += noise->steps < 2;
    noise->moved = moved;
    noise->kick = kick;
    noise->seconds = seconds;
}

double ak_noise_grid(const ak_noise *noise) {
    return noise->steps_on_grid == GRID_PROOF ? noise->grid : 0;
}

double ak_noise_level(const ak_noise *noise) {
    /* On rounded play the mean rebound is 0.85 to 0.93 of the noise, and a grid's own noise is 0.29
     * of a cell. Both are taken a tenth high: too little smoothing costs more than too much. */
    static const double per_rebound = 1.25, per_cell = 0.32;
    return ak_max(per_rebound * noise->rebound, per_cell * ak_noise_grid(noise));
}

void ak_noise_serialize(ak_noise *noise, ak_serializer *io) {
    ak_serialize_vec(io, &noise->moved);
    ak_serialize_vec(io, &noise->kick);
    ak_serialize_double(io, &noise->seconds);
    ak_serialize_double(io, &noise->rebound);
    ak_serialize_double(io, &noise->peak);
    ak_serialize_double(io, &noise->grid);
    ak_serialize_u32(io, &noise->steps, 2);
    ak_serialize_u32(io, &noise->weight, NOISE_MEMORY);
    ak_serialize_u32(io, &noise->steps_on_grid, GRID_PROOF);
}
