/* Aiming among walls: whether a target is in sight, the part of it that is out of cover, and the
 * verbs shot:ground() and shot:shorten(). */
#include "aim/cover.h"

#include "aim/impact.h"
#include "aim/lead.h"

/* ---- The parts of a target ------------------------------------------------------------------ */

enum { PARTS = 3 };

/* The target's top and its two sides as the shooter sees them, from its centre. Each is a little
 * way inside the body, so that a shot through it hits. */
static void find_parts(const ak_shot_context *ctx, aim_vec3 centre, aim_vec3 parts[PARTS]) {
    static const double inside = 0.99;
    aim_vec3 up = ctx->gun.up, axis = ak_yaw_axis(ctx->side_on, up);
    aim_vec3 left = ak_unit_or(ak_cross(axis, ak_sub(centre, ctx->from)), ak_any_across(axis));
    parts[0] = ak_scale(ak_shape_tip(ak_target_shape(ctx), up), inside);
    parts[1] = ak_scale(ak_shape_tip(ak_target_shape(ctx), left), inside);
    parts[2] = ak_scale(parts[1], -1);
}

/* A wall that is inside the target's body does not hide it. */
static bool sees_part(const ak_shot_context *ctx, aim_vec3 centre, aim_vec3 part) {
    aim_vec3 to = ak_add(centre, part);
    double clear = ctx->level->ray_cast(ctx->level->user, ctx->from, to);
    return clear == 1 ||
           ak_shape_air(ak_target_shape(ctx), ak_sub(ak_lerp(ctx->from, to, clear), centre)) == 0;
}

bool ak_target_in_sight(const ak_shot_context *ctx) {
    if (!ctx->level->ray_cast) return true;
    aim_vec3 centre = ak_target_motion(ctx).position, parts[PARTS];
    if (sees_part(ctx, centre, ak_vec(0, 0, 0))) return true;
    find_parts(ctx, centre, parts);
    for (int i = 0; i < PARTS; i++) {
        if (sees_part(ctx, centre, parts[i])) return true;
    }
    return false;
}

/* An aim at a target's centre, from which to find aims at its parts. */
typedef struct centred_aim {
    const ak_shot_context *ctx;
    const ak_course *course; /* As for ak_aim_past_cover. */
    aim_vec3 frame;
    ak_aim aim;
} centred_aim;

/* Stores the aim at a part, and returns whether the way to that part is open. */
static bool aim_at_part(const centred_aim *c, aim_vec3 part, ak_aim *aim) {
    if (c->course) {
        ak_course shifted = *c->course;
        ak_course_shift(&shifted, part);
        ak_course_intercept(&c->ctx->gun, &shifted, aim);
    } else {
        *aim = ak_aim_moved_to(c->ctx, &c->aim, ak_add(c->aim.point, part), c->frame);
    }
    return ak_aim_reaches(aim) && !ak_aim_blocked(c->ctx, aim, ak_sub(aim->point, part));
}

/* Aims about midway between the edge of the cover and the edge of the body, where an error in the
 * aim matters least. */
static bool aim_at_open_part(const centred_aim *c, ak_aim *aim) {
    aim_vec3 parts[PARTS];
    ak_aim edge, inner;
    find_parts(c->ctx, c->aim.point, parts);
    for (int i = 0; i < PARTS; i++) {
        if (!aim_at_part(c, parts[i], &edge)) continue;
        double open = aim_at_part(c, ak_scale(parts[i], 0.5), &inner) ? 0.5 : 1;
        if (aim_at_part(c, ak_scale(parts[i], open - 0.25), &inner)) open -= 0.25;
        *aim = aim_at_part(c, ak_scale(parts[i], (open - 0.125 + 1) / 2), &inner) ? inner : edge;
        return true;
    }
    return false;
}

bool ak_aim_past_cover(const ak_shot_context *ctx, const ak_course *course, aim_vec3 frame,
                       ak_aim *aim) {
    return ak_aim_reaches(aim) && ak_aim_finite(aim) && ak_aim_blocked(ctx, aim, aim->point) &&
           aim_at_open_part(&(centred_aim){ctx, course, frame, *aim}, aim);
}

/* ---- shot:ground() -------------------------------------------------------------------------- */

/* The floor is seen if the shot comes down on it, and meets no wall until it is nearly there. */
bool ak_aim_at_ground(const ak_shot_context *ctx, aim_vec3 centre, double within, ak_aim *aim) {
    static const double nearly = 0.5; /* radii */
    const ak_gun *gun = &ctx->gun;
    if (gun->weapon->blast == 0 || !ctx->level->ray_cast || !ak_aim_finite(aim)) return false;
    if (gun->weapon->passes_walls && !gun->weapon->bursts_at_aim) return false;
    double depth =
        ak_shape_along(ak_target_shape(ctx), gun->up) + ak_min(within, gun->weapon->blast);
    aim_vec3 below = ak_along(centre, gun->up, -depth);
    double clear = ctx->level->ray_cast(ctx->level->user, centre, below);
    if (clear == 0 || clear == 1) return false;
    aim_vec3 floor = ak_lerp(centre, below, clear);
    ak_aim low = ak_aim_moved_to(ctx, aim, floor, ak_vec(0, 0, 0));
    if (!ak_aim_reaches(&low) || !ak_aim_finite(&low)) return false;
    ak_trajectory path = ak_trajectory_aimed(gun, &low);
    if (!(ak_dot(ak_trajectory_at(&path, low.time).velocity, gun->up) < 0)) return false;
    ak_stop wall = ak_wall_before_aim(ctx, &low);
    if (wall.time < INFINITY && ak_distance(wall.point, floor) > nearly * ak_hit_radius(ctx))
        return false;
    *aim = low;
    return true;
}

