/* Aims a gun at a target that follows one motion, a course of several, or the host's rails. */
#include "predict/solve/solver.h"

/* ---- One motion ---- */

void ak_intercept(const ak_gun *gun, const aim_motion *target, ak_aim *aim) {
    const aim_weapon *w = gun->weapon;
    bool plain = w->speed > 0 && gun->path.burning.gain == 0 && gun->arc == AIM_ARC_LOW &&
                 gun->path.drag == 0 && !ak_barrel_is_offset(w);
    ak_count_task(gun->effort, AK_TASK_SHORTCUT);
    if (plain && ak_intercept_shortcut(gun, target, aim)) return;
    ak_found found = ak_intercept_within(gun, target, 0, w->lifetime, aim);
    if (found != AK_ROOT) *aim = ak_fallback_aim(gun, target, found);
}

ak_aim ak_aim_at(const ak_gun *gun, aim_vec3 point) {
    aim_motion still = ak_motion_still(point, gun->up);
    ak_aim aim;
    ak_intercept(gun, &still, &aim);
    return aim;
}

/* ---- A course of several motions, which are solved in turn ---- */

enum { MOST_CHANGES = AK_LEGS + 3 }; /* The legs, the end of a dash, a wall, and INFINITY. */

/* Stores the times at which the course's motion changes, from 0 to INFINITY. Returns their count.
 */
static uint32_t list_changes(const ak_course *course, double times[MOST_CHANGES]) {
    const double others[] = {ak_min(course->dash_left, course->stop), course->stop};
    uint32_t count = 1, legs = course->leg_count > 0 ? course->leg_count : 1;
    times[0] = 0;
    for (uint32_t i = 1; i <= legs; i++) {
        double next = i < legs ? course->legs[i].start : INFINITY;
        for (int n = 0; n < 2; n++) {
            if (others[n] > times[count - 1] && others[n] < next) times[count++] = others[n];
        }
        times[count++] = next;
    }
    return count;
}

static ak_aim intercept_by_stretches(const ak_gun *gun, const ak_course *course) {
    const aim_weapon *w = gun->weapon;
    double times[MOST_CHANGES];
    uint32_t stretches = list_changes(course, times) - 1;
    ak_aim aim;
    for (uint32_t i = 0; i < stretches; i++) {
        uint32_t n = gun->arc == AIM_ARC_HIGH ? stretches - 1 - i : i;
        double from = ak_max(times[n] - w->windup, 0);
        double to = ak_min(times[n + 1] - w->windup, w->lifetime);
        if (from > to) continue;
        aim_motion stretch = ak_course_stretch_at(course, times[n]);
        if (ak_intercept_within(gun, &stretch, from, to, &aim) == AK_ROOT) return aim;
    }
    /* The reason for failing comes from the last stretch's velocity. The fallback aims at where the
     * target halts, or else at where it is now. */
    aim_motion last = ak_course_stretch_at(course, times[stretches - 1]);
    last.position = ak_course_at(course, course->stop < INFINITY ? course->stop : 0).position;
    return ak_fallback_aim(gun, &last, AK_NO_ROOT);
}

/* ---- Rails, which are taken as a chain of straight chords ---- */

enum {
    RAIL_CHORDS = 96,     /* They span some 300 times the flight time to the target's start. */
    RAIL_REFINEMENTS = 60 /* Enough to settle on a corner, where a refinement gains the least. */
};

/* Where the target is on its rails when a shot has flown for `time`. */
typedef struct rail_point {
    double time;
    aim_vec3 position;
} rail_point;

static rail_point rail_point_at(const ak_gun *gun, const ak_course *course, double time) {
    return (rail_point){time, ak_course_rail_at(course, gun->weapon->windup + time)};
}

static bool meets_chord(const ak_gun *gun, const rail_point chord[2], ak_aim *aim) {
    double span = chord[1].time - chord[0].time;
    aim_motion line = {.axis = gun->up};
    if (span > 0) line.velocity = ak_scale(ak_sub(chord[1].position, chord[0].position), 1 / span);
    line.position =
        ak_along(chord[0].position, line.velocity, -chord[0].time - gun->weapon->windup);
    return ak_intercept_within(gun, &line, chord[0].time, chord[1].time, aim) == AK_ROOT;
}

