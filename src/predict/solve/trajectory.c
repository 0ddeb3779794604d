/* The path of a shot that has been fired, and how near that path comes to a body. */
#include "predict/solve/trajectory.h"

#include "predict/solve/weapon.h"

/* ---- The path ---- */

static void add_curve(ak_trajectory *path, const aim_weapon *w, const aim_shot *shot) {
    /* The shot's own speed must be told apart from the velocity that it inherits only when that
     * speed decides when a burn or a slide ends. */
    double own = w->top_speed + w->friction == 0 ? 0 : (shot->speed > 0 ? shot->speed : w->speed);
    ak_ballistics b;
    ak_ballistics_init(&b, w, own, shot->origin, ak_along(shot->velocity, shot->direction, -own));
    aim_vec3 curve = ak_along(ak_scale(b.pull, 0.5), shot->direction, b.burning.gain);
    if (ak_is_zero(curve)) return;
    path->curves = true;
    path->bends = !ak_is_zero(b.pull) || w->inherit > 0;
    path->velocity = ak_along(b.drift, shot->direction, b.burning.speed);
    path->curve = curve;
    path->burn = b.burn;
    path->drag = b.drag;
    if (b.burn < AIM_HUGE)
        path->cruise = ak_clamp((b.cruising.speed - b.burning.speed) / b.burning.gain, 0, AIM_HUGE);
}

/* shot->origin is the tip of the barrel, so the barrel's length is not added again. */
void ak_trajectory_init(ak_trajectory *path, const aim_weapon *w, const aim_shot *shot) {
    path->origin = shot->origin;
    path->velocity = shot->velocity;
    path->lifetime = w->bursts_at_aim ? ak_clamp(shot->flight_time, 0, w->lifetime) : w->lifetime;
    path->curves = path->bends = false;
    path->hitscan = w->hitscan;
    path->ends_at_aim = w->bursts_at_aim;
    path->has_barrel = w->muzzle > 0;
    path->curve = ak_vec(0, 0, 0);
    path->burn = path->cruise = path->drag = 0;
    path->barrel = path->has_barrel ? ak_scale(shot->direction, w->muzzle) : ak_vec(0, 0, 0);
    if (w->thrust + w->drag + w->friction > 0 || !ak_is_zero(w->gravity)) add_curve(path, w, shot);
}

ak_trajectory ak_trajectory_of(const aim_weapon *weapon, const aim_shot *shot) {
    ak_trajectory trajectory;
    ak_trajectory_init(&trajectory, weapon, shot);
    return trajectory;
}

ak_trajectory ak_trajectory_aimed(const ak_gun *gun, const ak_aim *aim) {
    aim_shot shot = ak_shot_of(gun, aim);
    return ak_trajectory_of(gun->weapon, &shot);
}

ak_state ak_curved_trajectory_at(const ak_trajectory *path, double seconds) {
    if (path->drag > 0) {
        ak_drag_terms terms = ak_drag_terms_at(path->drag, seconds);
        return (ak_state){
            ak_along(ak_along(path->origin, path->velocity, seconds), path->curve, terms.square),
            ak_along(path->velocity, path->curve, terms.slope)};
    }
    double t = ak_min(seconds, path->burn);
    aim_vec3 position = ak_along(path->origin, ak_along(path->velocity, path->curve, t), t);
    aim_vec3 velocity = ak_along(path->velocity, path->curve, seconds > t ? path->cruise : 2 * t);
    return (ak_state){ak_along(position, velocity, seconds - t), velocity};
}

bool ak_shot_sane(const aim_weapon *weapon, const aim_shot *shot) {
    return shot && ak_weapon_status(weapon) == AIM_OK && ak_sane_vec(shot->origin) &&
           ak_sane_vec(shot->velocity) && ak_sane_vec(shot->direction) &&
           ak_sane_vec(shot->point) && ak_sane(shot->speed);
}

aim_vec3 aim_shot_position(const aim_weapon *weapon, const aim_shot *shot, double seconds) {
    if (!ak_shot_sane(weapon, shot) || !ak_sane(seconds)) return ak_vec(0, 0, 0);
    if (weapon->hitscan) return shot->point;
    ak_trajectory trajectory = ak_trajectory_of(weapon, shot);
    aim_vec3 position = ak_trajectory_at(&trajectory, seconds).position;
    return ak_size(position) < INFINITY ? position : shot->origin;
}

/* ---- The closest pass. In this part, `body` is the centre's position and velocity at time 0. ----
 */

enum {
    PASS_PIECES = 64,    /* The most pieces that a curved path is cut into. */
    PASS_REFINEMENTS = 4 /* Steps of Newton's method on each piece of a curved path. */
};

/* The time between `from` and `to` at which the shot is nearest to a moving point. It is found by
 * Newton's method, of which one step is exact for a straight shot. */
