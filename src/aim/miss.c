/* Finds the turn of the barrel that passes a moving target at a given distance. */
#include "aim/miss.h"

#include "aim/approach.h"

enum { MISS_STEPS = 10 };
enum { MISS_HALVINGS = 15 }; /* To 1e-5 of the angle. The nearer the graze, the dearer each is. */

#define WIDEST_MISS (AK_PI / 2) /* Any wider, and the closest approach is at the muzzle. */
#define NEGLIGIBLE 1e-9         /* of a speed: that much of it sideways is rounding */

ak_aim ak_aim_turned(const ak_gun *gun, const ak_aim *aim, aim_vec3 axis, double radians) {
    ak_aim turned = *aim;
    aim_vec3 drifted = ak_unpowered_at(&gun->path, aim->time).position;
    double reach = ak_distance(aim->point, drifted);
    turned.direction = ak_rotate(aim->direction, axis, radians);
    if (ak_barrel_is_offset(gun->weapon)) {
        reach = ak_dot(ak_sub(aim->point, drifted), aim->direction);
        drifted = ak_add(drifted, ak_barrel_offset(gun->weapon, gun->up, turned.direction));
    }
    turned.point = ak_along(drifted, turned.direction, reach);
    return turned;
}

/* A 2D game leaves z at 0, so if `up` lies in that plane and a target moves in it, a miss to the
 * side would pass through the target on the screen. */
static bool is_side_on(const ak_situation *s, const ak_aim *aim, aim_vec3 velocity) {
    return s->side_on || (s->gun.up.z == 0 && s->from.z == 0 && aim->direction.z == 0 &&
                          velocity.z == 0 && !ak_is_zero(velocity));
}

/* Which way a turn about this axis moves the shot's pass of a target with this velocity. Raising
 * the barrel lifts a bullet's, but brings a high lob's nearer. */
static aim_vec3 pass_moved_by(const ak_gun *gun, const ak_aim *aim, aim_vec3 axis,
                              aim_vec3 velocity) {
    ak_flight flight = ak_flight_aimed(gun, aim);
    aim_vec3 way = aim->direction;
    if (!flight.hitscan)
        way = ak_unit_or(ak_sub(ak_flight_at(&flight, aim->time).velocity, velocity), way);
    return ak_across(ak_cross(axis, aim->direction), way);
}

/* The axis or its opposite: the one that moves the pass toward `wanted`, or else toward `tie`. */
static aim_vec3 axis_toward(aim_vec3 axis, aim_vec3 moved, aim_vec3 wanted, aim_vec3 tie) {
    double lean = ak_dot(moved, wanted);
    if (!(fabs(lean) > NEGLIGIBLE * ak_size(wanted))) lean = ak_dot(moved, tie);
    return lean < 0 ? ak_scale(axis, -1) : axis;
}

static aim_vec3 axis_in_plane(const ak_gun *gun, const ak_aim *aim, aim_vec3 velocity) {
    aim_vec3 axis = ak_vec(0, 0, 1);
    return axis_toward(axis, pass_moved_by(gun, aim, axis, velocity), velocity, gun->up);
}

aim_vec3 ak_axis_ahead(const ak_situation *s, const ak_aim *aim, aim_vec3 velocity,
                       double clearance) {
    const ak_gun *gun = &s->gun;
    if (is_side_on(s, aim, velocity)) return axis_in_plane(gun, aim, velocity);
    aim_vec3 left = ak_cross(gun->up, aim->direction), axis = gun->up;
    /* A lob swings about `up` and keeps its arc, unless it comes down too near for that to help. */
    bool lobbed = gun->weapon->ground_speed > 0 || ak_falls(&gun->path);
    if (!lobbed ||
        ak_length(ak_across(ak_sub(aim->point, gun->path.breech), gun->up)) < 2 * clearance) {
        if (!ak_is_direction(left)) left = ak_any_across(gun->up);
        axis = ak_unit_or(ak_cross(aim->direction, left), gun->up);
    }
    aim_vec3 relative = ak_sub(velocity, gun->inherited);
    bool rightward = ak_dot(relative, left) < -NEGLIGIBLE * ak_size(relative) * ak_size(left);
    return rightward ? ak_scale(axis, -1) : axis;
}