/* Splits the chord at the time when the shot meets it, and solves again on the halves. Repeats
 * until the meeting is on the rails themselves. */
static void refine_on_rails(const ak_gun *gun, const ak_course *course, rail_point start,
                            rail_point end, ak_aim *aim) {
    static const double on_rails = 1e-12; /* The error allowed, as a share of the range. */
    int first = gun->arc == AIM_ARC_HIGH;
    rail_point points[3] = {start, start, end};
    for (int i = 0; i < RAIL_REFINEMENTS; i++) {
        points[1] = rail_point_at(gun, course, aim->time);
        double error = ak_distance(points[1].position, aim->point);
        if (error <= on_rails * ak_distance(aim->point, gun->path.breech)) return;
        int half = first;
        if (!meets_chord(gun, &points[half], aim)) half = 1 - first;
        if (half != first && !meets_chord(gun, &points[half], aim)) return;
        points[half == 0 ? 2 : 0] = points[1];
    }
}

static ak_aim intercept_on_rails(const ak_gun *gun, const ak_course *course) {
    /* The first chord spans this share of the flight time to where the target starts, but at least
     * `shortest` seconds. Each further chord is `growth` times as long. */
    static const double first_share = 1.0 / 24, growth = 1.07, shortest = 1e-3;
    const aim_weapon *w = gun->weapon;
    rail_point chord[2] = {rail_point_at(gun, course, 0)}, met[2] = {{0}};
    ak_aim aim = ak_aim_at(gun, chord[0].position);
    double span = ak_max(aim.time * first_share, shortest);
    bool found = false;
    for (int i = 1; i <= RAIL_CHORDS; i++) {
        double end = i == RAIL_CHORDS ? w->lifetime : ak_min(chord[0].time + span, w->lifetime);
        chord[1] = rail_point_at(gun, course, end);
        if (meets_chord(gun, chord, &aim)) {
            found = true;
            met[0] = chord[0];
            met[1] = chord[1];
        }
        if (end == w->lifetime || (found && gun->arc == AIM_ARC_LOW)) break;
        chord[0] = chord[1];
        span *= growth;
    }
    if (!found) return ak_fallback_aim(gun, &course->motion, AK_NO_ROOT);
    refine_on_rails(gun, course, met[0], met[1], &aim);
    return aim;
}

void ak_course_intercept(const ak_gun *gun, const ak_course *course, ak_aim *aim) {
    if (ak_course_is_one_motion(course)) {
        ak_intercept(gun, &course->motion, aim);
    } else {
        *aim =
            course->rails ? intercept_on_rails(gun, course) : intercept_by_stretches(gun, course);
    }
}

/* ---- The public call ---- */

aim_problem aim_default_problem(void) {
    return (aim_problem){.weapon = aim_default_weapon(), .up = {0, 0, 1}};
}

static aim_status problem_status(const aim_problem *problem) {
    if (!problem) return AIM_BAD_ARGUMENT;
    aim_status status = ak_weapon_status(&problem->weapon);
    if (status != AIM_OK) return status;
    bool sane = ak_sane_vec(problem->from) && ak_sane_vec(problem->shooter_velocity) &&
                ak_is_direction(problem->up) && ak_motion_sane(&problem->target);
    return sane ? AIM_OK : AIM_BAD_ARGUMENT;
}

aim_shot ak_solve(const aim_problem *problem, ak_task_counts *effort) {
    aim_status status = problem_status(problem);
    if (status != AIM_OK) return ak_shot_refused(status);
    aim_vec3 up = ak_unit_or(problem->up, problem->up);
    ak_gun gun;
    ak_gun_init(&gun, &problem->weapon, problem->from, problem->shooter_velocity, up);
    gun.effort = effort;
    aim_motion upright;
    const aim_motion *target = &problem->target;
    if (ak_turns(target)) {
        upright = *target;
        upright.axis = ak_unit_or(target->axis, up);
        target = &upright;
    }
    ak_aim aim;
    ak_intercept(&gun, target, &aim);
    if (!ak_aim_finite(&aim)) return ak_shot_refused(AIM_BAD_ARGUMENT);
    return ak_shot_of(&gun, &aim);
}

aim_shot aim_intercept(const aim_problem *problem) {
    return ak_solve(problem, NULL);
}
