/* The places where a body has stood. */
#ifndef AK_FLOORS_H
#define AK_FLOORS_H

#include "base/serializer.h"
#include "math/vec.h"

enum { AK_FLOORS = 512 };

#define AK_SAME_FLOOR 1e-3 /* cells: heights this close are one, but for rounding */

/* A hash table with one place for each cell of space. A newcomer takes the slot. */
typedef struct ak_floors {
    double cell; /* Its width; 0 keeps no places. */
    bool used;
    bool uneven;     /* They are not all at one height. */
    aim_vec3 origin; /* The first place. */
    /* In cells from there, in the frame of ak_floors_measure. A free slot reads as the origin. */
    float x[AK_FLOORS], y[AK_FLOORS], z[AK_FLOORS];
} ak_floors;

/* A vector of the host's in cells, with z along `up`. */
static inline aim_vec3 ak_floors_measure(const ak_floors *floors, aim_vec3 up, aim_vec3 vector) {
    return ak_scale(ak_upright(up, vector), 1 / floors->cell);
}

void ak_floors_add(ak_floors *floors, aim_vec3 up, aim_vec3 position);
void ak_floors_serialize(ak_floors *floors, ak_serializer *io);

#endif
