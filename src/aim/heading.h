/* Aims by the compass, with no regard to the target's motion. */
#ifndef AK_HEADING_H
#define AK_HEADING_H

#include "aim/situation.h"

/* The axis that headings and turns go about: `up`, or in a side-on game, out of the screen. */
static inline aim_vec3 ak_turning_axis(const ak_situation *s) {
    return s->side_on ? ak_vec(0, 0, 1) : s->gun.up;
}

/* The heading from the shooter to a point, in degrees. */
double ak_bearing_to(const ak_situation *situation, aim_vec3 point);

/* A level shot on this heading, to a point as far off as `like`. A lob comes down there. */
ak_aim ak_aim_on_heading(const ak_situation *situation, double degrees, aim_vec3 like);

#endif
