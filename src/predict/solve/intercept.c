/* Puts each kind of weapon into the equation of roots.h. In the terms of ballistics.h,
 *
 *   R(t) = target(windup + t) - breech - drift t - pull t^2 / 2
 *
 * is the ground that the shot must cover under its own power, and it fires along R. */
#include "predict/solve/intercept.h"

#include "predict/solve/shortcut.h"

static inline void set_equation(ak_equation *e, const ak_gun *gun, const aim_motion *target) {
    const ak_ballistics *path = &gun->path;
    ak_count_task(gun->effort, AK_TASK_EQUATION);
    ak_equation_init(e, target, gun->weapon->windup, gun->effort);
    ak_equation_take_shot(e, path->breech, path->drift, ak_scale(path->pull, 0.5), path->drag);
    e->reach = path->burning;
    if (ak_barrel_is_offset(gun->weapon)) e->aside = ak_barrel_aside(gun->weapon);
}

static ak_found root_between(const ak_equation *e, aim_arc arc, double from, double to,
                             ak_root *root) {
    if (from > to) return AK_NO_ROOT;
    return arc == AIM_ARC_HIGH ? ak_first_root(e, to, from, root)
                               : ak_first_root(e, from, to, root);
}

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

/* The same equation, seen from above. */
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

static double time_to_apex(const aim_weapon *w) {
    return sqrt(2 * w->apex / ak_length(w->gravity));
}

/* Heights alone, on the way down. With G the shot's height over the target, |apex + G| = apex. */
static ak_found apex_root(const ak_equation *e, const ak_gun *gun, double from, double to,
                          ak_root *root) {
    const aim_weapon *w = gun->weapon;
    aim_vec3 down = ak_unit_or(w->gravity, gun->up);
    double rise = time_to_apex(w), climb = 2 * w->apex / rise + ak_dot(gun->path.drift, down);
    ak_equation height = *e;
    aim_vec3 *terms[] = {&height.a, &height.b, &height.c, &height.ahead, &height.inward};
    for (int i = 0; i < 5; i++) *terms[i] = ak_vec(ak_dot(*terms[i], down), 0, 0);
    height.a.x += w->apex;
    height.b.x += climb;
    height.reach = (ak_reach){w->apex, 0, 0};
    height.orbit_speed = ak_length(ak_vec(height.ahead.x, height.inward.x, 0));
    ak_found found = root_between(&height, AIM_ARC_LOW, ak_max(from, rise), to, root);
    if (found != AK_ROOT) return found;
    if (root->r.x < 0) return AK_NO_ROOT; /* G = -2 apex solves it too. */
    root->r = ak_equation_at(e, root->time);
    return AK_ROOT;
}

