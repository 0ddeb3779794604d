/* How near a shot comes to a body. */
#include "predict/solve/pass.h"

enum { PASS_PIECES = 64, PASS_REFINEMENTS = 4 };

/* When, between `from` and `to`, the shot is nearest to a point that is at body->position at time
 * 0. One step of Newton's method is exact for a straight shot. */
static inline double nearest_time(const ak_flight *f, const ak_state *body, double from,
                                  double to) {
    double t = (from + to) / 2;
    for (int i = 0; i < (f->curves ? PASS_REFINEMENTS : 1); i++) {
        ak_state shot = ak_flight_at(f, t);
        aim_vec3 r = ak_sub(shot.position, ak_along(body->position, body->velocity, t));
        aim_vec3 w = ak_sub(shot.velocity, body->velocity);
        double bowl = ak_dot(w, w), slope = ak_dot(r, w);
        if (f->curves && t < f->burn) bowl += 2 * ak_dot(r, f->curve) * ak_fade_at(f->drag, t).left;
        t = bowl > 0 ? ak_clamp(t - slope / bowl, from, to) : (slope < 0 ? to : from);
    }
    return t;
}

static inline aim_vec3 offset_at(const ak_flight *f, const ak_state *body, double t) {
    return ak_sub(ak_flight_at(f, t).position, ak_along(body->position, body->velocity, t));
}

static ak_flight seen_along(const ak_flight *f, aim_vec3 axis) {
    ak_flight flat = *f;
    aim_vec3 *terms[] = {&flat.origin, &flat.velocity, &flat.curve, &flat.barrel};
    for (int i = 0; i < 4; i++) *terms[i] = ak_across(*terms[i], axis);
    return flat;
}

/* It is nearest to one end of the stem, or else to its side as seen from above. */
static aim_pass stem_pass(const ak_flight *f, const ak_state *body, aim_vec3 stem, double from,
                          double to) {
    aim_vec3 axis = ak_unit_or(stem, ak_vec(0, 0, 0));
    double half = ak_dot(stem, axis);
    ak_flight flat = seen_along(f, axis);
    const ak_state parts[] = {{ak_across(body->position, axis), ak_across(body->velocity, axis)},
                              {ak_add(body->position, stem), body->velocity},
                              {ak_sub(body->position, stem), body->velocity}};
    aim_pass best = {.distance = AIM_HUGE};
    for (int i = 0; i < 3; i++) {
        double t = nearest_time(i == 0 ? &flat : f, &parts[i], from, to);
        aim_vec3 r = offset_at(f, body, t);
        r = ak_along(r, axis, -ak_clamp(ak_dot(r, axis), -half, half));
        if (ak_length(r) < best.distance) best = (aim_pass){ak_length(r), t, r};
    }
    return best;
}

static inline aim_pass piece_pass(const ak_flight *f, const ak_state *body, aim_vec3 stem,
                                  double from, double to) {
    if (!ak_is_zero(stem)) return stem_pass(f, body, stem, from, to);
    double t = nearest_time(f, body, from, to);
    aim_vec3 r = offset_at(f, body, t);
    return (aim_pass){ak_length(r), t, r};
}

/* What the shot covers at the instant of its launch: its barrel, and all of a ray. */
static aim_pass launch_pass(const ak_flight *f, aim_vec3 centre, aim_vec3 stem) {
    ak_flight line = {.origin = ak_sub(f->origin, f->barrel), .velocity = f->barrel};
    if (f->hitscan)
        line.velocity = ak_scale(f->velocity, ak_distance(centre, line.origin) + ak_size(stem));
    aim_pass pass = piece_pass(&line, &(ak_state){.position = centre}, stem, 0, 1);
    pass.time = 0;
    return pass;
}

