/* The path of a shot that has been fired, and how near it comes to things. */
#include "predict/solve/flight.h"

#include "predict/solve/weapon.h"

enum { PASS_PIECES = 64, PASS_REFINEMENTS = 4 };

/* Its launch speed is in its velocity already, and its barrel's length in its origin. */
ak_flight ak_flight_of(const aim_weapon *w, const aim_shot *shot) {
    ak_ballistics b;
    ak_ballistics_init(&b, w, shot->origin, shot->velocity);
    ak_flight f = {shot->origin, shot->velocity, w->lifetime, .hitscan = w->hitscan};
    aim_vec3 curve = ak_along(ak_scale(b.pull, 0.5), shot->direction, b.burning.gain);
    if (ak_is_zero(curve)) return f;
    f.curves = true;
    f.velocity = ak_along(b.drift, shot->direction, b.burning.speed - w->speed);
    f.curve = curve;
    f.burn = b.burn;
    if (b.burn < AIM_HUGE)
        f.cruise = ak_clamp((b.cruising.speed - b.burning.speed) / b.burning.gain, 0, AIM_HUGE);
    return f;
}

ak_flight ak_flight_aimed(const ak_gun *gun, const ak_aim *aim) {
    aim_shot shot = ak_shot_of(gun, aim);
    return ak_flight_of(gun->weapon, &shot);
}

static aim_pass ray_pass(const ak_flight *ray, aim_vec3 body) {
    aim_vec3 behind = ak_sub(ray->origin, body);
    aim_vec3 offset = ak_along(behind, ray->velocity, ak_max(-ak_dot(behind, ray->velocity), 0));
    return (aim_pass){ak_length(offset), 0, offset};
}

/* The closest approach between `from` and `to`, to a body at body.position at time 0. One step of
 * Newton's method is exact for a straight shot. */
static inline aim_pass piece_pass(const ak_flight *f, const ak_state *body, double from,
                                  double to) {
    double t = (from + to) / 2;
    for (int i = 0; i < (f->curves ? PASS_REFINEMENTS : 1); i++) {
        ak_state shot = ak_flight_at(f, t);
        aim_vec3 r = ak_sub(shot.position, ak_along(body->position, body->velocity, t));
        aim_vec3 w = ak_sub(shot.velocity, body->velocity);
        double bowl = ak_dot(w, w), slope = ak_dot(r, w);
        if (f->curves && t < f->burn) bowl += 2 * ak_dot(r, f->curve);
        t = bowl > 0 ? ak_clamp(t - slope / bowl, from, to) : (slope < 0 ? to : from);
    }
    aim_vec3 r = ak_sub(ak_flight_at(f, t).position, ak_along(body->position, body->velocity, t));
    return (aim_pass){ak_length(r), t, r};
}

aim_pass ak_flight_pass(const ak_flight *f, double t0, aim_vec3 p0, double t1, aim_vec3 p1) {
    static const double piece_seconds = 0.05; /* A thrown shot is nearly straight for this long. */
    aim_pass best = {.distance = AIM_HUGE};
    double from = ak_max(t0, 0), to = ak_min(t1, f->hitscan ? 0 : f->lifetime);
    if (from > to) return best;
    ak_state body = {.velocity = ak_scale(ak_sub(p1, p0), t1 > t0 ? 1 / (t1 - t0) : 0)};
    body.position = ak_along(p0, body.velocity, -t0);
    if (f->hitscan) return ray_pass(f, body.position);
    int pieces = f->curves ? (int)ak_clamp(ceil((to - from) / piece_seconds), 1, PASS_PIECES) : 1;
    double span = (to - from) / pieces;
    for (int i = 0; i < pieces; i++) {
        aim_pass pass = piece_pass(f, &body, from + span * i, ak_min(from + span * (i + 1), to));
        if (pass.distance < best.distance) best = pass;
    }
    return best;
}

bool ak_flight_can_touch(const ak_flight *f, aim_vec3 centre, double radius, double growth,
                         ak_effort *effort) {
    ak_count_task(effort, AK_TASK_TOUCH_TEST);
    if (f->hitscan) return ray_pass(f, centre).distance <= radius;
    if (ak_distance(f->origin, centre) <= radius) return true;
    double burn = f->curves ? ak_min(f->burn, f->lifetime) : f->lifetime;
    ak_equation gap = {ak_sub(f->origin, centre), f->velocity, f->curve,
                       .reach = {radius, growth, 0}, .effort = effort};
    ak_root root;
    if (ak_first_root(&gap, 0, burn, &root) != AK_NO_ROOT) return true;
    if (burn == f->lifetime) return false;
    ak_state end = ak_flight_at(f, f->lifetime);
    gap.a = ak_sub(ak_along(end.position, end.velocity, -f->lifetime), centre);
    gap.b = end.velocity;
    gap.c = ak_vec(0, 0, 0);
    return ak_first_root(&gap, burn, f->lifetime, &root) != AK_NO_ROOT;
}

bool ak_shot_sane(const aim_weapon *weapon, const aim_shot *shot) {
    return shot && ak_weapon_status(weapon) == AIM_OK && ak_sane_vec(shot->origin) &&
           ak_sane_vec(shot->velocity) && ak_sane_vec(shot->direction) && ak_sane_vec(shot->point);
}

aim_vec3 aim_shot_position(const aim_weapon *weapon, const aim_shot *shot, double seconds) {
    if (!ak_shot_sane(weapon, shot) || !ak_sane(seconds)) return ak_vec(0, 0, 0);
    ak_flight flight = ak_flight_of(weapon, shot);
    return weapon->hitscan ? shot->point : ak_flight_at(&flight, seconds).position;
}

aim_pass aim_shot_pass(const aim_weapon *weapon, const aim_shot *shot, double t0, aim_vec3 p0,
                       double t1, aim_vec3 p1) {
    bool sane = ak_sane(t0) && ak_sane(t1) && ak_sane_vec(p0) && ak_sane_vec(p1);
    if (!sane || !ak_shot_sane(weapon, shot)) return (aim_pass){.distance = AIM_HUGE};
    ak_flight flight = ak_flight_of(weapon, shot);
    return ak_flight_pass(&flight, t0, p0, t1, p1);
}
