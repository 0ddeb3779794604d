/* Measures the noise in a target's observed positions.
 *
 * Noise changes the velocity one way and then straight back. Curves, corners and stops do not, so
 * the average size of these rebounds measures the noise alone.
 *
 * Rounding to a grid can hide from that average: a steady 2.1 cells a step rebounds only once in
 * ten steps. So a rebound also suggests a grid, which is believed for as long as every step fits
 * it. */
#include "predict/track/history.h"

/* ---- Positions that are rounded to a grid ---- */

/* A grid finer than this share of a step is not looked for: the rebounds measure it well enough. */
#define FINEST_GRID 0.02

/* Whether a step is a whole number of cells along each axis. */
static bool fits_grid(aim_vec3 moved, double grid) {
    static const double tolerance = 0.05; /* cells: enough for positions that are sent as floats */
    const double parts[] = {moved.x, moved.y, moved.z};
    for (int i = 0; i < 3; i++) {
        double cells = fabs(parts[i]) / grid + 0.5;
        if (!(cells < 1e6 && fabs(cells - (int)cells - 0.5) <= tolerance)) return false;
    }
    return ak_size(moved) > grid / 2 || ak_is_zero(moved);
}

/* When rounding makes a step differ from the step before, the least difference along an axis is
 * likely to be one cell. Takes that as the grid if it is under `coarsest` and the step fits it. */
static void suggest_grid(ak_noise *noise, aim_vec3 moved, double coarsest) {
    static const double finer = 0.75; /* A new cell over this share of the old is the same grid. */
    aim_vec3 change = ak_sub(moved, noise->moved);
    const double parts[] = {fabs(change.x), fabs(change.y), fabs(change.z)};
    double finest = FINEST_GRID * ak_size(moved);
    if (noise->grid > 0) coarsest = ak_min(coarsest, finer * noise->grid);
    double grid = coarsest;
    for (int i = 0; i < 3; i++) {
        if (parts[i] > finest) grid = ak_min(grid, parts[i]);
    }
    if (grid == coarsest || !fits_grid(moved, grid)) return;
    noise->grid = grid;
    noise->steps_on_grid = 0;
}

static void test_grid(ak_noise *noise, aim_vec3 moved) {
    if (!fits_grid(moved, noise->grid)) noise->grid = 0;
    noise->steps_on_grid += noise->steps_on_grid < AK_GRID_PROOF;
}

/* ---- Rebounds ---- */

static void add_rebound(ak_noise *noise, aim_vec3 moved, aim_vec3 jolt) {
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
        suggest_grid(noise, moved, INFINITY); /* This jolt took back most of the last. */
    } else if (noise->seconds > long_step) {
        suggest_grid(noise, moved, fine * ak_size(moved));
    }
}

void ak_noise_add_step(ak_noise *noise, aim_vec3 moved, double seconds) {
    /* The change of velocity is scaled to a length in such a way that a given noise makes jolts of
     * much the same size, however long the two steps are. */
    aim_vec3 jolt = ak_along(ak_scale(moved, noise->seconds), noise->moved, -seconds);
    jolt = ak_scale(jolt, 1 / (seconds + noise->seconds));
    bool moves = !ak_is_zero(moved);
    if (noise->grid > 0 && moves) test_grid(noise, moved);
    if (noise->steps >= 2 && (moves || !ak_is_zero(noise->moved))) add_rebound(noise, moved, jolt);
    noise->steps += noise->steps < 2;
    noise->moved = moved;
    noise->jolt = jolt;
    noise->seconds = seconds;
}

void ak_noise_serialize(ak_noise *noise, ak_serializer *io) {
    ak_serialize_vec(io, &noise->moved);
    ak_serialize_vec(io, &noise->jolt);
    ak_serialize_double(io, &noise->seconds);
    ak_serialize_double(io, &noise->rebound);
    ak_serialize_double(io, &noise->peak);
    ak_serialize_double(io, &noise->grid);
    ak_serialize_u32(io, &noise->steps, 2);
    ak_serialize_u32(io, &noise->weight, AK_NOISE_MEMORY);
    ak_serialize_u32(io, &noise->steps_on_grid, AK_GRID_PROOF);
}
