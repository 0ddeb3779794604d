/* Numbers in few bytes. Each function both writes and reads, as in serializer.h. */
#ifndef AK_PACKING_H
#define AK_PACKING_H

#include "base/serializer.h"

/* Seven bits to a byte, the lowest first. */
void ak_pack_count(ak_serializer *io, uint64_t *value);

/* To a float's precision, and within its range. */
void ak_pack_roughly(ak_serializer *io, double *value);
void ak_pack_vec_roughly(ak_serializer *io, aim_vec3 *value);

/* The last two values of a vector that moves smoothly. All zero at the start. */
typedef struct ak_trail {
    aim_vec3 last, before;
    int exponent; /* Of the last grid that it was rounded to. */
    bool begun;
} ak_trail;

/* Stores how far it is from where the trail leads: exactly, or to within `slack` if that is not 0.
 */
void ak_pack_moving(ak_serializer *io, ak_trail *trail, aim_vec3 *value, double slack);

#endif
