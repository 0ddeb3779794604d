/* Deliberate misses: which way to turn the barrel, and how far, for shot:miss() and spare(). */
#include "aim/miss.h"

#include "aim/impact.h"
#include "aim/lead.h"

/* ---- Which way to turn ---------------------------------------------------------------------- */

#define NEGLIGIBLE 1e-9 /* A sideways part under this share of a vector is only rounding. */

/* How far the shot goes under its own power, from `drifted`, where it would be with none. */
static double reach_of_aim(const ak_gun *gun, const ak_aim *aim, aim_vec3 drifted) {
    return ak_barrel_is_offset(gun->weapon) ? ak_dot(ak_sub(aim->point, drifted), aim->direction)
                                            : ak_distance(aim->point, drifted);
}

/* The same shot, fired in another direction. */
static ak_aim aim_redirected(const ak_gun *gun, const ak_aim *aim, aim_vec3 direction) {
    aim_vec3 drifted = ak_unpowered_at(&gun->path, aim->time).position;
    double reach = reach_of_aim(gun, aim, drifted);
    if (ak_barrel_is_offset(gun->weapon))
        drifted = ak_add(drifted, ak_barrel_offset(gun->weapon, gun->up, direction));
    ak_aim turned = *aim;
    turned.direction = direction;
    turned.point = ak_along(drifted, direction, reach);
    return turned;
}

ak_aim ak_aim_turned(const ak_gun *gun, const ak_aim *aim, aim_vec3 axis, double radians) {
    return aim_redirected(gun, aim, ak_rotate(aim->direction, axis, radians));
}

/* The axis that turns a line straight to its left. For a level line that is `up`. */
static aim_vec3 axis_to_left(aim_vec3 line, aim_vec3 up) {
    if (ak_dot(line, up) == 0) return up;
    aim_vec3 left = ak_cross(up, line);
    if (!(ak_size(left) > NEGLIGIBLE * ak_size(line))) left = ak_cross(up, ak_any_across(up));
    return ak_unit_or(ak_cross(line, left), up);
}

/* A lob's barrel points above the line of sight by as much as the shot will drop. Turning a steep
 * barrel by the whole angle would move the landing far more than that. So the line of sight is
 * turned, and the allowance for the drop is put back. */
ak_aim ak_aim_swung(const ak_gun *gun, const ak_aim *aim, double radians) {
    if (!ak_falls(&gun->path) || aim->time == 0)
        return ak_aim_turned(gun, aim, axis_to_left(aim->direction, gun->up), radians);
    aim_vec3 drifted = ak_unpowered_at(&gun->path, aim->time).position;
    aim_vec3 coasted = ak_along(gun->path.breech, gun->inherited, aim->time);
    double drop = ak_dot(ak_sub(coasted, drifted), gun->up);
    aim_vec3 thrown = ak_scale(aim->direction, reach_of_aim(gun, aim, drifted));
    aim_vec3 sight = ak_along(thrown, gun->up, -drop);
    thrown = ak_along(ak_rotate(sight, axis_to_left(sight, gun->up), radians), gun->up, drop);
    return aim_redirected(gun, aim, ak_unit_or(thrown, aim->direction));
}

/* How a target moves: in the world, and in the frame that it shares with the shooter. */
typedef struct target_movement {
    aim_vec3 velocity, frame;
    aim_vec3 own; /* The velocity within the frame. */
} target_movement;

static target_movement movement_of(aim_vec3 velocity, aim_vec3 frame) {
    aim_vec3 own = ak_sub(velocity, frame);
    bool stands = ak_size(own) < NEGLIGIBLE * ak_size(frame);
    return (target_movement){velocity, frame, stands ? ak_vec(0, 0, 0) : own};
}

/* Whether a miss must keep to the plane z = 0. That is so in a side_on world, and also where `up`,
 * the shooter and the moving target all lie in that plane. Such a game is taken to be 2D, and a
 * miss along z would pass through the target on its screen. */
static bool is_side_on(const ak_shot_context *ctx, const ak_aim *aim, aim_vec3 velocity) {
    return ctx->side_on || (ctx->gun.up.z == 0 && ctx->from.z == 0 && aim->direction.z == 0 &&
                            velocity.z == 0 && !ak_is_zero(velocity));
}

/* Which way the shot's closest pass moves, relative to a target with this velocity, when the barrel
 * turns about `axis`. Raising the barrel lifts a bullet's pass, but brings a high lob's nearer. */
