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

ak_state ak_course_at(const ak_course *course, double seconds) {
    static const double instant = 1e-4; /* seconds */
    if (course->rails) {
        aim_vec3 here = rail_at(course, seconds), next = rail_at(course, seconds + instant);
        return (ak_state){here, ak_scale(ak_sub(next, here), 1 / instant)};
    }
    if (seconds < course->stop) return ak_motion_at(&course->motion, seconds);
    return (ak_state){.position = ak_motion_at(&course->motion, course->stop).position};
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
    int first = gun->arc == AIM_ARC_HIGH;
    rail_mark marks[3] = {start, start, end};
    for (int i = 0; i < RAIL_REFINEMENTS; i++) {
        marks[1] = mark_at(gun, course, aim->time);
        double error = ak_distance(marks[1].position, aim->point);
        if (error <= 1e-12 * ak_distance(aim->point, gun->path.breech)) return;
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

static ak_aim intercept_with_wall(const ak_gun *gun, const ak_course *course) {
    const aim_weapon *w = gun->weapon;
    double halt = course->stop - w->windup;
    const aim_motion stretches[] = {
        course->motion, ak_motion_still(ak_course_at(course, course->stop).position, gun->up)};
    const double starts[] = {0, ak_max(halt, 0)}, ends[] = {ak_min(halt, w->lifetime), w->lifetime};
    ak_aim aim;
    for (int i = 0; i < 2; i++) {
        int n = gun->arc == AIM_ARC_HIGH ? 1 - i : i;
        if (starts[n] > ends[n]) continue;
        if (ak_intercept_within(gun, &stretches[n], starts[n], ends[n], &aim) == AK_ROOT)
            return aim;
    }
    return ak_intercept_failed(gun, &stretches[1], AK_NO_ROOT);
}

void ak_course_intercept(const ak_gun *gun, const ak_course *course, ak_aim *aim) {
    if (course->rails) {
        *aim = intercept_on_rails(gun, course);
    } else if (course->stop < INFINITY) {
        *aim = intercept_with_wall(gun, course);
    } else {
        ak_intercept(gun, &course->motion, aim);
    }
}

bool ak_course_stop_at_wall(ak_course *course, const ak_level *level, double seconds,
                            double radius) {
    static const double chord_turn = 0.25; /* radians: the chord strays under 1 % of the radius */
    double speed = ak_length(course->motion.velocity), rate = fabs(course->motion.turn_rate);
    if (!level->ray_cast || course->rails || !(speed > 0 && seconds > 0)) return false;
    double margin = radius / speed;
    seconds = ak_min(seconds + margin, rate > 0 ? 2 * AK_PI / rate : AIM_HUGE);
    int chords = (int)ak_clamp(ceil(rate * seconds / chord_turn), 1, WALL_CHORDS);
    aim_vec3 from = ak_sub(course->motion.position, course->shift);
    for (int i = 0; i < chords; i++) {
        ak_state next = ak_motion_at(&course->motion, seconds * (i + 1) / chords);
        aim_vec3 to = ak_sub(next.position, course->shift);
        double clear = level->ray_cast(level->user, from, to);
        if (clear < 1) {
            course->stop = ak_max(seconds * (i + clear) / chords - margin, 0);
            return true;
        }
        from = to;
    }
    return false;
}
