/* Where a target is expected to go. A motion is a steady run or turn. A course adds to a motion the
 * target's rise and fall, the end of a dash, a wall that stops the target, or a path that the host
 * gives. */
#ifndef AK_MOTION_H
#define AK_MOTION_H

#include "math/trig.h"

/* ---- Motions ----
 *
 * A target keeps its speed and its turn rate w. With h its velocity across the axis and r the rest:
 *
 *   P(t) = position + h sin(wt)/w + (axis x h)(1 - cos wt)/w + r t + acceleration t^2/2
 *
 * Inside the library, a motion's axis is always a unit vector. */

typedef struct ak_state {
    aim_vec3 position, velocity;
} ak_state;

/* A turn rate under 1e-100 counts as a straight line, so that 1/w cannot overflow. */
static inline bool ak_turns(const aim_motion *motion) {
    return fabs(motion->turn_rate) > 1e-100;
}

static inline aim_motion ak_motion_still(aim_vec3 position, aim_vec3 up) {
    return (aim_motion){.position = position, .axis = up};
}

static inline bool ak_motion_sane(const aim_motion *m) {
    return ak_sane_vec(m->position) && ak_sane_vec(m->velocity) && ak_sane_vec(m->acceleration) &&
           ak_sane(m->turn_rate) && ak_sane_vec(m->axis);
}

ak_state ak_motion_at(const aim_motion *motion, double seconds);

/* The same motion, starting `seconds` later. If the target halts before then, at the time `stop`,
 * the result is at rest where it halted. */
aim_motion ak_motion_until(const aim_motion *motion, double seconds, double stop);

/* ---- Courses ---- */

/* The host's callbacks that describe its level, bound to one target and to the present time. Either
 * may be NULL. */
typedef struct ak_level {
    void *user;
    double (*ray_cast)(void *user, aim_vec3 from, aim_vec3 to); /* The clear share, from 0 to 1. */
    /* The host's `path`: where the target will be after so many seconds. False if it is not known.
     */
    bool (*rails)(void *user, double seconds, aim_vec3 *position);
} ak_level;

/* How a walking target is moving along `up`, and what it is expected to do next. Heights are
 * measured from the target's present height, and times from the present. */
typedef struct ak_vertical {
    bool airborne;
    double rate;    /* The target's upward speed. */
    double gravity; /* 0 if it is not known. */

    /* The ground under the target, with any stairs smoothed to a ramp. */
    double floor;     /* The ground's height now. */
    double climb;     /* The rate at which the ground rises as the target goes on. */
    double climb_for; /* The seconds for which the ground keeps rising, or AIM_HUGE. */
    double settle;    /* On stairs, the seconds that the target takes to join the ramp; else 0. */

    /* Hops are jumps that the target repeats. */
    double hop_speed; /* The upward speed at each takeoff; 0 if the target is not hopping. */
    double hop_rest;  /* The seconds from each landing to the next takeoff. */
    double hop_in;    /* The seconds until the next takeoff, if the target is on the ground. */
} ak_vertical;

/* One piece of a course's rise and fall: a straight slope on the ground, or a parabola in the air.
 */
typedef struct ak_leg {
    double start;   /* Seconds from the start of the course. */
    double height;  /* At `start`, measured from the height at which the course starts. */
    double rate;    /* The upward speed at `start`. */
    double gravity; /* 0 on the ground. */
} ak_leg;

/* The seconds until a leg in the air comes down on a floor. The floor is at `height` when the leg
 * starts, and rises at the rate `climb`. */
static inline double ak_leg_seconds_down_to(const ak_leg *leg, double height, double climb) {
    double rate = leg->rate - climb,
           square = rate * rate + 2 * leg->gravity * (leg->height - height);
    return ak_max(rate + sqrt(ak_max(square, 0)), 0) / leg->gravity;
}

enum { AK_LEGS = 32 };

