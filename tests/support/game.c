/* Flies shots by small steps, as a game would. */
#include "support/game.h"

projectile spawn(aim_shot shot) {
    return (projectile){shot.origin, shot.velocity, shot.direction, shot.speed};
}

void step_projectile(projectile *p, const aim_weapon *w, double step) {
    bool exact = w->integrator == AIM_EXACT;
    double gain = (w->thrust - w->friction) * step;
    if (w->top_speed > 0) gain = fmin(gain, w->top_speed - p->own_speed);
    if (w->friction > 0) gain = fmax(gain, -p->own_speed);
    aim_vec3 push = ak_along(w->gravity, ak_sub(w->wind, p->velocity), w->drag);
    aim_vec3 change = ak_along(ak_scale(push, step), p->direction, gain);
    if (exact) change = ak_scale(change, 1 / (1 + w->drag * step / 2));
    double blend = exact ? 0.5 : w->integrator == AIM_SEMI_IMPLICIT_EULER;
    p->position = ak_along(p->position, ak_along(p->velocity, change, blend), step);
    p->velocity = ak_add(p->velocity, change);
    p->own_speed += gain;
}

aim_vec3 barrel_tip(const aim_weapon *w, aim_vec3 pivot, aim_vec3 up, aim_vec3 direction) {
    double pitch = asin(fmax(fmin(ak_dot(direction, up), 1), -1));
    aim_vec3 heading = ak_unit_or(ak_across(direction, up), up), left = ak_cross(up, heading);
    aim_vec3 above = ak_along(ak_scale(up, cos(pitch)), heading, -sin(pitch));
    aim_vec3 start = ak_along(ak_along(pivot, left, w->muzzle_left), above, w->muzzle_up);
    return ak_along(start, direction, w->muzzle);
}

static double distance_to_line(aim_vec3 point, aim_vec3 centre, double half) {
    centre.z = fmax(fmin(point.z, centre.z + half), centre.z - half);
    return ak_distance(point, centre);
}

double flown_pass(const aim_weapon *w, aim_shot shot, aim_motion body, double half,
                  double seconds) {
    enum { STEPS = 6000 };
    aim_weapon smooth = *w;
    smooth.integrator = AIM_EXACT;
    projectile p = spawn(shot);
    double least = INFINITY, step = fmin(seconds, w->lifetime) / STEPS;
    aim_vec3 centre = motion_after(body, w->windup);
    double beam = 2 * ak_distance(centre, shot.origin) / STEPS;
    for (int i = 0; i <= STEPS; i++) {
        if (!w->hitscan) centre = motion_after(body, w->windup + i * step);
        least = fmin(least, distance_to_line(p.position, centre, half));
        step_projectile(&p, &smooth, w->hitscan ? beam : step);
    }
    return least;
}