static inline double nearest_time(const ak_trajectory *path, const ak_state *body, double from,
                                  double to) {
    double t = (from + to) / 2;
    for (int i = 0; i < (path->curves ? PASS_REFINEMENTS : 1); i++) {
        ak_state shot = ak_trajectory_at(path, t);
        aim_vec3 r = ak_sub(shot.position, ak_along(body->position, body->velocity, t));
        aim_vec3 w = ak_sub(shot.velocity, body->velocity);
        double curvature = ak_dot(w, w), slope = ak_dot(r, w);
        if (path->curves && t < path->burn)
            curvature += 2 * ak_dot(r, path->curve) * ak_drag_terms_at(path->drag, t).left;
        t = curvature > 0 ? ak_clamp(t - slope / curvature, from, to) : (slope < 0 ? to : from);
    }
    return t;
}

static inline aim_vec3 offset_at(const ak_trajectory *path, const ak_state *body, double t) {
    return ak_sub(ak_trajectory_at(path, t).position, ak_along(body->position, body->velocity, t));
}

static ak_trajectory seen_along(const ak_trajectory *path, aim_vec3 axis) {
    ak_trajectory flat = *path;
    aim_vec3 *terms[] = {&flat.origin, &flat.velocity, &flat.curve, &flat.barrel};
    for (int i = 0; i < 4; i++) *terms[i] = ak_across(*terms[i], axis);
    return flat;
}

/* The shot comes nearest either to the side of the body's line, as seen from above, or to one of
 * the line's two ends. All three are tried. */
static aim_pass capsule_pass(const ak_trajectory *path, const ak_state *body, aim_vec3 stem,
                             double from, double to) {
    aim_vec3 axis = ak_unit_or(stem, ak_vec(0, 0, 0));
    double half = ak_dot(stem, axis);
    ak_trajectory flat = seen_along(path, axis);
    const ak_state parts[] = {{ak_across(body->position, axis), ak_across(body->velocity, axis)},
                              {ak_add(body->position, stem), body->velocity},
                              {ak_sub(body->position, stem), body->velocity}};
    aim_pass best = {.distance = AIM_HUGE};
    for (int i = 0; i < 3; i++) {
        double t = nearest_time(i == 0 ? &flat : path, &parts[i], from, to);
        aim_vec3 r = offset_at(path, body, t);
        r = ak_along(r, axis, -ak_clamp(ak_dot(r, axis), -half, half));
        if (ak_length(r) < best.distance) best = (aim_pass){ak_length(r), t, r};
    }
    return best;
}

/* A piece of a curved path is taken as its chord. */
static aim_pass box_pass(const ak_trajectory *path, const ak_state *body, const ak_shape *box,
                         double from, double to) {
    aim_vec3 start = offset_at(path, body, from), end = offset_at(path, body, to), offset;
    double share = ak_box_nearest_share(box, start, end, &offset);
    return (aim_pass){ak_shape_distance(box, offset), from + (to - from) * share, offset};
}

static inline aim_pass piece_pass(const ak_trajectory *path, const ak_state *body,
                                  const ak_shape *shape, double from, double to) {
    if (shape->is_box) return box_pass(path, body, shape, from, to);
    if (shape->size > 0) return capsule_pass(path, body, shape->stem, from, to);
    double t = nearest_time(path, body, from, to);
    aim_vec3 r = offset_at(path, body, t);
    return (aim_pass){ak_length(r), t, r};
}

/* The closest pass of what the shot covers at the instant of launch: the length of its barrel, and
 * the whole ray of a hitscan shot. */
static aim_pass launch_pass(const ak_trajectory *path, aim_vec3 centre, const ak_shape *shape) {
    ak_trajectory line = {.origin = ak_sub(path->origin, path->barrel), .velocity = path->barrel};
    if (path->hitscan)
        line.velocity = ak_scale(path->velocity, ak_distance(centre, line.origin) + shape->size);
    aim_pass pass = piece_pass(&line, &(ak_state){.position = centre}, shape, 0, 1);
    pass.time = 0;
    return pass;
}

aim_pass ak_trajectory_pass(const ak_trajectory *path, const ak_shape *shape, double t0,
                            aim_vec3 p0, double t1, aim_vec3 p1) {
    static const double piece_seconds = 0.05; /* A thrown shot is nearly straight for this long. */
    aim_pass best = {.distance = AIM_HUGE};
    double from = ak_max(t0, 0), to = ak_min(t1, path->hitscan ? 0 : path->lifetime);
    if (from > to) return best;
    ak_state body = {.velocity = ak_scale(ak_sub(p1, p0), t1 > t0 ? 1 / (t1 - t0) : 0)};
    body.position = ak_along(p0, body.velocity, -t0);
    if (from == 0 && (path->hitscan || path->has_barrel))
        best = launch_pass(path, body.position, shape);
    if (path->hitscan) return best;
    int pieces =
        path->curves ? (int)ak_clamp(ceil((to - from) / piece_seconds), 1, PASS_PIECES) : 1;
    double span = (to - from) / pieces;
    for (int i = 0; i < pieces; i++) {
        aim_pass pass =
            piece_pass(path, &body, shape, from + span * i, ak_min(from + span * (i + 1), to));
        if (pass.distance < best.distance) best = pass;
    }
    return best;
}

