/* The smallest rectangle round all that has been visited. */
#ifndef AK_LEARN_BOUNDS_H
#define AK_LEARN_BOUNDS_H

#include "predict/learn/units.h"

enum { AK_OUTPOSTS = 16 };

typedef struct ak_bounds {
    aim_vec3 bearing; /* The first of the outposts' directions; zero until it moves. */
    aim_vec3 outposts[AK_OUTPOSTS]; /* The farthest point in each direction. */
    aim_vec3 heading, low, high;    /* The rectangle, in the frame of that heading. */
} ak_bounds;

void ak_bounds_include(ak_bounds *bounds, aim_vec3 position);

/* The share of the next `seconds` for which a motion stays inside. */
double ak_bounds_clearance(const ak_bounds *bounds, const aim_motion *motion, double seconds);

#endif
