/* Finds where a shot meets a target, by putting each kind of weapon into the equation of roots.h.
 * In the terms of ballistics.h,
 *
 *   R(t) = target(windup + t) - breech - drift t - pull t^2 / 2
 *
 * is the vector that the shot must cover under its own power, so the gun fires along R. */
#include "predict/solve/solver.h"

/* ---- The root for each kind of weapon ---- */

void ak_equation_of_gun(ak_equation *e, const ak_gun *gun, const aim_motion *target) {
    const ak_ballistics *path = &gun->path;
    ak_count_task(gun->effort, AK_TASK_EQUATION);
    ak_equation_init(e, target, gun->weapon->windup, gun->effort);
    ak_equation_subtract_shot(e, path->breech, path->drift, ak_scale(path->pull, 0.5), path->drag);
    e->reach = path->burning;
    if (ak_barrel_is_offset(gun->weapon)) e->aside = ak_barrel_offset_length(gun->weapon);
}

/* The earliest root for the low arc, and the latest for the high arc. */
static ak_found root_between(const ak_equation *e, aim_arc arc, double from, double to,
                             ak_root *root) {
    if (from > to) return AK_NO_ROOT;
    return arc == AIM_ARC_HIGH ? ak_first_root(e, to, from, root)
                               : ak_first_root(e, from, to, root);
}

/* For a shot that changes speed until its burn ends, and then cruises. */
static ak_found two_phase_root(ak_equation *e, const ak_gun *gun, double from, double to,
                               ak_root *root) {
    const ak_reach reach[] = {gun->path.burning, gun->path.cruising};
    double burn = gun->path.burn;
    const double starts[] = {from, ak_max(from, burn)}, ends[] = {ak_min(to, burn), to};
    ak_found found = AK_NO_ROOT;
    for (int i = 0; i < 2 && found == AK_NO_ROOT; i++) {
        int phase = gun->arc == AIM_ARC_HIGH ? 1 - i : i;
        e->reach = reach[phase];
        found = root_between(e, gun->arc, starts[phase], ends[phase], root);
    }
    return found;
}

/* A lob with a set ground speed is solved as seen from above, where its speed is known. */
static ak_found ground_speed_root(const ak_equation *e, const ak_gun *gun, double from, double to,
                                  ak_root *root) {
    ak_equation flat = *e;
    ak_equation_flatten(&flat, gun->up);
    flat.reach.speed = gun->weapon->ground_speed * gun->path.per_speed.speed;
    flat.reach.gain = gun->weapon->ground_speed * gun->path.per_speed.gain;
    ak_found found = root_between(&flat, AIM_ARC_LOW, from, to, root);
    if (found != AK_ROOT) return found;
    root->r = ak_equation_at(e, root->time);
    return root->time > 0 || ak_is_zero(root->r) ? AK_ROOT : AK_NO_ROOT;
}

/* A lob with a set apex is solved in heights alone, on its way down. With G the shot's height over
 * the target, the meeting is at G = 0. That is put in the equation's form as |apex + G| = apex. */
static ak_found apex_root(const ak_equation *e, const ak_gun *gun, double from, double to,
                          ak_root *root) {
    const aim_weapon *w = gun->weapon;
    aim_vec3 down = ak_unit_or(w->gravity, gun->up);
    double rise = ak_time_to_apex(w), climb = 2 * w->apex / rise + ak_dot(gun->path.drift, down);
    ak_equation height = *e;
    aim_vec3 *terms[] = {&height.a, &height.b, &height.c, &height.ahead, &height.inward};
    for (int i = 0; i < 5; i++) *terms[i] = ak_vec(ak_dot(*terms[i], down), 0, 0);
    height.a.x += w->apex;
    height.b.x += climb;
    height.reach = (ak_reach){w->apex, 0, 0};
    height.orbit_speed = ak_length(ak_vec(height.ahead.x, height.inward.x, 0));
    ak_found found = root_between(&height, AIM_ARC_LOW, ak_max(from, rise), to, root);
    if (found != AK_ROOT) return found;
    if (root->r.x < 0) return AK_NO_ROOT; /* This is the equation's other root, G = -2 apex. */
    root->r = ak_equation_at(e, root->time);
    return AK_ROOT;
}

