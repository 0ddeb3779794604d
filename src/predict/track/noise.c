/* Rounding can hide from the rebounds: a steady 2.1 grid cells a step rebounds only once in ten. So
 * a rebound also suggests a grid, which is believed for as long as every step fits it. */
#include "predict/track/noise.h"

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

void ak_noise_suggest_grid(ak_noise *noise, aim_vec3 moved, double coarsest) {
    static const double finer = 0.75; /* of the present grid: any coarser is that one again */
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

void ak_noise_test_grid(ak_noise *noise, aim_vec3 moved) {
    if (!fits_grid(moved, noise->grid)) noise->grid = 0;
    noise->steps_on_grid += noise->steps_on_grid < AK_GRID_PROOF;
}

void ak_noise_serialize(ak_noise *noise, ak_serializer *io) {
    ak_serialize_vec(io, &noise->moved);
    ak_serialize_vec(io, &noise->kick);
    ak_serialize_double(io, &noise->seconds);
    ak_serialize_double(io, &noise->rebound);
    ak_serialize_double(io, &noise->peak);
    ak_serialize_double(io, &noise->grid);
    ak_serialize_u32(io, &noise->steps, 2);
    ak_serialize_u32(io, &noise->weight, AK_NOISE_MEMORY);
    ak_serialize_u32(io, &noise->steps_on_grid, AK_GRID_PROOF);
}
