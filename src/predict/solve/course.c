/* A course is a run of simple motions, so the one solver serves each stretch in turn. */
#include "predict/solve/course.h"

enum {
    RAIL_CHORDS = 96,      /* With the growth below, they span some 300 times the first guess. */
    RAIL_REFINEMENTS = 60, /* Enough to settle on a corner, where each gains the least. */
    WALL_CHORDS = 16
};

static aim_vec3 rail_at(const ak_course *course, double seconds) {
    aim_vec3 position = ak_vec(0, 0, 0);
    if (!course->rails->rails(course->rails->user, seconds, &position)) {
        return ak_motion_at(&course->motion, seconds).position;
    }
    return ak_add(position, course->shift);
}

static ak_leg leg_from(const ak_leg *leg, double start) {
    double t = start - leg->start;
    return (ak_leg){start, leg->height + (leg->rate - leg->gravity * t / 2) * t,
                    leg->rate - leg->gravity * t, leg->gravity};
}

/* The motion with its rise and fall replaced by a leg that starts at 0. */
static aim_motion motion_on_leg(aim_motion motion, ak_leg leg) {
    aim_vec3 up = motion.axis;
    motion.position = ak_along(motion.position, up, leg.height);
    motion.velocity = ak_along(ak_across(motion.velocity, up), up, leg.rate);
    motion.acceleration = ak_along(ak_vec(0, 0, 0), up, -leg.gravity);
    return motion;
}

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

ak_leg ak_course_leg_at(const ak_course *course, double seconds) {
    if (course->leg_count == 0) return (ak_leg){.start = seconds};
    uint32_t n = 0;
    while (n + 1 < course->leg_count && course->legs[n + 1].start <= seconds) n++;
    return leg_from(&course->legs[n], seconds);
}

/* The motion that it has after so many seconds, traced back to the course's start. */
static aim_motion stretch_at(const ak_course *course, double seconds) {
    aim_motion motion = course->motion;
    if (course->leg_count > 0) motion = motion_on_leg(motion, (ak_leg){0});
    if (seconds >= course->stop) {
        motion = ak_motion_still(ak_motion_at(&motion, course->stop).position, motion.axis);
    }
    if (course->leg_count == 0) return motion;
    ak_leg leg = ak_course_leg_at(course, seconds);
    return motion_on_leg(motion, leg_from(&leg, 0));
}

void ak_course_scale(ak_course *course, double linear, double angular) {
    aim_motion *motion = &course->motion;
    motion->velocity = ak_scale(motion->velocity, linear);
    motion->turn_rate *= angular;
    if (course->leg_count == 0) return;
    /* A slope is climbed in step with the walk, but a fall takes its own time. */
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
    aim_motion stretch = stretch_at(course, seconds);
    ak_leg now = ak_course_leg_at(course, seconds);
    course->motion = ak_motion_until(&stretch, seconds, INFINITY);
    course->stop = INFINITY; /* Walls are looked for afresh, from here. */
    if (course->leg_count == 0) return;
    uint32_t kept = 1;
    for (uint32_t i = 1; i < course->leg_count; i++) {
        ak_leg leg = course->legs[i];
        if (leg.start <= seconds) continue;
        course->legs[kept++] =
            (ak_leg){leg.start - seconds, leg.height - now.height, leg.rate, leg.gravity};
    }
    course->legs[0] = (ak_leg){0, 0, now.rate, now.gravity};
    course->stance.floor += course->stance.climb * seconds - now.height;
    course->leg_count = kept;
}

ak_state ak_course_at(const ak_course *course, double seconds) {
    static const double instant = 1e-4; /* seconds */
    if (course->rails) {
        aim_vec3 here = rail_at(course, seconds), next = rail_at(course, seconds + instant);
        return (ak_state){here, ak_scale(ak_sub(next, here), 1 / instant)};
    }
    if (seconds < course->stop && course->leg_count <= 1) {
        return ak_motion_at(&course->motion, seconds);
    }
    aim_motion stretch = stretch_at(course, seconds);
    return ak_motion_at(&stretch, seconds);
}

/* A point on the rails, by the flight time of a shot that would meet the target there. */
typedef struct rail_mark {
    double time;
    aim_vec3 position;
} rail_mark;

static rail_mark mark_at(const ak_gun *gun, const ak_course *course, double time) {
    return (rail_mark){time, rail_at(course, gun->weapon->windup + time)};
}

