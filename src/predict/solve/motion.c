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

aim_motion ak_course_stretch_at(const ak_course *course, double seconds) {
    aim_motion motion = course->motion;
    if (course->leg_count > 0) motion = motion_on_leg(motion, (ak_leg){0});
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
    if (seconds < course->stop && course->leg_count <= 1) {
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

bool ak_course_stop_at_wall(ak_course *course, const ak_level *level, double seconds,
                            double radius) {
    enum { WALL_CHORDS = 16 }; /* The most rays that are cast. */
    double speed = ak_length(course->motion.velocity), rate = fabs(course->motion.turn_rate);
    if (!level->ray_cast || course->rails || !(speed > 0 && seconds > 0)) return false;
    course->stop = INFINITY;
    double margin = radius / speed;
    bool bends = course->leg_count > 1 || !ak_is_zero(course->motion.acceleration);
    seconds = ak_min(seconds + margin, rate > 0 ? 2 * AK_PI / rate : AIM_HUGE);
    int chords = (int)ak_clamp(ceil(rate * seconds / AK_CHORD_TURN), bends ? WALL_CHORDS / 2 : 1,
                               WALL_CHORDS);
    aim_vec3 from = ak_sub(course->motion.position, course->shift);
    for (int i = 0; i < chords; i++) {
        ak_state next = ak_course_at(course, seconds * (i + 1) / chords);
        aim_vec3 to = ak_sub(next.position, course->shift);
        double clear = level->ray_cast(level->user, from, to);
        if (clear < 1) {
            course->stop = ak_max(seconds * (i + clear) / chords - margin, 0);
            /* A target that was climbing a slope stops climbing at the wall. */
            ak_leg leg = ak_course_leg_at(course, course->stop);
            leg.rate = 0;
            if (course->leg_count > 0 && leg.gravity == 0) ak_course_add_leg(course, leg);
            return true;
        }
        from = to;
    }
    return false;
}
