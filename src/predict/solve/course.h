/* Where a target is expected to go, given what the host knows: walls, and rails. */
#ifndef AK_COURSE_H
#define AK_COURSE_H

#include "predict/solve/intercept.h"

/* The host's callbacks, bound to one target and to the present. Either may be NULL. */
typedef struct ak_level {
    void *user;
    double (*ray_cast)(void *user, aim_vec3 from, aim_vec3 to); /* In [0, 1]. */
    bool (*rails)(void *user, double seconds, aim_vec3 *position);
} ak_level;

typedef struct ak_course {
    aim_motion motion;
    double stop;           /* When a wall halts it; INFINITY if none does. */
    const ak_level *rails; /* If not NULL, these replace the motion. */
    aim_vec3 shift;        /* From the body to the spot aimed for. Already part of `motion`. */
} ak_course;

/* Whether `motion` is the whole of it. */
static inline bool ak_course_is_one_motion(const ak_course *course) {
    return !course->rails && course->stop == INFINITY;
}

/* Moves the whole course, to aim for a spot beside the body. */
static inline void ak_course_shift(ak_course *course, aim_vec3 shift) {
    course->shift = ak_add(course->shift, shift);
    course->motion.position = ak_add(course->motion.position, shift);
}

ak_state ak_course_at(const ak_course *course, double seconds);
void ak_course_intercept(const ak_gun *gun, const ak_course *course, ak_aim *aim);

/* Casts the next `seconds` of the course, and halts it a radius short of the first wall. Returns
 * true if there was one. */
bool ak_course_stop_at_wall(ak_course *course, const ak_level *level, double seconds,
                            double radius);

#endif