static bool meets_chord(const ak_gun *gun, const rail_mark chord[2], ak_aim *aim) {
    double span = chord[1].time - chord[0].time;
    aim_motion line = {.axis = gun->up};
    if (span > 0) line.velocity = ak_scale(ak_sub(chord[1].position, chord[0].position), 1 / span);
    line.position =
        ak_along(chord[0].position, line.velocity, -chord[0].time - gun->weapon->windup);
    return ak_intercept_within(gun, &line, chord[0].time, chord[1].time, aim) == AK_ROOT;
}

/* Splits the chord where the shot meets it, until that point is on the rails. */
static void refine_on_rails(const ak_gun *gun, const ak_course *course, rail_mark start,
                            rail_mark end, ak_aim *aim) {
    static const double on_rails = 1e-12; /* of the range */
    int first = gun->arc == AIM_ARC_HIGH;
    rail_mark marks[3] = {start, start, end};
    for (int i = 0; i < RAIL_REFINEMENTS; i++) {
        marks[1] = mark_at(gun, course, aim->time);
        double error = ak_distance(marks[1].position, aim->point);
        if (error <= on_rails * ak_distance(aim->point, gun->path.breech)) return;
        int half = first;
        if (!meets_chord(gun, &marks[half], aim)) half = 1 - first;
        if (half != first && !meets_chord(gun, &marks[half], aim)) return;
        marks[half == 0 ? 2 : 0] = marks[1];
    }
}

static ak_aim intercept_on_rails(const ak_gun *gun, const ak_course *course) {
    static const double first_share = 1.0 / 24, growth = 1.07, shortest = 1e-3 /* seconds */;
    const aim_weapon *w = gun->weapon;
    rail_mark chord[2] = {mark_at(gun, course, 0)}, met[2] = {{0}};
    ak_aim aim = ak_aim_at(gun, chord[0].position);
    double span = ak_max(aim.time * first_share, shortest);
    bool found = false;
    for (int i = 1; i <= RAIL_CHORDS; i++) {
        double end = i == RAIL_CHORDS ? w->lifetime : ak_min(chord[0].time + span, w->lifetime);
        chord[1] = mark_at(gun, course, end);
        if (meets_chord(gun, chord, &aim)) {
            found = true;
            met[0] = chord[0];
            met[1] = chord[1];
        }
        if (end == w->lifetime || (found && gun->arc == AIM_ARC_LOW)) break;
        chord[0] = chord[1];
        span *= growth;
    }
    if (!found) return ak_intercept_failed(gun, &course->motion, AK_NO_ROOT);
    refine_on_rails(gun, course, met[0], met[1], &aim);
    return aim;
}

/* Stores the times at which its motion changes, from 0 to INFINITY. Returns how many. */
static uint32_t list_changes(const ak_course *course, double times[AK_LEGS + 2]) {
    uint32_t count = 1, legs = course->leg_count > 0 ? course->leg_count : 1;
    times[0] = 0;
    for (uint32_t i = 1; i <= legs; i++) {
        double next = i < legs ? course->legs[i].start : INFINITY;
        if (course->stop > times[count - 1] && course->stop < next) times[count++] = course->stop;
        times[count++] = next;
    }
    return count;
}

static ak_aim intercept_by_stretches(const ak_gun *gun, const ak_course *course) {
    const aim_weapon *w = gun->weapon;
    double times[AK_LEGS + 2];
    uint32_t stretches = list_changes(course, times) - 1;
    ak_aim aim;
    for (uint32_t i = 0; i < stretches; i++) {
        uint32_t n = gun->arc == AIM_ARC_HIGH ? stretches - 1 - i : i;
        double from = ak_max(times[n] - w->windup, 0);
        double to = ak_min(times[n + 1] - w->windup, w->lifetime);
        if (from > to) continue;
        aim_motion stretch = stretch_at(course, times[n]);
        if (ak_intercept_within(gun, &stretch, from, to, &aim) == AK_ROOT) return aim;
    }
    /* The reason lies in how it ends up moving, and the best effort is at where it is or halts. */
    aim_motion last = stretch_at(course, times[stretches - 1]);
    last.position = ak_course_at(course, course->stop < INFINITY ? course->stop : 0).position;
    return ak_intercept_failed(gun, &last, AK_NO_ROOT);
}

ak_aim ak_course_intercept_in_parts(const ak_gun *gun, const ak_course *course) {
    return course->rails ? intercept_on_rails(gun, course) : intercept_by_stretches(gun, course);
}

bool ak_course_stop_at_wall(ak_course *course, const ak_level *level, double seconds,
                            double radius) {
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
            ak_leg leg = ak_course_leg_at(course, course->stop);
            leg.rate = 0;
            if (course->leg_count > 0 && leg.gravity == 0) ak_course_add_leg(course, leg);
            return true;
        }
        from = to;
    }
    return false;
}