aim_pass aim_shot_pass(const aim_weapon *weapon, const aim_shot *shot, double t0, aim_vec3 p0,
                       double t1, aim_vec3 p1) {
    bool sane = ak_sane(t0) && ak_sane(t1) && ak_sane_vec(p0) && ak_sane_vec(p1);
    if (!sane || !ak_shot_sane(weapon, shot)) return (aim_pass){.distance = AIM_HUGE};
    ak_trajectory trajectory = ak_trajectory_of(weapon, shot);
    return ak_trajectory_pass(&trajectory, &(ak_shape){0}, t0, p0, t1, p1);
}

/* ---- Whether a shot can touch a body ---- */

/* A body lies wholly behind the plane that touches it at its nearest point. So each step lasts as
 * long as the shot is sure to take to reach that plane. For a straight shot that is Newton's
 * method. */
double ak_trajectory_first_touch(const ak_trajectory *path, const ak_obstacle *body, double from,
                                 double to) {
    enum { MOST_STEPS = 200 };
    static const double touching = 1e-9; /* radii */
    const aim_motion *m = &body->motion;
    bool steady = !ak_turns(m) && ak_is_zero(m->acceleration);
    double reach = ak_shape_reach(body->shape, body->radius), t = from;
    double swerve =
        steady ? 0 : ak_length(m->acceleration) + ak_length(m->velocity) * fabs(m->turn_rate);
    if (path->curves) swerve += 2 * ak_length(path->curve);
    for (int i = 0; i < MOST_STEPS; i++) {
        ak_state shot = ak_trajectory_at(path, t);
        ak_state centre = steady ? (ak_state){ak_along(m->position, m->velocity, t), m->velocity}
                                 : ak_motion_at(m, t);
        aim_vec3 offset = ak_shape_offset(body->shape, ak_sub(shot.position, centre.position));
        double distance = ak_length(offset), air = distance - reach - body->growth * t;
        if (air <= touching * body->radius) break;
        double closing =
            body->growth - ak_dot(offset, ak_sub(shot.velocity, centre.velocity)) / distance;
        double pace = closing + sqrt(closing * closing + 2 * swerve * air);
        if (!(2 * air <= pace * (to - t))) return INFINITY;
        t += 2 * air / pace;
    }
    return t;
}

/* Whether the gap between a shot and a ball closes. If `axis` is a unit vector and not zero, the
 * ball is replaced by an endless column along that axis. */
static bool meets_ball(ak_equation gap, aim_vec3 axis, double from, double to) {
    ak_root root;
    if (!ak_is_zero(axis)) ak_equation_flatten(&gap, axis);
    if (from == 0 && ak_length(gap.a) <= gap.reach.start) return true;
    return ak_first_root(&gap, from, to, &root) != AK_NO_ROOT;
}

/* Tests the part of the path before the burn ends, and then the straight part after it. */
static bool touches_ball(const ak_trajectory *path, const ak_equation *body, aim_vec3 axis,
                         double seconds) {
    double burn = path->curves ? ak_min(path->burn, seconds) : seconds;
    ak_equation gap = *body;
    ak_equation_subtract_shot(&gap, path->origin, path->velocity, path->curve, path->drag);
    if (meets_ball(gap, axis, 0, burn)) return true;
    if (burn == seconds) return false;
    aim_vec3 cruising = ak_along(path->velocity, path->curve, path->cruise);
    aim_vec3 origin = ak_along(ak_trajectory_at(path, burn).position, cruising, -burn);
    gap = *body;
    ak_equation_subtract_shot(&gap, origin, cruising, ak_vec(0, 0, 0), 0);
    return meets_ball(gap, axis, burn, seconds);
}

/* A capsule lies within the ball round it and within the column round it. So a shot that misses
 * either of those misses the capsule. */
bool ak_trajectory_can_touch(const ak_trajectory *path, const ak_obstacle *body, double seconds,
                             ak_task_counts *effort) {
    ak_count_task(effort, AK_TASK_TOUCH_TEST);
    if (path->hitscan || path->has_barrel) {
        bool at_once =
            launch_pass(path, body->motion.position, body->shape).distance <= body->radius;
        if (at_once || path->hitscan) return at_once;
    }
    ak_equation ball;
    ak_equation_init(&ball, &body->motion, 0, effort);
    const ak_shape *shape = body->shape;
    double core = ak_length(shape->is_box ? shape->half : shape->stem);
    ball.reach = (ak_reach){ak_shape_reach(shape, body->radius) + core, body->growth, 0};
    seconds = ak_min(seconds, path->lifetime);
    if (!touches_ball(path, &ball, ak_vec(0, 0, 0), seconds)) return false;
    if (shape->is_box) return ak_trajectory_first_touch(path, body, 0, seconds) < INFINITY;
    if (shape->size == 0) return true;
    ball.reach.start = body->radius;
    return touches_ball(path, &ball, ak_unit_or(shape->stem, ak_vec(0, 0, 0)), seconds);
}