static aim_vec3 pass_moved_by(const ak_gun *gun, const ak_aim *aim, aim_vec3 axis,
                              aim_vec3 velocity) {
    ak_trajectory trajectory = ak_trajectory_aimed(gun, aim);
    aim_vec3 way = aim->direction;
    if (!trajectory.hitscan)
        way = ak_unit_or(ak_sub(ak_trajectory_at(&trajectory, aim->time).velocity, velocity), way);
    return ak_across(ak_cross(axis, aim->direction), way);
}

/* Returns `axis` or its opposite, whichever moves the pass toward `wanted`. `moved` is the way that
 * `axis` itself moves the pass. If `moved` is at right angles to `wanted`, `tie` decides instead.
 */
static aim_vec3 axis_toward(aim_vec3 axis, aim_vec3 moved, aim_vec3 wanted, aim_vec3 tie) {
    double lean = ak_dot(moved, wanted);
    if (!(fabs(lean) > NEGLIGIBLE * ak_size(wanted))) lean = ak_dot(moved, tie);
    return lean < 0 ? ak_scale(axis, -1) : axis;
}

/* A lob turns about `up`, which keeps its arc. But such a turn hardly moves a shot that lands near
 * the shooter, or steeply above or below it. */
static bool turns_about_up(const ak_gun *gun, const ak_aim *aim, aim_vec3 frame, double clearance) {
    if (gun->weapon->ground_speed == 0 && !ak_falls(&gun->path)) return false;
    aim_vec3 sight = ak_along(ak_sub(aim->point, gun->path.breech), frame, -aim->time);
    double ground = ak_length(ak_across(sight, gun->up));
    return ground >= 2 * clearance && ground >= fabs(ak_dot(sight, gun->up));
}

/* The axis that turns `aim` ahead of a moving target. If the target is not crossing the line of
 * fire, the axis turns the aim to the left, or in a side-on game over the top. `clearance` is
 * roughly how far the turn has to move the shot. */
static aim_vec3 axis_ahead(const ak_shot_context *ctx, const ak_aim *aim, const target_movement *m,
                           double clearance) {
    const ak_gun *gun = &ctx->gun;
    if (is_side_on(ctx, aim, m->own)) {
        aim_vec3 z = ak_vec(0, 0, 1);
        return axis_toward(z, pass_moved_by(gun, aim, z, m->velocity), m->own, gun->up);
    }
    aim_vec3 left = ak_cross(gun->up, aim->direction), axis = gun->up;
    if (!turns_about_up(gun, aim, m->frame, clearance)) {
        if (!ak_is_direction(left)) left = ak_any_across(gun->up);
        axis = ak_unit_or(ak_cross(aim->direction, left), gun->up);
    }
    bool rightward = ak_dot(m->own, left) < -NEGLIGIBLE * ak_size(m->velocity) * ak_size(left);
    return rightward ? ak_scale(axis, -1) : axis;
}

static aim_vec3 axis_for_side(const ak_shot_context *ctx, const ak_aim *aim,
                              const target_movement *m, double clearance, ak_side side) {
    aim_vec3 axis = axis_ahead(ctx, aim, m, clearance), up = ctx->gun.up;
    if (side == AK_AHEAD || side == AK_BEHIND) return side == AK_AHEAD ? axis : ak_scale(axis, -1);
    aim_vec3 left = ak_unit_or(ak_cross(up, aim->direction), ak_any_across(up));
    if (side == AK_OVER) axis = left;
    if (side != AK_OVER && side != AK_FACING && !ctx->side_on && is_side_on(ctx, aim, m->own))
        axis = ak_cross(aim->direction, left);
    aim_vec3 moved = pass_moved_by(&ctx->gun, aim, axis, m->velocity);
    if (side == AK_OVER) return axis_toward(axis, moved, up, aim->direction);
    if (side == AK_FACING) return axis_toward(axis, moved, ctx->target->facing, moved);
    if (ctx->side_on) left = ak_cross(ak_vec(0, 0, 1), aim->direction);
    aim_vec3 swing = ak_cross(axis, aim->direction);
    return axis_toward(axis, swing, ak_scale(left, side == AK_LEFT ? 1 : -1), swing);
}

/* ---- Keeping a blast off the target --------------------------------------------------------- */

/* A shot that passes its target may still burst near it, on a wall, on another body or at the end
 * of its flight. */
