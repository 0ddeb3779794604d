/* A weapon's fields: their defaults, the checks on them, and saving them. */
#include "predict/solve/weapon.h"

#include "math/vec.h"

/* ---- The fields ---- */

enum { WEAPON_VERSION = 3 };

/* Every field that is a double, with the first WEAPON_VERSION that saves it. A SIZE may not be
 * negative. Saves hold the fields in this order, so a new row may go anywhere, but the rows that
 * are here must keep their order. */
/* clang-format off */
#define WEAPON_NUMBERS(SIZE, SIGNED) \
    SIZE(speed, 1) SIZE(flight_time, 1) SIZE(apex, 1) SIZE(ground_speed, 1) SIZE(thrust, 1) \
    SIZE(top_speed, 1) SIZE(drag, 2) SIZE(friction, 2) SIZE(windup, 1) SIZE(muzzle, 1) \
    SIGNED(muzzle_left, 2) SIGNED(muzzle_up, 2) SIZE(lifetime, 1) SIZE(radius, 1) SIZE(step, 1) \
    SIZE(inherit, 1) SIZE(damage, 2) SIZE(interval, 2) SIZE(blast, 3)
/* clang-format on */

const ak_weapon_number *ak_weapon_number_at(size_t n) {
#define WEAPON_ROW(f, since) {#f, offsetof(aim_weapon, f), since},
    static const ak_weapon_number numbers[] = {WEAPON_NUMBERS(WEAPON_ROW, WEAPON_ROW)};
    return n < sizeof numbers / sizeof *numbers ? &numbers[n] : NULL;
}

aim_weapon aim_default_weapon(void) {
    return (aim_weapon){.lifetime = 60,
                        .damage = 1,
                        .interval = 1,
                        .pellets = 1,
                        .from_defaults = AK_FROM_DEFAULTS};
}

/* ---- Checks. Each _error function returns NULL, or text that names the field at fault. ---- */

static const char *number_error(const aim_weapon *w) {
#define CHECK_SIZE(f, since)                                                                       \
    if (!ak_sane_size(w->f)) return "weapon." #f " must be finite and not negative";
#define CHECK_SIGNED(f, since)                                                                     \
    if (!ak_sane(w->f)) return "weapon." #f " must be finite";
    WEAPON_NUMBERS(CHECK_SIZE, CHECK_SIGNED)
    return NULL;
}

/* How many of the five ways to set a shot's launch speed the weapon uses. */
static inline int launch_kinds(const aim_weapon *w) {
    return (w->speed > 0) + w->hitscan + (w->flight_time > 0) + (w->apex > 0) +
           (w->ground_speed > 0);
}

static const char *value_error(const aim_weapon *w) {
    const char *error = number_error(w);
    if (error) return error;
    if (!ak_sane_vec(w->gravity)) return "weapon.gravity must be finite";
    if (!ak_sane_vec(w->wind)) return "weapon.wind must be finite";
    if ((unsigned)w->pellets > AK_MOST_PELLETS) return "weapon.pellets must be from 1 to 1,024";
    if ((unsigned)w->arc > AIM_ARC_HIGH) return "weapon.arc must be low or high";
    if ((unsigned)w->integrator > AIM_SEMI_IMPLICIT_EULER) return "weapon.integrator is unknown";
    if (w->integrator != AIM_EXACT && w->step == 0) return "weapon.integrator needs weapon.step";
    if (w->integrator != AIM_EXACT && w->drag * w->step >= 1)
        return "weapon.drag times weapon.step must be under 1";
    if (w->flight_time > w->lifetime) return "weapon.flight_time is over weapon.lifetime";
    if (launch_kinds(w) == 0 && w->thrust == 0) {
        return "weapon.speed must be above 0 (or set hitscan, thrust, flight_time, apex or "
               "ground_speed)";
    }
    return NULL;
}

static const char *resistance_error(const aim_weapon *w) {
    if (w->drag > 0) {
        if (w->hitscan) return "weapon.drag with hitscan is not supported";
        if (w->apex > 0) return "weapon.drag with apex is not supported";
        if (w->top_speed > 0)
            return "weapon.drag with top_speed is not supported: drag sets a top speed itself";
    }
    if (w->friction == 0) return NULL;
    if (w->drag > 0) return "weapon.friction with drag is not supported";
    if (w->thrust > 0) return "weapon.friction with thrust is not supported";
    if (w->speed == 0)
        return "weapon.friction with hitscan, flight_time, apex or ground_speed is not supported";
    if (!ak_is_zero(w->gravity)) return "weapon.friction with gravity is not supported";
    return w->inherit > 0 ? "weapon.friction with inherit is not supported" : NULL;
}

/* Refuses fields that are each sound, but that the solver cannot handle together. */
static const char *combination_error(const aim_weapon *w) {
    bool falls = !ak_is_zero(w->gravity), derived = w->speed == 0 && launch_kinds(w) > 0;
    if (launch_kinds(w) > 1) {
        return "set only one of weapon.speed, hitscan, flight_time, apex and ground_speed";
    }
    const char *error = resistance_error(w);
    if (error) return error;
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

/* ---- Saving ---- */

/* A field that a save is too old to have keeps its default. */
void ak_weapon_serialize(aim_weapon *weapon, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "WEAP", WEAPON_VERSION);
    if (io->in) *weapon = aim_default_weapon();
    const ak_weapon_number *number = NULL;
    for (size_t n = 0; (number = ak_weapon_number_at(n)); n++) {
        if (number->since > section.version) continue;
        ak_serialize_double(io, (double *)((char *)weapon + number->offset));
    }
    uint32_t arc = weapon->arc, integrator = weapon->integrator,
             pellets = (uint32_t)weapon->pellets;
    ak_serialize_vec(io, &weapon->gravity);
    if (section.version >= 2) ak_serialize_vec(io, &weapon->wind);
    ak_serialize_bool(io, &weapon->hitscan);
    ak_serialize_u32(io, &arc, AIM_ARC_HIGH);
    ak_serialize_u32(io, &integrator, AIM_SEMI_IMPLICIT_EULER);
    if (section.version >= 2) ak_serialize_u32(io, &pellets, AK_MOST_PELLETS);
    bool *flags[] = {&weapon->bursts_at_aim, &weapon->passes_walls, &weapon->passes_bodies};
    for (int i = 0; i < 3 && section.version >= 3; i++) ak_serialize_bool(io, flags[i]);
    weapon->pellets = (int)pellets;
    weapon->arc = (aim_arc)arc;
    weapon->integrator = (aim_integrator)integrator;
    if (io->in) ak_serializer_require(io, !aim_weapon_error(weapon));
    ak_section_end(io, section);
}
