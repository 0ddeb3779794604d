/* What makes a weapon sound, and how a rocket gathers speed. */
#include "predict/solve/weapon.h"

#include "base/defaults.h"

/* clang-format off */
#define WEAPON_NUMBERS(X) \
    X(speed) X(flight_time) X(apex) X(ground_speed) X(thrust) X(top_speed) \
    X(windup) X(muzzle) X(lifetime) X(radius) X(step) X(inherit)
/* clang-format on */

const ak_weapon_number *ak_weapon_number_at(size_t n) {
#define WEAPON_ROW(f)                                                                              \
    {#f, offsetof(aim_weapon, f), "weapon." #f " must be finite and not negative"},
    static const ak_weapon_number numbers[] = {WEAPON_NUMBERS(WEAPON_ROW)};
    return n < sizeof numbers / sizeof *numbers ? &numbers[n] : NULL;
}

aim_weapon aim_default_weapon(void) {
    return (aim_weapon){.lifetime = 60, .from_defaults = AK_FROM_DEFAULTS};
}

static const char *number_error(const aim_weapon *w) {
#define WEAPON_SANE(f) ak_sane_size(w->f) &&
    if (WEAPON_NUMBERS(WEAPON_SANE) true) return NULL;
    const ak_weapon_number *number = NULL;
    for (size_t n = 0; (number = ak_weapon_number_at(n)); n++) {
        if (!ak_sane_size(*(const double *)((const char *)w + number->offset))) break;
    }
    return number ? number->error : NULL;
}

static inline int launch_kinds(const aim_weapon *w) {
    return (w->speed > 0) + w->hitscan + (w->flight_time > 0) + (w->apex > 0) +
           (w->ground_speed > 0);
}

static const char *value_error(const aim_weapon *w) {
    const char *error = number_error(w);
    if (error) return error;
    if (!ak_sane_vec(w->gravity)) return "weapon.gravity must be finite";
    if ((unsigned)w->arc > AIM_ARC_HIGH) return "weapon.arc must be low or high";
    if ((unsigned)w->integrator > AIM_SEMI_IMPLICIT_EULER) return "weapon.integrator is unknown";
    if (w->integrator != AIM_EXACT && w->step == 0) return "weapon.integrator needs weapon.step";
    if (w->flight_time > w->lifetime) return "weapon.flight_time is over weapon.lifetime";
    if (launch_kinds(w) == 0 && w->thrust == 0) {
        return "weapon.speed must be above 0 (or set hitscan, thrust, flight_time, apex or "
               "ground_speed)";
    }
    return NULL;
}

static const char *combination_error(const aim_weapon *w) {
    bool falls = !ak_is_zero(w->gravity), derived = w->speed == 0 && launch_kinds(w) > 0;
    if (launch_kinds(w) > 1) {
        return "set only one of weapon.speed, hitscan, flight_time, apex and ground_speed";
    }
    if (w->thrust > 0 && falls) return "weapon.thrust with gravity is not supported";
    if (w->top_speed > 0 && w->thrust == 0) return "weapon.top_speed needs weapon.thrust";
    if (w->top_speed > 0 && w->top_speed < w->speed) return "weapon.top_speed is under its speed";
    if (!derived) return NULL;
    if (w->thrust > 0) {
        return "weapon.thrust with hitscan, flight_time, apex or ground_speed is not supported";
    }
    if (w->arc == AIM_ARC_HIGH) {
        return "a high weapon.arc with hitscan, flight_time, apex or ground_speed is not supported";
    }
    if (w->hitscan && falls) return "weapon.hitscan with gravity is not supported";
    if (w->apex > 0 && !ak_is_direction(w->gravity)) return "weapon.apex needs weapon.gravity";
    if (w->muzzle > 0 && (w->apex > 0 || w->ground_speed > 0)) {
        return "weapon.muzzle with apex or ground_speed is not supported: fire from the barrel's "
               "tip";
    }
    return NULL;
}

const char *aim_weapon_error(const aim_weapon *weapon) {
    if (!weapon) return "the weapon is NULL";
    const char *error = value_error(weapon);
    return error ? error : combination_error(weapon);
}

aim_status ak_weapon_status(const aim_weapon *weapon) {
    if (!weapon || value_error(weapon)) return AIM_BAD_ARGUMENT;
    return combination_error(weapon) ? AIM_UNSUPPORTED : AIM_OK;
}

double ak_rocket_reach(const aim_weapon *w, ak_reach *burning, ak_reach *cruising) {
    *burning = (ak_reach){w->muzzle, w->speed + w->thrust * ak_head_start(w), w->thrust / 2};
    *cruising = *burning;
    if (w->top_speed == 0) return AIM_HUGE;
    double burn = ak_min((w->top_speed - w->speed) / w->thrust, AIM_HUGE);
    if (w->integrator != AIM_EXACT) {
        /* The last step that is under top speed; an explicit one moves at its old speed. */
        burn = (floor(burn / w->step) + (w->integrator == AIM_EXPLICIT_EULER)) * w->step;
        burn = ak_min(burn, AIM_HUGE);
    }
    double start = w->muzzle + (burning->speed + burning->gain * burn - w->top_speed) * burn;
    *cruising = (ak_reach){start, w->top_speed, 0};
    return burn;
}