static inline ak_found weapon_root(ak_equation *e, const ak_gun *gun, double from, double to,
                                   ak_root *root) {
    const aim_weapon *w = gun->weapon;
    if (w->speed > 0 || w->thrust > 0) {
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

/* The launch speed that covers R in its time, for a weapon that has none of its own. */
static double speed_to_cover(const ak_gun *gun, const ak_aim *aim, aim_vec3 r) {
    const ak_ballistics *path = &gun->path;
    double per_speed = path->per_speed.speed * aim->time +
                       path->per_speed.gain * ak_fade_at(path->drag, aim->time).square;
    return ak_clamp((ak_dot(r, aim->direction) - gun->weapon->muzzle) / per_speed, 0, AIM_HUGE);
}

/* Returns false if an offset barrel cannot be brought to bear. */
static inline bool set_aim(ak_aim *aim, const ak_gun *gun, const ak_root *root) {
    const aim_weapon *w = gun->weapon;
    bool bears = true;
    if (ak_barrel_is_offset(w)) {
        bears = ak_barrel_bear(w, gun->up, root->r, &aim->direction);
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
    set_equation(&equation, gun, target);
    ak_found found = weapon_root(&equation, gun, from, to, &root);
    if (found != AK_ROOT) return found;
    if (!set_aim(&met, gun, &root)) return AK_BLIND_SPOT;
    *aim = met;
    return AK_ROOT;
}

/* A lob by apex or ground speed is solved in heights or on the ground alone, and an offset barrel
 * mixes those. So fire from where the barrel would be, until that stops moving. */
static ak_found solve_from_barrel(const ak_gun *gun, const aim_motion *target, double from,
                                  double to, ak_aim *aim) {
    enum { ROUNDS = 60 }; /* Each cuts the error by about the offset over the range. */
    static const double settled = 1e-11; /* of the offset */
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

/* A throw along the line of sight that takes t seconds. *run is how far it gets. */
static ak_root throw_along(const ak_gun *gun, aim_vec3 sight, double t, double *run) {
    aim_vec3 drop = ak_scale(gun->path.pull, ak_fade_at(gun->path.drag, t).square / 2);
    aim_vec3 sag = ak_across(drop, sight);
    double reach = ak_reach_at(&gun->path, 0, t).start - gun->path.burning.start;
    double square = reach * reach - ak_dot(sag, sag), along = sqrt(ak_max(square, 0));
    *run = square < 0 ? -INFINITY : along + ak_dot(drop, sight);
    return (ak_root){t, ak_sub(ak_scale(sight, along), sag)};
}

/* Drag leaves no formula, so this narrows in on the flight time by thirds. */
static double time_of_longest_throw(const ak_gun *gun, aim_vec3 sight, double latest) {
    enum { NARROWINGS = 32 };
    double earliest = 0;
    for (int i = 0; i < NARROWINGS; i++) {
        double third = (latest - earliest) / 3, early_run = 0, late_run = 0;
        throw_along(gun, sight, earliest + third, &early_run);
        throw_along(gun, sight, latest - third, &late_run);
        if (late_run > early_run) {
            earliest += third;
        } else {
            latest -= third;
        }
    }
    return latest;
}

/* The throw that goes farthest along the line of sight. It bisects that line and the vertical,
 * which takes speed sqrt(2 / (1 + sin slope)) / g seconds, unless the lifetime is shorter. */
static ak_root longest_throw(const ak_gun *gun, aim_vec3 sight) {
    const aim_weapon *w = gun->weapon;
    aim_vec3 pull = gun->path.pull;
    double g = ak_length(pull), bisected = g * (g - ak_dot(sight, pull));
    double t = bisected > 0 ? ak_min(w->speed * sqrt(2 / bisected), w->lifetime) : w->lifetime;
    double run = 0;
    if (gun->path.drag > 0) t = time_of_longest_throw(gun, sight, t);
    return throw_along(gun, sight, t, &run);
}

static ak_aim best_effort(const ak_gun *gun, aim_vec3 position) {
    const aim_weapon *w = gun->weapon;
    ak_gun planted;
    ak_gun_init(&planted, w, gun->path.breech, ak_vec(0, 0, 0), gun->up);
    planted.arc = AIM_ARC_LOW;
    planted.effort = gun->effort;
    aim_vec3 offset = ak_sub(position, gun->path.breech);
    aim_vec3 sight = ak_unit_or(offset, ak_any_across(gun->up));
    aim_motion still = ak_motion_still(position, gun->up);
    ak_aim aim = {.direction = sight, .point = position, .speed = w->speed + w->ground_speed};
    if (w->speed > 0 && ak_is_direction(w->gravity)) {
        ak_root throw = longest_throw(&planted, sight);
        set_aim(&aim, gun, &throw);
    } else if (ak_intercept_within(&planted, &still, 0, AIM_HUGE, &aim) != AK_ROOT && w->apex > 0) {
        /* The target is above the apex, so peak right under it. */
        aim_vec3 down = ak_unit_or(w->gravity, gun->up);
        aim_vec3 peak = ak_along(ak_add(gun->path.breech, ak_across(offset, down)), down, -w->apex);
        ak_equation equation;
        still.position = peak;
        set_equation(&equation, gun, &still);
        ak_root throw = {time_to_apex(w), ak_equation_at(&equation, time_to_apex(w))};
        set_aim(&aim, gun, &throw);
    }
    aim.time = ak_min(aim.time, w->lifetime);
    return aim;
}

static aim_status reason_for_failure(const ak_gun *gun, const aim_motion *target) {
    static const double ages = 1e9; /* seconds: no game waits longer */
    const aim_weapon *w = gun->weapon;
    bool falls = ak_falls(&gun->path), slows = w->drag + w->friction > 0;
    double ground = ak_length(ak_across(ak_sub(target->position, gun->path.breech), gun->up));
    if (ground < ak_barrel_aside(w)) return AIM_CANNOT_BEAR;
    ak_gun patient = *gun;
    patient.arc = AIM_ARC_LOW;
    /* In the long run a circle is as good as its centre, and far cheaper to follow. */
    aim_motion gist = *target;
    if (ak_turns(target))
        gist.velocity = ak_scale(target->axis, ak_dot(target->velocity, target->axis));
    gist.turn_rate = 0;
    ak_aim aim;
    ak_found found =
        ak_intercept_within(&patient, &gist, falls ? w->lifetime : 0, w->lifetime + ages, &aim);
    if (found == AK_ROOT) return AIM_EXPIRES;
    if (!falls && !slows && w->ground_speed == 0) return AIM_OUTRUN;
    double own = w->speed + w->ground_speed;
    return own > 0 && ak_distance(target->velocity, gun->inherited) >= own ? AIM_OUTRUN
                                                                           : AIM_OUT_OF_RANGE;
}

ak_aim ak_intercept_failed(const ak_gun *gun, const aim_motion *target, ak_found found) {
    ak_aim aim = best_effort(gun, target->position);
    aim.status = found == AK_GAVE_UP ? AIM_UNDECIDED : AIM_CANNOT_BEAR;
    if (found == AK_NO_ROOT) aim.status = reason_for_failure(gun, target);
    return aim;
}

static ak_aim intercept_surely(const ak_gun *gun, const aim_motion *target) {
    ak_aim aim;
    ak_found found = ak_intercept_within(gun, target, 0, gun->weapon->lifetime, &aim);
    return found == AK_ROOT ? aim : ak_intercept_failed(gun, target, found);
}

void ak_intercept(const ak_gun *gun, const aim_motion *target, ak_aim *aim) {
    const aim_weapon *w = gun->weapon;
    bool plain = w->speed > 0 && gun->path.burning.gain == 0 && gun->arc == AIM_ARC_LOW &&
                 gun->path.drag == 0 && !ak_barrel_is_offset(w);
    ak_count_task(gun->effort, AK_TASK_SHORTCUT);
    if (!plain || !ak_intercept_shortcut(gun, target, aim)) *aim = intercept_surely(gun, target);
}

ak_aim ak_aim_at(const ak_gun *gun, aim_vec3 point) {
    aim_motion still = ak_motion_still(point, gun->up);
    ak_aim aim;
    ak_intercept(gun, &still, &aim);
    return aim;
}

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

aim_shot ak_solve(const aim_problem *problem, ak_effort *effort) {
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
