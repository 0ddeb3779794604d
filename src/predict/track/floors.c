/* Keeps the places where a body has stood, at a constant cost for each. */
#include "predict/track/floors.h"

#define FARTHEST_FLOOR 1e6 /* cells: beyond, a float could not place it */

/* The origin is an odd amount off its cell's middle, so that round numbers are off edges. */
static uint32_t floor_cell(double cells) {
    return (uint32_t)(cells + (FARTHEST_FLOOR + 0.4637));
}

void ak_floors_add(ak_floors *floors, aim_vec3 up, aim_vec3 position) {
    if (floors->cell == 0) return;
    if (!floors->used) floors->origin = position;
    floors->used = true;
    aim_vec3 place = ak_floors_measure(floors, up, ak_sub(position, floors->origin));
    if (!(ak_size(place) < FARTHEST_FLOOR)) return;
    floors->uneven = floors->uneven || fabs(place.z) > AK_SAME_FLOOR;
    /* Odd multipliers with no pattern in their bits; the product's top bits are the best mixed. */
    uint32_t hash = floor_cell(place.x) * 0x9E3779B1U + floor_cell(place.y) * 0xC13FA9A9U +
                    floor_cell(place.z) * 0x91E10DA5U;
    uint32_t slot = (uint32_t)((uint64_t)hash * AK_FLOORS >> 32);
    floors->x[slot] = (float)place.x;
    floors->y[slot] = (float)place.y;
    floors->z[slot] = (float)place.z;
}

void ak_floors_serialize(ak_floors *floors, ak_serializer *io) {
    ak_serialize_double(io, &floors->cell);
    ak_serialize_bool(io, &floors->used);
    ak_serializer_require(io, ak_sane_size(floors->cell) && (floors->cell > 0 || !floors->used));
    if (!floors->used) return;
    ak_serialize_bool(io, &floors->uneven);
    ak_serialize_vec(io, &floors->origin);
    ak_serialize_floats(io, floors->x, AK_FLOORS);
    ak_serialize_floats(io, floors->y, AK_FLOORS);
    ak_serialize_floats(io, floors->z, AK_FLOORS);
}