typedef struct burst_problem {
    const ak_shot_context *ctx;
    const ak_aim *at_target;
    aim_vec3 axes[3]; /* The ways to turn from that aim, the most wanted first. */
    double limit;     /* The widest turn. */
    double wanted;    /* The clear air between the blast and the target. */

    const void *user;
    bool (*passes)(const void *user, aim_vec3 axis, double angle);
    double (*air_from)(const void *user, const ak_stop *burst); /* To the target's surface. */
} burst_problem;

/* The clear air between the target and the blast of a turned shot. It is -INFINITY if the shot
 * itself does not pass the target. */
static double air_from_blast(const burst_problem *p, aim_vec3 axis, double angle) {
    if (!p->passes(p->user, axis, angle)) return -INFINITY;
    ak_aim aim = ak_aim_turned(&p->ctx->gun, p->at_target, axis, angle);
    ak_stop burst = ak_foresee_stop(p->ctx, &aim, NULL);
    return p->air_from(p->user, &burst) - p->ctx->gun.weapon->blast;
}

/* Finds the least turn that is wide enough, between one that is not and one that is. If the burst
 * leaps away there, the shot only just clips or clears a corner, which a game's own collisions may
 * judge otherwise. So the turn is then taken well past the corner. */
static double narrow_turn(const burst_problem *p, aim_vec3 axis, double inside, double wide) {
    enum { HALVINGS = 6 };
    double margin = (wide - inside) / 2;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (inside + wide) / 2;
        *(air_from_blast(p, axis, middle) >= p->wanted ? &wide : &inside) = middle;
    }
    double leap = air_from_blast(p, axis, wide) - air_from_blast(p, axis, inside);
    double past = ak_min(wide + margin, p->limit);
    return leap > ak_hit_radius(p->ctx) && air_from_blast(p, axis, past) >= p->wanted ? past : wide;
}

/* Widens a turn of `least` about each axis in turn, until the blast is far enough off. If none is,
 * the aim becomes the one that came nearest. Returns whether that blast misses the target. */
static bool keep_blast_off(const burst_problem *p, double least, ak_aim *aim) {
    static const double growth = 1.4, narrowest = 1.0 / 64; /* of the limit */
    double most_air = -INFINITY;
    for (const aim_vec3 *axis = p->axes; axis < p->axes + 3; axis++) {
        double angle = least, inside = least, air = air_from_blast(p, *axis, angle);
        while (air < p->wanted) {
            if (air > most_air) *aim = ak_aim_turned(&p->ctx->gun, p->at_target, *axis, angle);
            most_air = ak_max(most_air, air);
            if (angle >= p->limit) break;
            inside = angle;
            angle = ak_clamp(angle * growth, narrowest * p->limit, p->limit);
            air = air_from_blast(p, *axis, angle);
        }
        if (air < p->wanted) continue;
        if (inside < angle) angle = narrow_turn(p, *axis, inside, angle);
        *aim = ak_aim_turned(&p->ctx->gun, p->at_target, *axis, angle);
        return true;
    }
    return most_air >= 0;
}

/* ---- shot:miss() ---------------------------------------------------------------------------- */

enum { MISS_STEPS = 10 }; /* the most steps of Newton's method */

/* This many bisections find the angle to 1e-5 of itself. More would be slow, since each test of a
 * shot takes longer as the shot comes nearer to a graze. */
enum { MISS_HALVINGS = 15 };

/* A shot that is turned any farther than this is closest to the target at its launch. */
#define WIDEST_MISS (AK_PI / 2)

typedef struct miss_problem {
    const ak_gun *gun;
    const ak_course *course;
    const ak_aim *lead;
    const ak_shape *shape;
    aim_vec3 axis;
    double clearance; /* The wanted distance at the closest pass, as ak_shape_distance gives it. */
} miss_problem;

/* Whether the lead, turned by `angle`, keeps this share of the clearance from the target. */
static bool clears(const miss_problem *p, double angle, double share) {
    static const double flights = 4; /* how long to follow the shot, in flight times */
    ak_encounter encounter = {p->gun, p->course, p->shape, flights * p->lead->time};
    ak_aim aim = *p->lead;
    if (angle != 0) aim.direction = ak_rotate(aim.direction, p->axis, angle);
    return !ak_comes_within(&encounter, &aim, share * p->clearance);
}

static ak_state target_after(const miss_problem *p, double flight_time) {
    ak_count_task(p->gun->effort, AK_TASK_COURSE_POINT);
    return ak_course_at(p->course, p->gun->weapon->windup + flight_time);
}

