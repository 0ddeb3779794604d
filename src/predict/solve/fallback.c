/* When no shot can meet the target: the aim that comes nearest, and the status that says why. */
#include "predict/solve/solver.h"

/* ---- The aim that comes nearest ---- */

/* The throw that comes down on the line of sight after t seconds. Stores in *run how far along that
 * line it lands, or -INFINITY if no throw stays up for so long. */
static ak_root throw_along(const ak_gun *gun, aim_vec3 sight, double t, double *run) {
    aim_vec3 drop = ak_scale(gun->path.pull, ak_drag_terms_at(gun->path.drag, t).square / 2);
    aim_vec3 sag = ak_across(drop, sight);
    double reach = ak_reach_at(&gun->path, 0, t).start - gun->path.burning.start;
    double square = reach * reach - ak_dot(sag, sag), along = sqrt(ak_max(square, 0));
    *run = square < 0 ? -INFINITY : along + ak_dot(drop, sight);
    return (ak_root){t, ak_sub(ak_scale(sight, along), sag)};
}

/* Under drag there is no formula for the longest throw, so its time is found by ternary search. */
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

/* The throw that goes farthest along the line of sight. With no drag, its direction is halfway
 * between that line and the vertical, and it takes speed sqrt(2 / (1 + sin slope)) / g seconds. A
 * shorter lifetime limits that time. */
static ak_root longest_throw(const ak_gun *gun, aim_vec3 sight) {
    const aim_weapon *w = gun->weapon;
    aim_vec3 pull = gun->path.pull;
    double g = ak_length(pull), bisected = g * (g - ak_dot(sight, pull));
    double t = bisected > 0 ? ak_min(w->speed * sqrt(2 / bisected), w->lifetime) : w->lifetime;
    double run = 0;
    if (gun->path.drag > 0) t = time_of_longest_throw(gun, sight, t);
    return throw_along(gun, sight, t, &run);
}

/* Aims at where the target is now, as if neither it nor the shooter moved. A shot that falls and
 * has a set speed is thrown as far that way as it can go. */
static ak_aim nearest_try(const ak_gun *gun, aim_vec3 position) {
    const aim_weapon *w = gun->weapon;
    ak_gun standing;
    ak_gun_init(&standing, w, gun->path.breech, ak_vec(0, 0, 0), gun->up);
    standing.arc = AIM_ARC_LOW;
    standing.effort = gun->effort;
    aim_vec3 offset = ak_sub(position, gun->path.breech);
    aim_vec3 sight = ak_unit_or(offset, ak_any_across(gun->up));
    aim_motion still = ak_motion_still(position, gun->up);
    ak_aim aim = {.direction = sight, .point = position, .speed = w->speed + w->ground_speed};
    if (w->speed > 0 && ak_is_direction(w->gravity)) {
        ak_root throw = longest_throw(&standing, sight);
        ak_aim_along_root(&aim, gun, &throw);
    } else if (ak_intercept_within(&standing, &still, 0, AIM_HUGE, &aim) != AK_ROOT &&
               w->apex > 0) {
        /* The target is above the apex, so the lob is made to peak right under the target. */
        aim_vec3 down = ak_unit_or(w->gravity, gun->up);
        aim_vec3 peak = ak_along(ak_add(gun->path.breech, ak_across(offset, down)), down, -w->apex);
        ak_equation equation;
        still.position = peak;
        ak_equation_of_gun(&equation, gun, &still);
        ak_root throw = {ak_time_to_apex(w), ak_equation_at(&equation, ak_time_to_apex(w))};
        ak_aim_along_root(&aim, gun, &throw);
    }
    aim.time = ak_min(aim.time, w->lifetime);
    return aim;
}

/* ---- The reason ---- */

/* Solves again with no limit on the lifetime, to tell a shot that expires from a shot that would
 * never get there. */
static aim_status reason_for_failure(const ak_gun *gun, const aim_motion *target) {
    static const double ages = 1e9; /* seconds: no game waits longer */
    const aim_weapon *w = gun->weapon;
    bool falls = ak_falls(&gun->path), slows = w->drag + w->friction > 0;
    double ground = ak_length(ak_across(ak_sub(target->position, gun->path.breech), gun->up));
    if (ground < ak_barrel_offset_length(w)) return AIM_CANNOT_BEAR;
    ak_gun low_arc = *gun;
    low_arc.arc = AIM_ARC_LOW;
    /* Over a long time a circling target stays near one place, which is far cheaper to solve for.
     */
    aim_motion straightened = *target;
    if (ak_turns(target))
        straightened.velocity = ak_scale(target->axis, ak_dot(target->velocity, target->axis));
    straightened.turn_rate = 0;
    ak_aim aim;
    ak_found found = ak_intercept_within(&low_arc, &straightened, falls ? w->lifetime : 0,
                                         w->lifetime + ages, &aim);
    if (found == AK_ROOT) return AIM_EXPIRES;
    if (!falls && !slows && w->ground_speed == 0) return AIM_OUTRUN;
    double own = w->speed + w->ground_speed;
    return own > 0 && ak_distance(target->velocity, gun->inherited) >= own ? AIM_OUTRUN
                                                                           : AIM_OUT_OF_RANGE;
}

ak_aim ak_fallback_aim(const ak_gun *gun, const aim_motion *target, ak_found found) {
    aim_vec3 frame = ak_shared_frame(gun->inherited, target->velocity);
    ak_gun aboard = ak_gun_in_frame(gun, frame, 0);
    ak_aim aim = nearest_try(&aboard, target->position);
    aim.point = ak_along(aim.point, frame, gun->weapon->windup + aim.time);
    aim.status = found == AK_GAVE_UP ? AIM_UNDECIDED : AIM_CANNOT_BEAR;
    if (found == AK_NO_ROOT) aim.status = reason_for_failure(gun, target);
    return aim;
}

const char *aim_status_text(aim_status status) {
    switch (status) {
    case AIM_OK:
        return "ok";
    case AIM_OUTRUN:
        return "the target outruns the shot";
    case AIM_OUT_OF_RANGE:
        return "the target is out of range";
    case AIM_EXPIRES:
        return "the shot expires before it arrives";
    case AIM_UNDECIDED:
        return "the solver reached its bound on work";
    case AIM_TOO_CLOSE:
        return "the target is too close to miss by that gap";
    case AIM_NOT_GUARANTEED:
        return "the miss is not guaranteed";
    case AIM_RATE_OUT_OF_REACH:
        return "the hit rate is out of reach";
    case AIM_SCRIPT_ERROR:
        return "the behaviour failed";
    case AIM_CANNOT_BEAR:
        return "the turret cannot line up on the target";
    case AIM_BAD_HANDLE:
        return "a null or stale handle";
    case AIM_BAD_ARGUMENT:
        return "a bad argument";
    case AIM_UNSUPPORTED:
        return "an unsupported weapon";
    case AIM_TIME_BACKWARDS:
        return "time ran backwards";
    case AIM_NOT_OBSERVED:
        return "the target has not been observed";
    case AIM_NO_MEMORY:
        return "not enough memory";
    case AIM_BUSY:
        return "called from one of the world's own callbacks";
    case AIM_BAD_SAVE:
        return "the state cannot be saved or restored";
    case AIM_CANNOT_RECORD:
        return "the recording cannot be written";
    }
    return "an unknown status";
}
