/* Finds the grid that positions are rounded to, and saves the measure of noise. */
#include "predict/track/noise.h"

/* A grid finer than this share of a step is not looked for: the rebounds measure it well enough. */
#define FINEST_GRID 0.02

bool ak_fits_grid(aim_vec3 moved, double grid) {
    static const double tolerance = 0.05; /* cells: enough for positions that are sent as floats */
    const double parts[] = {moved.x, moved.y, moved.z};
    for (int i = 0; i < 3; i++) {
        double cells = fabs(parts[i]) / grid + 0.5;
        if (!(cells < 1e6 && fabs(cells - (int)cells - 0.5) <= tolerance)) return false;
    }
    return ak_size(moved) > grid / 2 || ak_is_zero(moved);
}

void ak_noise_suggest_grid(ak_noise *noise, aim_vec3 moved, double coarsest) {
    static const double finer = 0.75; /* A new cell over this share of the old is the same grid. */
    aim_vec3 change = ak_sub(moved, noise->moved);
    const double parts[] = {fabs(change.x), fabs(change.y), fabs(change.z)};
    double finest = FINEST_GRID * ak_size(moved);
    if (noise->grid > 0) coarsest = ak_min(coarsest, finer * noise->grid);
    double grid = coarsest;
    for (int i = 0; i < 3; i++) {
        if (parts[i] > finest) grid = ak_min(grid, parts[i]);
    }
    if (grid == coarsest || !ak_fits_grid(moved, grid)) return;
    noise->grid = grid;
    noise->steps_on_grid = 0;
}

void ak_noise_test_grid(ak_noise *noise, aim_vec3 moved) {
    if (!ak_fits_grid(moved, noise->grid)) noise->grid = 0;
    noise->steps_on_grid += noise->steps_on_grid < AK_GRID_PROOF;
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