/* ---- shot:shorten() ------------------------------------------------------------------------- */

static bool hurts_own_side(const ak_shot_context *ctx, const ak_aim *aim, const ak_stop *burst) {
    return ak_blast_hurts_shooter(ctx, burst) || ak_blast_hurts_ally(ctx, aim, burst);
}

/* The shot bursts where it is foreseen to. But a lead is a bet that the target will be at `centre`,
 * so the burst must also be safe if the shot touches the target there. */
static bool is_safe_for_own_side(const ak_shot_context *ctx, const ak_shortening *lead,
                                 const ak_aim *aim, aim_vec3 centre) {
    if (ak_touches_ally(ctx, aim)) return false;
    if (ctx->gun.weapon->blast == 0) return true;
    ak_stop stop = ak_foresee_stop(ctx, aim, lead->course);
    if (hurts_own_side(ctx, aim, &stop)) return false;
    if (lead->is_fixed || (stop.by == AIM_BY_BODY && ak_is_zero(ak_sub(centre, lead->centre))))
        return true;
    ak_trajectory path = ak_trajectory_aimed(&ctx->gun, aim);
    aim_vec3 heading = ak_trajectory_at(&path, aim->time).velocity;
    aim_vec3 back = ak_scale(ak_unit_or(heading, aim->direction), -1);
    double depth = ak_min(ak_hit_radius(ctx), ak_distance(aim->point, path.origin));
    return !hurts_own_side(
        ctx, aim, &(ak_stop){aim->time, ak_along(aim->point, back, depth), heading, AIM_BY_BODY});
}

/* A shot at the floor bursts there if the target dodges it. */
static bool is_floor_safe(const ak_shot_context *ctx, const ak_aim *aim) {
    aim_vec3 down = ak_scale(ctx->gun.up, -1);
    return !hurts_own_side(ctx, aim, &(ak_stop){aim->time, aim->point, down, AIM_BY_WALL});
}

/* Tries an aim for a target at `centre`: at the ground there if the plan asks for that, or else as
 * it is. `planned` must be open. */
static bool try_aim(const ak_shot_context *ctx, const ak_shortening *lead, ak_aim planned,
                    aim_vec3 centre, ak_aim *aim) {
    *aim = planned;
    if (lead->grounds && ak_aim_at_ground(ctx, centre, lead->within, aim) &&
        is_floor_safe(ctx, aim) && is_safe_for_own_side(ctx, lead, aim, centre))
        return true;
    *aim = planned;
    return is_safe_for_own_side(ctx, lead, aim, centre);
}

/* Tries this share of the planned lead. With no lead at all, any open part of the target will do.
 */
static bool try_share(const ak_shot_context *ctx, const ak_shortening *lead, const ak_aim *planned,
                      double share, ak_aim *aim) {
    const ak_course *course = lead->course;
    aim_vec3 frame = ak_frame_of(ctx, course);
    double whole = ctx->gun.weapon->windup + planned->time;
    aim_vec3 centre = ak_lerp(ak_along(course->motion.position, frame, whole), lead->centre, share);
    if (lead->is_lead) {
        double seconds = share * lead->seconds;
        centre = ak_along(ak_course_at(course, seconds).position, frame, whole - seconds);
    }
    ak_aim shorter = ak_aim_moved_to(ctx, planned, centre, frame);
    if (!ak_aim_finite(&shorter)) return false;
    centre = shorter.point;
    if (ak_aim_blocked(ctx, &shorter, centre) &&
        !(share == 0 && aim_at_open_part(&(centred_aim){ctx, NULL, frame, shorter}, &shorter)))
        return false;
    return try_aim(ctx, lead, shorter, centre, aim);
}

/* Steps back from the planned lead until one will do, and then halves the last step. */
bool ak_shorten(const ak_shot_context *ctx, const ak_shortening *lead, ak_aim *aim) {
    enum { STEPS = 8, HALVINGS = 3 };
    const ak_aim planned = *aim;
    ak_aim tried;
    if (!ak_aim_finite(&planned)) return true;
    if (!ak_aim_blocked(ctx, &planned, lead->centre) &&
        try_aim(ctx, lead, planned, lead->centre, &tried)) {
        *aim = tried;
        return true;
    }
    int step = lead->is_fixed ? -1 : STEPS - 1;
    while (step >= 0 && !try_share(ctx, lead, &planned, (double)step / STEPS, &tried)) step--;
    if (step < 0) return false;
    *aim = tried;
    double good = (double)step / STEPS, bad = good + 1.0 / STEPS;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (good + bad) / 2;
        bool will_do = try_share(ctx, lead, &planned, middle, &tried);
        *(will_do ? &good : &bad) = middle;
        if (will_do) *aim = tried;
    }
    return true;
}
