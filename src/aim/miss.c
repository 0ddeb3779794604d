/* Finds the turn of the barrel that passes a moving target at a given distance. */
#include "aim/miss.h"

#include "predict/solve/flight.h"

enum { MISS_STEPS = 10, MISS_HALVINGS = 30, SCAN_PIECES = 24, MOST_SCAN_PIECES = 256 };

#define WIDEST_MISS (AK_PI / 2) /* Any wider, and the closest approach is at the muzzle. */

ak_aim ak_aim_turned(const ak_gun *gun, const ak_aim *aim, aim_vec3 axis, double radians) {
    ak_aim turned = *aim;
    aim_vec3 drifted = ak_unpowered_at(&gun->path, aim->time).position;
    turned.direction = ak_rotate(aim->direction, axis, radians);
    turned.point = ak_along(drifted, turned.direction, ak_distance(aim->point, drifted));
    return turned;
}

aim_vec3 ak_axis_ahead(const ak_gun *gun, const ak_aim *aim, aim_vec3 velocity, double clearance) {
    static const double negligible = 1e-9; /* of its speed: that much sideways is rounding */
    const aim_weapon *w = gun->weapon;
    aim_vec3 left = ak_cross(gun->up, aim->direction), axis = gun->up;
    /* A lob swings about `up`, and keeps its arc, unless it comes down too near for that to help.
     */
    bool lobbed = w->ground_speed > 0 || ak_falls(&gun->path);
    if (!lobbed ||
        ak_length(ak_across(ak_sub(aim->point, gun->path.breech), gun->up)) < 2 * clearance) {
        if (!ak_is_direction(left)) left = ak_any_across(gun->up);
        axis = ak_unit_or(ak_cross(aim->direction, left), gun->up);
    }
    aim_vec3 relative = ak_sub(velocity, gun->inherited);
    bool rightward = ak_dot(relative, left) < -negligible * ak_size(relative) * ak_size(left);
    return rightward ? ak_scale(axis, -1) : axis;
}

typedef struct miss_problem {
    const ak_gun *gun;
    const ak_course *course;
    const ak_aim *lead;
    aim_vec3 axis;
    double clearance;
} miss_problem;

static ak_flight flight_turned(const miss_problem *p, double angle) {
    ak_aim aim = *p->lead;
    if (angle != 0) aim.direction = ak_rotate(aim.direction, p->axis, angle);
    return ak_flight_aimed(p->gun, &aim);
}

static ak_state target_after(const miss_problem *p, double flight_time) {
    ak_count_task(p->gun->effort, AK_TASK_COURSE_POINT);
    return ak_course_at(p->course, p->gun->weapon->windup + flight_time);
}

/* Newton's method on the angle and the time of closest approach together. Across the relative
 * velocity the shot is at r, and a radian moves it by k: solve |r + k step| = clearance. */
static bool converge_on_miss(const miss_problem *p, ak_state target, double *angle) {
    static const double settled = 1e-3; /* The error left is under its square. */
    const aim_weapon *w = p->gun->weapon;
    const aim_vec3 flat = ak_across(p->lead->direction, p->axis), side = ak_cross(p->axis, flat);
    aim_vec3 direction = p->lead->direction, swing = side;
    double t = p->lead->time;
    *angle = 0;
    for (int i = 0; i < MISS_STEPS; i++) {
        ak_reach reach = ak_reach_at(&p->gun->path, p->lead->speed - w->speed, t);
        ak_state unpowered = ak_unpowered_at(&p->gun->path, t);
        aim_vec3 r = ak_along(ak_sub(unpowered.position, target.position), direction, reach.start);
        aim_vec3 v = ak_along(ak_sub(unpowered.velocity, target.velocity), direction, reach.speed);
        double per_vv = 1 / ak_dot(v, v), rv = ak_dot(r, v), sv = ak_dot(swing, v);
        double late = rv * per_vv, arm = reach.start - reach.speed * late;
        double kk = ak_dot(swing, swing) - sv * sv * per_vv, rk = ak_dot(r, swing) - sv * late;
        double shortfall = p->clearance * p->clearance - (ak_dot(r, r) - rv * late);
        double step = (sqrt(rk * rk + kk * shortfall) - rk) / (kk * arm);
        *angle += step;
        t -= late + sv * per_vv * arm * step;
        if (!(*angle > 0 && *angle < WIDEST_MISS && t > 0 && t < w->lifetime)) return false;
        if (fabs(step) <= settled * *angle && fabs(late) <= 3 * settled * t) return true;
        ak_angle turn = ak_sincos(*angle);
        direction = ak_along(ak_along(p->lead->direction, flat, turn.cos - 1), side, turn.sin);
        swing = ak_along(ak_scale(side, turn.cos), flat, -turn.sin);
        target = target_after(p, t);
    }
    return false;
}

