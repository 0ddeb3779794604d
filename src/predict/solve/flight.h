/* The path of a shot that has been fired. */
#ifndef AK_FLIGHT_H
#define AK_FLIGHT_H

#include "predict/solve/gun.h"

/* origin + velocity t + curve t^2 until `burn`; then straight, at velocity + cruise curve. Under
 * drag, t^2 gives way to the square of fade.h. */
typedef struct ak_flight {
    aim_vec3 origin, velocity;
    double lifetime;
    bool curves, hitscan; /* A hitscan shot is a ray along `velocity`. */
    bool has_barrel;
    aim_vec3 curve;
    double burn, cruise, drag;
    aim_vec3 barrel; /* From its start to `origin`. A body that it runs through is hit at once. */
} ak_flight;

/* Whether a host's weapon and shot are safe to fly. */
bool ak_shot_sane(const aim_weapon *weapon, const aim_shot *shot);

/* For a weapon whose shots may not fly straight. */
void ak_flight_bend(ak_flight *flight, const aim_weapon *weapon, const aim_shot *shot);

/* The barrel's length is in the shot's origin already. */
static inline void ak_flight_init(ak_flight *f, const aim_weapon *w, const aim_shot *shot) {
    f->origin = shot->origin;
    f->velocity = shot->velocity;
    f->lifetime = w->lifetime;
    f->curves = false;
    f->hitscan = w->hitscan;
    f->has_barrel = w->muzzle > 0;
    f->curve = ak_vec(0, 0, 0);
    f->burn = f->cruise = f->drag = 0;
    f->barrel = f->has_barrel ? ak_scale(shot->direction, w->muzzle) : ak_vec(0, 0, 0);
    if (w->thrust + w->drag + w->friction > 0 || !ak_is_zero(w->gravity))
        ak_flight_bend(f, w, shot);
}

ak_flight ak_flight_of(const aim_weapon *weapon, const aim_shot *shot);
ak_flight ak_flight_aimed(const ak_gun *gun, const ak_aim *aim);

static inline ak_state ak_flight_at(const ak_flight *f, double seconds) {
    if (!f->curves) return (ak_state){ak_along(f->origin, f->velocity, seconds), f->velocity};
    if (f->drag > 0) {
        ak_fade fade = ak_fade_at(f->drag, seconds);
        return (ak_state){
            ak_along(ak_along(f->origin, f->velocity, seconds), f->curve, fade.square),
            ak_along(f->velocity, f->curve, fade.slope)};
    }
    double t = ak_min(seconds, f->burn);
    aim_vec3 position = ak_along(f->origin, ak_along(f->velocity, f->curve, t), t);
    aim_vec3 velocity = ak_along(f->velocity, f->curve, seconds > t ? f->cruise : 2 * t);
    return (ak_state){ak_along(position, velocity, seconds - t), velocity};
}

#endif