static inline ak_found weapon_root(ak_equation *e, const ak_gun *gun, double from, double to,
                                   ak_root *root) {
    const aim_weapon *w = gun->weapon;
    if (w->speed > 0 || w->thrust > 0) {
        /* A target that is within the barrel's length is met at once. */
        double along = ak_dot(e->a, e->a) - e->aside * e->aside;
        if (from == 0 && along >= 0 && along <= e->reach.start * e->reach.start) {
            *root = (ak_root){0, e->a};
            return AK_ROOT;
        }
        if (gun->path.burn < AIM_HUGE) return two_phase_root(e, gun, from, to, root);
        return root_between(e, gun->arc, from, to, root);
    }
    if (w->ground_speed > 0) return ground_speed_root(e, gun, from, to, root);
    if (w->apex > 0) return apex_root(e, gun, from, to, root);
    *root = (ak_root){w->flight_time, ak_equation_at(e, w->flight_time)}; /* 0 for hitscan */
    return root->time >= from && root->time <= to ? AK_ROOT : AK_NO_ROOT;
}

/* ---- From a root to an aim ---- */

/* The launch speed that covers R in the aim's time, for a weapon that has no set speed. */
static double speed_to_cover(const ak_gun *gun, const ak_aim *aim, aim_vec3 r) {
    const ak_ballistics *path = &gun->path;
    double per_speed = path->per_speed.speed * aim->time +
                       path->per_speed.gain * ak_drag_terms_at(path->drag, aim->time).square;
    return ak_clamp((ak_dot(r, aim->direction) - gun->weapon->muzzle) / per_speed, 0, AIM_HUGE);
}

bool ak_aim_along_root(ak_aim *aim, const ak_gun *gun, const ak_root *root) {
    const aim_weapon *w = gun->weapon;
    bool bears = true;
    if (ak_barrel_is_offset(w)) {
        bears = ak_barrel_aim_through(w, gun->up, root->r, &aim->direction);
    } else {
        aim->direction = ak_unit_or(root->r, ak_vec(0, 0, 0));
        if (ak_is_zero(aim->direction)) aim->direction = ak_any_across(gun->up);
    }
    aim->point = ak_add(ak_unpowered_at(&gun->path, root->time).position, root->r);
    aim->time = root->time;
    aim->status = AIM_OK;
    if (w->speed > 0 || w->thrust > 0) {
        aim->speed = w->speed;
    } else if (root->time > 0) {
        aim->speed = speed_to_cover(gun, aim, root->r);
    } else {
        aim->speed = w->hitscan ? 1 : w->ground_speed;
    }
    return bears;
}

static inline ak_found solve_within(const ak_gun *gun, const aim_motion *target, double from,
                                    double to, ak_aim *aim) {
    ak_equation equation;
    ak_root root;
    ak_aim met;
    ak_equation_of_gun(&equation, gun, target);
    ak_found found = weapon_root(&equation, gun, from, to, &root);
    if (found != AK_ROOT) return found;
    if (!ak_aim_along_root(&met, gun, &root)) return AK_BLIND_SPOT;
    *aim = met;
    return AK_ROOT;
}

/* A lob by apex is solved in heights alone, and a lob by ground speed on the ground alone. An
 * offset barrel mixes the two, so it does not fit those equations. This solves for a centred
 * barrel, moves the gun to where that aim puts the barrel, and repeats until the barrel stops
 * moving. */
static ak_found solve_from_barrel(const ak_gun *gun, const aim_motion *target, double from,
                                  double to, ak_aim *aim) {
    enum { ROUNDS = 60 }; /* Each round multiplies the error by about the offset over the range. */
    static const double settled = 1e-11; /* The last change allowed, as a share of the offset. */
    aim_weapon centred = *gun->weapon;
    centred.muzzle_left = centred.muzzle_up = 0;
    ak_gun moved = *gun;
    moved.weapon = &centred;
    aim_vec3 offset = ak_vec(0, 0, 0);
    for (int i = 0; i < ROUNDS; i++) {
        ak_aim met;
        ak_found found = solve_within(&moved, target, from, to, &met);
        if (found != AK_ROOT) return found;
        aim_vec3 next = ak_barrel_offset(gun->weapon, gun->up, met.direction);
        if (ak_distance(next, offset) <= settled * ak_length(next)) {
            *aim = met;
            return AK_ROOT;
        }
        offset = next;
        moved.path.breech = ak_add(gun->path.breech, offset);
    }
    return AK_BLIND_SPOT;
}

ak_found ak_intercept_within(const ak_gun *gun, const aim_motion *target, double from, double to,
                             ak_aim *aim) {
    const aim_weapon *w = gun->weapon;
    if (ak_barrel_is_offset(w) && w->apex + w->ground_speed > 0)
        return solve_from_barrel(gun, target, from, to, aim);
    return solve_within(gun, target, from, to, aim);
}
