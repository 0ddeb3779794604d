/* Lays a body's course over the floors, and up to the walls, of the host's ray cast. */
#ifndef AK_TERRAIN_H
#define AK_TERRAIN_H

#include "predict/solve/course.h"
#include "predict/track/body.h"

typedef struct ak_terrain {
    const ak_level *level;
    const ak_body *body;
    double radius;
    double half_height; /* Taken as its centre's height over a floor, until it has stood on one. */
} ak_terrain;

/* Lays the next `seconds` afresh, and stores whether the course changed. Returns false, and leaves
 * the course alone, if the ray cast knows nothing of what holds the body up. */
bool ak_lay_on_terrain(ak_course *course, const ak_terrain *terrain, double seconds, bool *changed);

#endif