/* Newton's method on the angle and the time of the closest pass together. Seen along the relative
 * velocity v, the shot is at r from the target and a radian of turn moves it by k, so each step
 * solves |r + k step| = clearance. Returns false if that does not converge. */
static bool converge_on_miss(const miss_problem *p, ak_state target, double *angle) {
    static const double settled = 1e-3; /* A step this small leaves an error under its square. */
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

/* Whether the shot is sure to pass the target only once, as a straight shot does that outruns a
 * gently turning target. Newton's answer then needs no check. */
static bool passes_once(const miss_problem *p) {
    const aim_motion *m = &p->course->motion;
    const aim_weapon *w = p->gun->weapon;
    if (!ak_course_is_one_motion(p->course) || p->shape->size > 0) return false;
    if (w->drag + w->friction > 0) return false;
    if (ak_falls(&p->gun->path) || !ak_is_zero(m->acceleration)) return false;
    double speed = ak_length(m->velocity);
    double closing = p->lead->speed - ak_size(p->gun->inherited) - speed;
    return closing > 0 && speed * fabs(m->turn_rate) * p->clearance < closing * closing;
}

/* The slow, sure way: widens the angle until the shot clears the target, and then bisects. */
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

/* Stores the angle to turn by. Returns false, with WIDEST_MISS, if the target is too close. */
static bool find_miss(const miss_problem *p, ak_state target, double *angle) {
    static const double agreed = 0.999; /* ak_comes_within is good to a thousandth. */
    const aim_weapon *w = p->gun->weapon;
    bool at_once = w->windup == 0 && !p->course->rails;
    aim_vec3 at_launch = at_once ? p->course->motion.position : target_after(p, 0).position;
    double range = ak_distance(at_launch, p->gun->path.breech);
    *angle = WIDEST_MISS;
    if (p->shape->is_box) return search_for_miss(p, angle);
    if (range <= p->clearance) return false;
    if (w->hitscan) {
        *angle = ak_asin(p->clearance / range);
        bool plain = p->shape->size == 0 && !ak_barrel_is_offset(w);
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

static bool miss_passes(const void *problem, aim_vec3 axis, double angle) {
    static const double agreed = 0.998; /* The plain miss passes, though it was found to 0.999. */
    miss_problem p = *(const miss_problem *)problem;
    p.axis = axis;
    return clears(&p, angle, p.shape->is_box ? 1 : agreed);
}

static double air_from_course(const void *problem, const ak_stop *burst) {
    const miss_problem *p = problem;
    return ak_shape_air(p->shape, ak_sub(burst->point, target_after(p, burst->time).position));
}

bool ak_miss(const ak_shot_context *ctx, const ak_course *course, double gap, ak_side side,
             ak_aim *aim) {
    const ak_gun *gun = &ctx->gun;
    const ak_aim lead = *aim;
    static const double least_gap = 1.0 / 16; /* for a blast, which even a graze would set off */
    if (gun->weapon->blast > 0) gap = ak_max(gap, least_gap);
    double clearance = (1 + gap) * ak_hit_radius(ctx);
    miss_problem p = {gun, course, &lead, ak_target_shape(ctx), .clearance = clearance};
    ak_state target = target_after(&p, lead.time);
    target_movement movement = movement_of(target.velocity, ak_frame_of(ctx, course));
    p.axis = axis_for_side(ctx, &lead, &movement, clearance, side);
    double angle = 0;
    bool found = find_miss(&p, target, &angle);
    *aim = ak_aim_turned(gun, &lead, p.axis, angle);
    if (!found || gun->weapon->blast == 0) return found;
    aim_vec3 third =
        axis_for_side(ctx, &lead, &movement, clearance, side == AK_OVER ? AK_SAFER_SIDE : AK_OVER);
    burst_problem burst = {ctx,
                           &lead,
                           {p.axis, ak_scale(p.axis, -1), third},
                           WIDEST_MISS,
                           gap * ak_hit_radius(ctx),
                           &p,
                           miss_passes,
                           air_from_course};
    return keep_blast_off(&burst, angle, aim);
}

/* ---- shot:spare() --------------------------------------------------------------------------- */

/* The places that the target could reach make a ball, which grows at the target's top speed from
 * where it was last seen. A shot is safe if it stays outside that ball. */

enum { SPARE_HALVINGS = 36 };

typedef struct spare_problem {
    const ak_gun *gun;
    ak_aim direct;    /* At the place where the target was last seen. */
    ak_obstacle body; /* The growing ball. */
} spare_problem;

/* The target's max_speed, or 0 if that cannot be trusted. A target that teleports all the time
 * counts as having exceeded it. */
static double trusted_max_speed(const ak_target *target) {
    bool exceeded = target->speed_check.exceeded || target->tracker.teleports >= AK_MANY_TELEPORTS;
    return exceeded ? 0 : target->body.max_speed;
}

static bool is_safe(const void *problem, aim_vec3 axis, double angle) {
    const spare_problem *p = problem;
    ak_aim aim = ak_aim_turned(p->gun, &p->direct, axis, angle);
    ak_trajectory trajectory = ak_trajectory_aimed(p->gun, &aim);
    return !ak_trajectory_can_touch(&trajectory, &p->body, INFINITY, p->gun->effort);
}

/* The smallest turn about this axis that is safe, or INFINITY if `limit` is not enough. */
static double smallest_safe_turn(const spare_problem *p, aim_vec3 axis, double limit) {
    if (is_safe(p, axis, 0)) return 0;
    if (!is_safe(p, axis, limit)) return INFINITY;
    double unsafe = 0, safe = limit;
    for (int i = 0; i < SPARE_HALVINGS; i++) {
        double middle = (unsafe + safe) / 2;
        *(is_safe(p, axis, middle) ? &safe : &unsafe) = middle;
    }
    return safe;
}

static double air_from_reach(const void *problem, const ak_stop *burst) {
    const spare_problem *p = problem;
    const ak_obstacle *body = &p->body;
    aim_vec3 offset = ak_shape_offset(body->shape, ak_sub(burst->point, body->motion.position));
    return ak_shape_distance(body->shape, offset) - (body->radius - p->gun->weapon->radius) -
           body->growth * burst->time;
}

/* Any body that is near may stop the shot anywhere on its way, so then its whole way is kept a
 * blast away from the target. */
bool ak_spare(const ak_shot_context *ctx, double limit, ak_aim *aim) {
    static const double margin = 1 + 1e-6; /* so that the referee's rounding cannot find a touch */
    const ak_gun *gun = &ctx->gun;
    const aim_motion *seen = ak_tracker_latest(&ctx->target->tracker);
    ak_course course;
    ak_course_init(&course, seen);
    target_movement movement = movement_of(seen->velocity, ak_frame_of(ctx, &course));
    double top = trusted_max_speed(ctx->target);
    double unseen = ctx->now - ak_tracker_newest(&ctx->target->tracker)->time;
    double head_start = top * (unseen + gun->weapon->windup);
    aim_vec3 carried = ak_along(seen->position, movement.frame, unseen);
    spare_problem p = {gun,
                       ak_aim_at_body(ctx, gun, carried, movement.frame),
                       {ak_motion_still(seen->position, gun->up), ak_target_shape(ctx),
                        (ak_hit_radius(ctx) + head_start) * margin, top * margin}};
    bool may_burst_anywhere = gun->weapon->blast > 0 && ak_has_bystander(ctx, &p.direct);
    if (may_burst_anywhere) p.body.radius += gun->weapon->blast;
    aim_vec3 ahead = axis_ahead(ctx, &p.direct, &movement, p.body.radius);
    aim_vec3 axis = ak_scale(ahead, -1);
    double angle = top > 0 ? smallest_safe_turn(&p, axis, limit) : INFINITY;
    /* A turn ahead mirrors a turn behind, so it is tried only if something pushes the shot off
     * the line of its barrel, or the body is a box. */
    if (top > 0 && (!ak_is_zero(gun->inherited) || ak_falls(&gun->path) ||
                    ak_barrel_is_offset(gun->weapon) || p.body.shape->is_box)) {
        double other = smallest_safe_turn(&p, ahead, limit);
        if (other * margin < angle) {
            angle = other;
            axis = ahead;
        }
    }
    *aim = ak_aim_turned(gun, &p.direct, axis, ak_min(angle, limit));
    if (angle > limit || gun->weapon->blast == 0 || may_burst_anywhere) return angle <= limit;
    aim_vec3 over = axis_for_side(ctx, &p.direct, &movement, p.body.radius, AK_OVER);
    burst_problem burst = {ctx,     &p.direct,     {axis, ak_scale(axis, -1), over}, limit, 0, &p,
                           is_safe, air_from_reach};
    return keep_blast_off(&burst, angle, aim);
}
