/* Where a target is expected to go: following a motion or a course, and changing a course. */
#include "predict/solve/motion.h"

/* ---- Motions ---- */

ak_state ak_motion_at(const aim_motion *motion, double seconds) {
    aim_vec3 gained = ak_scale(motion->acceleration, seconds);
    ak_state state = {ak_along(motion->position, gained, seconds / 2), gained};
    aim_vec3 straight = motion->velocity;
    if (ak_turns(motion)) {
        aim_vec3 ahead = ak_across(motion->velocity, motion->axis);
        aim_vec3 inward = ak_cross(motion->axis, ahead);
        /* 1 - cos is found from the half angle, so that it keeps its digits in a slow turn. */
        ak_angle half = ak_sincos(motion->turn_rate * seconds / 2);
        double sine = 2 * half.sin * half.cos, versine = 2 * half.sin * half.sin;
        aim_vec3 swept = ak_along(ak_scale(ahead, sine), inward, versine);
        state.position = ak_along(state.position, swept, 1 / motion->turn_rate);
        state.velocity = ak_along(ak_along(gained, ahead, 1 - versine), inward, sine);
        straight = ak_sub(motion->velocity, ahead);
    }
    state.position = ak_along(state.position, straight, seconds);
    state.velocity = ak_add(state.velocity, straight);
    return state;
}

aim_motion ak_motion_until(const aim_motion *motion, double seconds, double stop) {
    if (seconds > stop) return ak_motion_still(ak_motion_at(motion, stop).position, motion->axis);
    aim_motion later = *motion;
    if (seconds == 0) return later;
    ak_state state = ak_motion_at(motion, seconds);
    later.position = state.position;
    later.velocity = state.velocity;
    return later;
}

aim_vec3 aim_predict(const aim_motion *motion, double seconds, double linear, double angular) {
    if (!motion || !ak_sane_vec(motion->position)) return ak_vec(0, 0, 0);
    if (!ak_motion_sane(motion) || !ak_sane(seconds) || !ak_sane(linear) || !ak_sane(angular)) {
        return motion->position;
    }
    aim_motion scaled = *motion;
    scaled.velocity = ak_scale(motion->velocity, linear);
    scaled.turn_rate *= angular;
    scaled.axis = ak_unit_or(motion->axis, ak_vec(0, 0, 1));
    return ak_motion_at(&scaled, seconds).position;
}

/* ---- Following a course ---- */

/* The same line or parabola, described from another start. */
static ak_leg leg_from(const ak_leg *leg, double start) {
    double t = start - leg->start;
    return (ak_leg){start, leg->height + (leg->rate - leg->gravity * t / 2) * t,
                    leg->rate - leg->gravity * t, leg->gravity};
}

/* The motion with its rise and fall replaced by those of a leg that starts at 0. */
static aim_motion motion_on_leg(aim_motion motion, ak_leg leg) {
    aim_vec3 up = motion.axis;
    motion.position = ak_along(motion.position, up, leg.height);
    motion.velocity = ak_along(ak_across(motion.velocity, up), up, leg.rate);
    motion.acceleration = ak_along(ak_vec(0, 0, 0), up, -leg.gravity);
    return motion;
}

ak_leg ak_course_leg_at(const ak_course *course, double seconds) {
    if (course->leg_count == 0) return (ak_leg){.start = seconds};
    uint32_t n = 0;
    while (n + 1 < course->leg_count && course->legs[n + 1].start <= seconds) n++;
    return leg_from(&course->legs[n], seconds);
}

aim_motion ak_course_run_at(const ak_course *course, double seconds) {
    aim_motion run = course->motion;
    if (course->leg_count > 0) run = motion_on_leg(run, (ak_leg){0});
    if (course->dash_left == 0 || seconds < course->dash_left) return run;
    aim_motion after = course->after_dash;
    after.position = ak_motion_at(&run, course->dash_left).position;
    return ak_motion_until(&after, -course->dash_left, INFINITY);
}

aim_motion ak_course_stretch_at(const ak_course *course, double seconds) {
    aim_motion motion = ak_course_run_at(course, ak_min(seconds, course->stop));
    if (seconds >= course->stop) {
        motion = ak_motion_still(ak_motion_at(&motion, course->stop).position, motion.axis);
    }
    if (course->leg_count == 0) return motion;
    ak_leg leg = ak_course_leg_at(course, seconds);
    return motion_on_leg(motion, leg_from(&leg, 0));
}

aim_vec3 ak_course_rail_at(const ak_course *course, double seconds) {
    aim_vec3 position = ak_vec(0, 0, 0);
    if (!course->rails->rails(course->rails->user, seconds, &position)) {
        return ak_motion_at(&course->motion, seconds).position;
    }
    return ak_add(position, course->shift);
}

ak_state ak_course_at(const ak_course *course, double seconds) {
    static const double instant = 1e-4; /* The seconds over which a speed on rails is measured. */
    if (course->rails) {
        aim_vec3 here = ak_course_rail_at(course, seconds),
                 next = ak_course_rail_at(course, seconds + instant);
        return (ak_state){here, ak_scale(ak_sub(next, here), 1 / instant)};
    }
    if (seconds < course->stop && course->leg_count <= 1 && course->dash_left == 0) {
        return ak_motion_at(&course->motion, seconds);
    }
    aim_motion stretch = ak_course_stretch_at(course, seconds);
    return ak_motion_at(&stretch, seconds);
}

/* ---- Changing a course ---- */