aim_pass ak_flight_pass(const ak_flight *f, aim_vec3 stem, double t0, aim_vec3 p0, double t1,
                        aim_vec3 p1) {
    static const double piece_seconds = 0.05; /* A thrown shot is nearly straight for this long. */
    aim_pass best = {.distance = AIM_HUGE};
    double from = ak_max(t0, 0), to = ak_min(t1, f->hitscan ? 0 : f->lifetime);
    if (from > to) return best;
    ak_state body = {.velocity = ak_scale(ak_sub(p1, p0), t1 > t0 ? 1 / (t1 - t0) : 0)};
    body.position = ak_along(p0, body.velocity, -t0);
    if (from == 0 && (f->hitscan || f->has_barrel)) best = launch_pass(f, body.position, stem);
    if (f->hitscan) return best;
    int pieces = f->curves ? (int)ak_clamp(ceil((to - from) / piece_seconds), 1, PASS_PIECES) : 1;
    double span = (to - from) / pieces;
    for (int i = 0; i < pieces; i++) {
        aim_pass pass =
            piece_pass(f, &body, stem, from + span * i, ak_min(from + span * (i + 1), to));
        if (pass.distance < best.distance) best = pass;
    }
    return best;
}

aim_pass aim_shot_pass(const aim_weapon *weapon, const aim_shot *shot, double t0, aim_vec3 p0,
                       double t1, aim_vec3 p1) {
    bool sane = ak_sane(t0) && ak_sane(t1) && ak_sane_vec(p0) && ak_sane_vec(p1);
    if (!sane || !ak_shot_sane(weapon, shot)) return (aim_pass){.distance = AIM_HUGE};
    ak_flight flight = ak_flight_of(weapon, shot);
    return ak_flight_pass(&flight, ak_vec(0, 0, 0), t0, p0, t1, p1);
}

/* With a unit `axis`, the ball is an endless column along it. */
static bool meets_ball(ak_equation gap, aim_vec3 axis, double from, double to) {
    ak_root root;
    if (!ak_is_zero(axis)) ak_equation_flatten(&gap, axis);
    if (from == 0 && ak_length(gap.a) <= gap.reach.start) return true;
    return ak_first_root(&gap, from, to, &root) != AK_NO_ROOT;
}

static bool touches_ball(const ak_flight *f, const ak_equation *body, aim_vec3 axis,
                         double seconds) {
    double burn = f->curves ? ak_min(f->burn, seconds) : seconds;
    ak_equation gap = *body;
    ak_equation_take_shot(&gap, f->origin, f->velocity, f->curve, f->drag);
    if (meets_ball(gap, axis, 0, burn)) return true;
    if (burn == seconds) return false;
    aim_vec3 cruising = ak_along(f->velocity, f->curve, f->cruise);
    aim_vec3 origin = ak_along(ak_flight_at(f, burn).position, cruising, -burn);
    gap = *body;
    ak_equation_take_shot(&gap, origin, cruising, ak_vec(0, 0, 0), 0);
    return meets_ball(gap, axis, burn, seconds);
}

/* A capsule lies within both the ball and the column round it. */
bool ak_flight_can_touch(const ak_flight *f, const ak_obstacle *body, double seconds,
                         ak_effort *effort) {
    ak_count_task(effort, AK_TASK_TOUCH_TEST);
    if (f->hitscan || f->has_barrel) {
        bool at_once = launch_pass(f, body->motion.position, body->stem).distance <= body->radius;
        if (at_once || f->hitscan) return at_once;
    }
    ak_equation ball;
    ak_equation_init(&ball, &body->motion, 0, effort);
    ball.reach = (ak_reach){body->radius + ak_length(body->stem), body->growth, 0};
    seconds = ak_min(seconds, f->lifetime);
    if (!touches_ball(f, &ball, ak_vec(0, 0, 0), seconds)) return false;
    if (ak_is_zero(body->stem)) return true;
    ball.reach.start = body->radius;
    return touches_ball(f, &ball, ak_unit_or(body->stem, ak_vec(0, 0, 0)), seconds);
}
