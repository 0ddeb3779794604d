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

/* How a body is moving along `up`, and what it is expected to do next. Heights are from its own. */
typedef struct ak_stance {
    bool airborne;
    double rate;      /* Of climb. */
    double gravity;   /* 0 if it is not known. */
    double floor;     /* The height of its ground, with any stairs smoothed to a ramp... */
    double climb;     /* ...which rises at this rate as it goes... */
    double climb_for; /* ...for so many seconds, or AIM_HUGE. */
    double settle;    /* On stairs, the seconds in which to join that ramp. */
    double hop_speed; /* If not 0, it jumps again and again at this speed... */
    double hop_rest;  /* ...so many seconds after each landing... */
    double hop_in;    /* ...and next this soon, if it is on the ground. */
} ak_stance;

/* Part of a course's rise and fall. Its height is from that of the course's start. */
typedef struct ak_leg {
    double start, height, rate;
    double gravity; /* 0 on the ground. */
} ak_leg;

/* Seconds until a leg in the air comes down to a floor at this height, which rises at `climb`. */
static inline double ak_leg_seconds_down_to(const ak_leg *leg, double height, double climb) {
    double rate = leg->rate - climb,
           square = rate * rate + 2 * leg->gravity * (leg->height - height);
    return ak_max(rate + sqrt(ak_max(square, 0)), 0) / leg->gravity;
}

enum { AK_LEGS = 32 };

#define AK_CHORD_TURN 0.25 /* radians a ray cast: its chord strays under 1 % of the radius */

typedef struct ak_course {
    aim_motion motion;     /* The present one. */
    double stop;           /* When a wall halts it; INFINITY if none does. */
    const ak_level *rails; /* If not NULL, these replace the motion. */
    aim_vec3 shift;        /* From the body to the spot aimed for. Already part of `motion`. */

    /* If there are any, these give its height along the motion's axis, even past `stop`. The first
     * starts at 0, and the last never ends. */
    uint32_t leg_count;
    bool walks; /* It keeps to the ground, and has a stance. */
    ak_stance stance;
    ak_leg legs[AK_LEGS];
} ak_course;

/* Starts a course of one motion. Unlike an initialiser, it takes no time to clear the legs. */
static inline void ak_course_init(ak_course *course, const aim_motion *motion) {
    course->motion = *motion;
    course->stop = INFINITY;
    course->rails = NULL;
    course->shift = ak_vec(0, 0, 0);
    course->leg_count = 0;
    course->walks = false;
}

/* Whether `motion` is the whole of it. */
static inline bool ak_course_is_one_motion(const ak_course *course) {
    return !course->rails && course->stop == INFINITY && course->leg_count <= 1;
}

/* Replaces all that follows the leg's start. It is left out if there is no room. */
void ak_course_add_leg(ak_course *course, ak_leg leg);

/* The leg in force after so many seconds, as if it started then. */
ak_leg ak_course_leg_at(const ak_course *course, double seconds);

/* For one that walks: scales its speed over the ground, and its turn rate. */
void ak_course_scale(ak_course *course, double linear, double angular);

/* Makes the course start so many seconds later; or at rest, if it is given up at `limit`. */
void ak_course_advance(ak_course *course, double seconds, double limit);

/* Moves the whole course, to aim for a spot beside the body. */
static inline void ak_course_shift(ak_course *course, aim_vec3 shift) {
    course->shift = ak_add(course->shift, shift);
    course->motion.position = ak_add(course->motion.position, shift);
}

ak_state ak_course_at(const ak_course *course, double seconds);

/* For a course that is more than one motion. */
ak_aim ak_course_intercept_in_parts(const ak_gun *gun, const ak_course *course);

static inline void ak_course_intercept(const ak_gun *gun, const ak_course *course, ak_aim *aim) {
    if (ak_course_is_one_motion(course)) {
        ak_intercept(gun, &course->motion, aim);
    } else {
        *aim = ak_course_intercept_in_parts(gun, course);
    }
}

/* Casts the next `seconds` of the course, and halts it a radius short of the first wall. Returns
 * true if there was one. */
bool ak_course_stop_at_wall(ak_course *course, const ak_level *level, double seconds,
                            double radius);

#endif