void ak_course_add_leg(ak_course *course, ak_leg leg) {
    if (!(ak_sane_size(leg.start) && ak_sane(leg.height) && ak_sane(leg.rate))) return;
    uint32_t count = course->leg_count;
    while (count > 0 && course->legs[count - 1].start >= leg.start) count--;
    if (count == AK_LEGS) return;
    if (count == 0 && leg.start > 0) course->legs[count++] = (ak_leg){0};
    course->legs[count] = leg;
    course->leg_count = count + 1;
    if (count > 0) return;
    course->legs[0].height = 0;
    course->motion = motion_on_leg(course->motion, course->legs[0]);
}

void ak_course_scale(ak_course *course, double linear, double angular) {
    aim_motion *motion = &course->motion;
    motion->velocity = ak_scale(motion->velocity, linear);
    motion->turn_rate *= angular;
    if (course->dash_left > 0) {
        course->after_dash.velocity = ak_scale(course->after_dash.velocity, linear);
        course->after_dash.turn_rate *= angular;
    }
    if (course->leg_count == 0) return;
    /* A slope is climbed more slowly at a slower walk, but a fall takes the same time. */
    if (course->leg_count == 1 && course->legs[0].gravity == 0) course->legs[0].rate *= linear;
    *motion = motion_on_leg(*motion, course->legs[0]);
}

void ak_course_advance(ak_course *course, double seconds, double limit) {
    if (seconds == 0) return;
    if (seconds > limit) {
        aim_motion still =
            ak_motion_still(ak_course_at(course, limit).position, course->motion.axis);
        ak_course_init(course, &still);
        return;
    }
    aim_motion stretch = ak_course_stretch_at(course, seconds);
    ak_leg now = ak_course_leg_at(course, seconds);
    course->motion = ak_motion_until(&stretch, seconds, INFINITY);
    course->dash_left = seconds < course->stop ? ak_max(course->dash_left - seconds, 0) : 0;
    course->stop = INFINITY; /* The caller must look for walls again, from the new start. */
    if (course->leg_count == 0) return;
    uint32_t kept = 1;
    for (uint32_t i = 1; i < course->leg_count; i++) {
        ak_leg leg = course->legs[i];
        if (leg.start <= seconds) continue;
        course->legs[kept++] =
            (ak_leg){leg.start - seconds, leg.height - now.height, leg.rate, leg.gravity};
    }
    course->legs[0] = (ak_leg){0, 0, now.rate, now.gravity};
    course->vertical.floor += course->vertical.climb * seconds - now.height;
    course->leg_count = kept;
}

double ak_course_time_short_of(const ak_course *course, double time, double distance) {
    double walked = time - course->dash_left;
    if (course->dash_left > 0 && walked > 0) {
        double speed = ak_length(course->after_dash.velocity);
        if (speed * walked > distance) return time - distance / speed;
        distance -= speed * walked;
        time = course->dash_left;
    }
    double speed = ak_length(ak_course_run_at(course, 0).velocity);
    return speed * time > distance ? time - distance / speed : 0;
}

/* Casts rays along a motion, with the course's rise and fall, from the time `start` for so many
 * seconds. Returns the time at which the target's centre meets a wall, or INFINITY. */
static double time_of_wall(const ak_course *course, const ak_level *level, const aim_motion *run,
                           double start, double seconds) {
    enum { WALL_CHORDS = 16 }; /* The most rays that are cast. */
    double rate = fabs(run->turn_rate);
    bool bends = course->leg_count > 1 || !ak_is_zero(course->motion.acceleration);
    seconds = ak_min(seconds, rate > 0 ? 2 * AK_PI / rate : AIM_HUGE);
    int chords = (int)ak_clamp(ceil(rate * seconds / AK_CHORD_TURN), bends ? WALL_CHORDS / 2 : 1,
                               WALL_CHORDS);
    aim_vec3 from = ak_sub(ak_course_at(course, start).position, course->shift);
    for (int i = 0; i < chords; i++) {
        double time = start + seconds * (i + 1) / chords;
        aim_vec3 to = ak_sub(ak_motion_at(run, time).position, course->shift);
        to = ak_along(to, run->axis, ak_course_leg_at(course, time).height);
        double clear = level->ray_cast(level->user, from, to);
        if (clear < 1) return start + seconds * (i + clear) / chords;
        from = to;
    }
    return INFINITY;
}

/* Looks for a wall along one run of the course, and a radius beyond the time `end`. Returns the
 * time at which the target is a radius short of the wall, or INFINITY. */
static double time_of_halt(const ak_course *course, const ak_level *level, double start, double end,
                           double radius) {
    aim_motion run = ak_course_run_at(course, start);
    aim_vec3 velocity = ak_along(run.velocity, run.axis, ak_course_leg_at(course, start).rate);
    double speed = ak_length(velocity);
    if (!(speed > 0 && end > start)) return INFINITY;
    double margin = radius / speed;
    return ak_max(time_of_wall(course, level, &run, start, end - start + margin) - margin, start);
}

bool ak_course_stop_at_wall(ak_course *course, const ak_level *level, double seconds,
                            double radius) {
    if (!level->ray_cast || course->rails) return false;
    double dash = ak_min(course->dash_left, seconds);
    course->stop = INFINITY;
    if (dash > 0) course->stop = time_of_halt(course, level, 0, dash, radius);
    if (course->stop == INFINITY) course->stop = time_of_halt(course, level, dash, seconds, radius);
    if (course->stop == INFINITY) return false;
    /* A target that was climbing a slope stops climbing at the wall. */
    ak_leg leg = ak_course_leg_at(course, course->stop);
    leg.rate = 0;
    if (course->leg_count > 0 && leg.gravity == 0) ak_course_add_leg(course, leg);
    return true;
}