static aim_pass scan_between(const miss_problem *p, const ak_flight *flight, double from, double to,
                             int pieces) {
    aim_pass best = {.distance = AIM_HUGE};
    double t0 = from;
    aim_vec3 p0 = target_after(p, from).position;
    for (int i = 1; i <= pieces; i++) {
        double t1 = from + (to - from) * i / pieces;
        aim_vec3 p1 = target_after(p, t1).position;
        aim_pass pass = ak_flight_pass(flight, t0, p0, t1, p1);
        if (pass.distance < best.distance) best = pass;
        t0 = t1;
        p0 = p1;
    }
    return best;
}

/* The closest approach over the whole encounter: in chords, and then finer ones round the best. */
static double closest_approach(const miss_problem *p, double angle) {
    static const double encounter = 4 /* flight times */, chord_turn = 0.1 /* radians */;
    ak_flight flight = flight_turned(p, angle);
    double end = ak_min(encounter * p->lead->time, flight.lifetime);
    double turns = fabs(p->course->motion.turn_rate) * end / chord_turn;
    int pieces =
        (int)ak_clamp(turns, p->course->rails ? 4 * SCAN_PIECES : SCAN_PIECES, MOST_SCAN_PIECES);
    double t = scan_between(p, &flight, 0, end, pieces).time, span = end / pieces;
    return scan_between(p, &flight, ak_max(t - span, 0), t + span, SCAN_PIECES).distance;
}

/* A straight shot that outruns a gently turning target passes it only once. */
static bool passes_once(const miss_problem *p) {
    const aim_motion *m = &p->course->motion;
    if (!ak_course_is_one_motion(p->course)) return false;
    if (ak_falls(&p->gun->path) || !ak_is_zero(m->acceleration)) return false;
    double speed = ak_length(m->velocity);
    double closing = p->lead->speed - ak_size(p->gun->inherited) - speed;
    return closing > 0 && speed * fabs(m->turn_rate) * p->clearance < closing * closing;
}

/* The slow, sure way: widen until it clears, then halve the difference. */
static bool search_for_miss(const miss_problem *p, double *angle) {
    static const double first_try = WIDEST_MISS / 256, growth = 1.4;
    double inside = 0;
    *angle = first_try;
    while (closest_approach(p, *angle) < p->clearance) {
        if (*angle == WIDEST_MISS) return false;
        inside = *angle;
        *angle = ak_min(*angle * growth, WIDEST_MISS);
    }
    for (int i = 0; i < MISS_HALVINGS; i++) {
        double middle = (inside + *angle) / 2;
        *(closest_approach(p, middle) < p->clearance ? &inside : angle) = middle;
    }
    return true;
}

static bool find_miss(const miss_problem *p, ak_state target, double *angle) {
    static const double agreed = 0.999; /* The scan's chords are good to about this. */
    const aim_weapon *w = p->gun->weapon;
    bool at_once = w->windup == 0 && !p->course->rails;
    aim_vec3 at_launch = at_once ? p->course->motion.position : target_after(p, 0).position;
    double range = ak_distance(at_launch, p->gun->path.breech);
    *angle = WIDEST_MISS;
    if (range <= p->clearance && w->muzzle == 0) return false;
    if (w->hitscan) {
        if (range > p->clearance) *angle = ak_asin(p->clearance / range);
        return range > p->clearance;
    }
    if (p->lead->status == AIM_OK && converge_on_miss(p, target, angle) &&
        (passes_once(p) || closest_approach(p, *angle) >= agreed * p->clearance)) {
        return true;
    }
    *angle = 0;
    if (p->lead->status != AIM_OK && closest_approach(p, 0) >= p->clearance) return true;
    return search_for_miss(p, angle);
}

bool ak_miss(const ak_gun *gun, const ak_course *course, double clearance, ak_side side,
             ak_aim *aim) {
    miss_problem p = {gun, course, aim, .clearance = clearance};
    ak_state target = target_after(&p, aim->time);
    p.axis = ak_axis_ahead(gun, aim, target.velocity, clearance);
    if (side == AK_BEHIND) p.axis = ak_scale(p.axis, -1);
    double angle = 0;
    bool found = find_miss(&p, target, &angle);
    *aim = ak_aim_turned(gun, aim, p.axis, angle);
    return found;
}