static aim_vec3 axis_for_side(const ak_situation *s, const ak_aim *aim, aim_vec3 velocity,
                              double clearance, ak_side side) {
    aim_vec3 axis = ak_axis_ahead(s, aim, velocity, clearance), up = s->gun.up;
    if (side == AK_AHEAD || side == AK_BEHIND) return side == AK_AHEAD ? axis : ak_scale(axis, -1);
    aim_vec3 left = ak_unit_or(ak_cross(up, aim->direction), ak_any_across(up));
    if (side == AK_OVER) axis = left;
    if (side != AK_OVER && side != AK_FACING && !s->side_on && is_side_on(s, aim, velocity))
        axis = ak_cross(aim->direction, left);
    aim_vec3 moved = pass_moved_by(&s->gun, aim, axis, velocity);
    if (side == AK_OVER) return axis_toward(axis, moved, up, aim->direction);
    if (side == AK_FACING) return axis_toward(axis, moved, s->target->facing, moved);
    if (s->side_on) left = ak_cross(ak_vec(0, 0, 1), aim->direction);
    aim_vec3 swing = ak_cross(axis, aim->direction);
    return axis_toward(axis, swing, ak_scale(left, side == AK_LEFT ? 1 : -1), swing);
}

typedef struct miss_problem {
    const ak_gun *gun;
    const ak_course *course;
    const ak_aim *lead;
    aim_vec3 axis, stem;
    double clearance;
} miss_problem;

/* Whether the shot keeps this share of the clearance over the whole encounter. */
static bool clears(const miss_problem *p, double angle, double share) {
    static const double flights = 4; /* The encounter lasts this many of the lead's. */
    ak_encounter encounter = {p->gun, p->course, p->stem, flights * p->lead->time};
    ak_aim aim = *p->lead;
    if (angle != 0) aim.direction = ak_rotate(aim.direction, p->axis, angle);
    return !ak_comes_within(&encounter, &aim, share * p->clearance);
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
        if (ak_barrel_is_offset(w)) r = ak_add(r, ak_barrel_offset(w, p->gun->up, direction));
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

/* A straight shot that outruns a gently turning target passes it only once. */
static bool passes_once(const miss_problem *p) {
    const aim_motion *m = &p->course->motion;
    const aim_weapon *w = p->gun->weapon;
    if (!ak_course_is_one_motion(p->course) || !ak_is_zero(p->stem)) return false;
    if (w->drag + w->friction > 0) return false;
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
    while (!clears(p, *angle, 1)) {
        if (*angle == WIDEST_MISS) return false;
        inside = *angle;
        *angle = ak_min(*angle * growth, WIDEST_MISS);
    }
    for (int i = 0; i < MISS_HALVINGS; i++) {
        double middle = (inside + *angle) / 2;
        *(clears(p, middle, 1) ? angle : &inside) = middle;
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
    if (range <= p->clearance) return false;
    if (w->hitscan) {
        *angle = ak_asin(p->clearance / range);
        bool plain = ak_is_zero(p->stem) && !ak_barrel_is_offset(w);
        return plain || search_for_miss(p, angle);
    }
    if (p->lead->status == AIM_OK && converge_on_miss(p, target, angle) &&
        (passes_once(p) || clears(p, *angle, agreed))) {
        return true;
    }
    *angle = 0;
    if (p->lead->status != AIM_OK && clears(p, 0, 1)) return true;
    return search_for_miss(p, angle);
}

bool ak_miss(const ak_situation *s, const ak_course *course, double clearance, ak_side side,
             ak_aim *aim) {
    const ak_gun *gun = &s->gun;
    miss_problem p = {gun, course, aim, .stem = ak_target_stem(s), .clearance = clearance};
    ak_state target = target_after(&p, aim->time);
    p.axis = axis_for_side(s, aim, target.velocity, clearance, side);
    double angle = 0;
    bool found = find_miss(&p, target, &angle);
    *aim = ak_aim_turned(gun, aim, p.axis, angle);
    return found;
}
