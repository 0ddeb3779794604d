/* Whether a shot comes near a body that follows its course. */
#ifndef AK_APPROACH_H
#define AK_APPROACH_H

#include "predict/solve/course.h"

typedef struct ak_encounter {
    const ak_gun *gun;
    const ak_course *course;
    aim_vec3 stem;  /* As in pass.h. */
    double seconds; /* Of the flight that matter. */
} ak_encounter;

/* Good to about a thousandth of the distance. */
bool ak_comes_within(const ak_encounter *encounter, const ak_aim *aim, double distance);

#endif
