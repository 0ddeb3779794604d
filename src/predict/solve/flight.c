/* The path of a shot that has been fired. */
#include "predict/solve/flight.h"

#include "predict/solve/weapon.h"

/* The launch speed need be told from what the shot inherits only if it decides when a burn or a
 * slide ends. */
void ak_flight_bend(ak_flight *f, const aim_weapon *w, const aim_shot *shot) {
    double own = w->top_speed + w->friction == 0 ? 0 : (shot->speed > 0 ? shot->speed : w->speed);
    ak_ballistics b;
    ak_ballistics_init(&b, w, own, shot->origin, ak_along(shot->velocity, shot->direction, -own));
    aim_vec3 curve = ak_along(ak_scale(b.pull, 0.5), shot->direction, b.burning.gain);
    if (ak_is_zero(curve)) return;
    f->curves = true;
    f->velocity = ak_along(b.drift, shot->direction, b.burning.speed);
    f->curve = curve;
    f->burn = b.burn;
    f->drag = b.drag;
    if (b.burn < AIM_HUGE)
        f->cruise = ak_clamp((b.cruising.speed - b.burning.speed) / b.burning.gain, 0, AIM_HUGE);
}

ak_flight ak_flight_of(const aim_weapon *weapon, const aim_shot *shot) {
    ak_flight flight;
    ak_flight_init(&flight, weapon, shot);
    return flight;
}

ak_flight ak_flight_aimed(const ak_gun *gun, const ak_aim *aim) {
    aim_shot shot = ak_shot_of(gun, aim);
    return ak_flight_of(gun->weapon, &shot);
}

bool ak_shot_sane(const aim_weapon *weapon, const aim_shot *shot) {
    return shot && ak_weapon_status(weapon) == AIM_OK && ak_sane_vec(shot->origin) &&
           ak_sane_vec(shot->velocity) && ak_sane_vec(shot->direction) &&
           ak_sane_vec(shot->point) && ak_sane(shot->speed);
}

aim_vec3 aim_shot_position(const aim_weapon *weapon, const aim_shot *shot, double seconds) {
    if (!ak_shot_sane(weapon, shot) || !ak_sane(seconds)) return ak_vec(0, 0, 0);
    if (weapon->hitscan) return shot->point;
    ak_flight flight = ak_flight_of(weapon, shot);
    aim_vec3 position = ak_flight_at(&flight, seconds).position;
    return ak_size(position) < INFINITY ? position : shot->origin;
}