/* The most radians of a turn that one ray cast may stand for. The ray then strays from the arc by
 * under 1 % of the turn's radius. */
#define AK_CHORD_TURN 0.25

typedef struct ak_course {
    aim_motion motion;     /* The motion at the start of the course. */
    double stop;           /* The seconds until a wall halts the target; INFINITY if none does. */
    const ak_level *rails; /* If not NULL, the host's path replaces the motion. */
    aim_vec3 shift;        /* From the target to the spot aimed for. `motion` includes it. */

    /* The seconds until the target's dash is expected to end, or 0 if it is not dashing. Only if it
     * is dashing does `after_dash` have a value. That is the motion from the end of the dash on,
     * except for its position, which is not used. */
    double dash_left;
    aim_motion after_dash;

    /* If there are any legs, they give the height along the motion's axis, even after `stop`. The
     * first leg starts at 0, and the last never ends. */
    uint32_t leg_count;
    bool walks; /* The target's heights are tracked. Only then does `vertical` have a value. */
    ak_vertical vertical;
    ak_leg legs[AK_LEGS];
} ak_course;

/* Starts a course of one motion. An initialiser would also clear the legs, at every shot. */
static inline void ak_course_init(ak_course *course, const aim_motion *motion) {
    course->motion = *motion;
    course->stop = INFINITY;
    course->rails = NULL;
    course->shift = ak_vec(0, 0, 0);
    course->dash_left = 0;
    course->leg_count = 0;
    course->walks = false;
}

/* Whether `motion` alone describes the whole course. */
static inline bool ak_course_is_one_motion(const ak_course *course) {
    return !course->rails && course->stop == INFINITY && course->leg_count <= 1 &&
           course->dash_left == 0;
}

/* Whether the course starts in a jump or a fall. Only a course that `walks` can. */
static inline bool ak_course_is_airborne(const ak_course *course) {
    return course->leg_count > 0 && course->legs[0].gravity > 0;
}

/* The motion that the target has after so many seconds, but for the course's legs and walls. It is
 * traced back so that its time 0 is the start of the course. */
aim_motion ak_course_run_at(const ak_course *course, double seconds);

ak_state ak_course_at(const ak_course *course, double seconds);

/* The leg that the target is on after so many seconds, cut so that it starts then. */
ak_leg ak_course_leg_at(const ak_course *course, double seconds);

/* Adds a leg in place of all that the course had from the leg's start on. Does nothing if the
 * course has no room for the leg, or if the leg's numbers are not finite. */
void ak_course_add_leg(ak_course *course, ak_leg leg);

/* A stretch is a part of a course that is one motion. This gives the stretch that the target is on
 * after so many seconds, traced back so that its time 0 is the start of the course. */
aim_motion ak_course_stretch_at(const ak_course *course, double seconds);

/* The position after so many seconds on a course that has rails. */
aim_vec3 ak_course_rail_at(const ak_course *course, double seconds);

/* Scales the target's speed by `linear` and its turn rate by `angular`, for a partial lead. */
void ak_course_scale(ak_course *course, double linear, double angular);

/* Makes the course start so many seconds later. If that is beyond `limit`, the target is taken to
 * have stopped where it was at `limit`. */
void ak_course_advance(ak_course *course, double seconds, double limit);

/* Moves the whole course, to aim for a spot beside the target. */
static inline void ak_course_shift(ak_course *course, aim_vec3 shift) {
    course->shift = ak_add(course->shift, shift);
    course->motion.position = ak_add(course->motion.position, shift);
}

/* The time at which the target is this far short of where it will be at `time`, or 0. */
double ak_course_time_short_of(const ak_course *course, double time, double distance);

/* Casts rays along the next `seconds` of the course, and halts the course a radius short of the
 * first wall. Returns true if there was a wall. */
bool ak_course_stop_at_wall(ak_course *course, const ak_level *level, double seconds,
                            double radius);

#endif
