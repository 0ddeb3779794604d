/* Finds shots, and follows their flight. */
#ifndef VIEWER_SHOTS_H
#define VIEWER_SHOTS_H

#include "playtest/replay/fight.h"

uint32_t shots_from(const fight_shots *shots, double time); /* The first at or after it. */

/* Another take's shot from the same shooter, in the same place of the same call, or NULL. */
const fight_shot *shots_counterpart(const fight_shots *shots, const fight_shot *shot);

/* A shot's path through the fight. */
typedef struct Course {
    const fight_shot *shot;
    const aim_weapon *weapon;
    double end; /* In the fight's time: when it was decided, or its life ran out. */
} Course;

Course course_of(const Fight *fight, const fight_shot *shot);
aim_vec3 course_at(const Course *course, double time); /* It rests at each end. */
bool course_is_straight(const Course *course);

#endif
