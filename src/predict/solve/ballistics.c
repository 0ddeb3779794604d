/* How a weapon's shots move: the game's integrator, thrust, drag, friction and offset barrels. */
#include "predict/solve/ballistics.h"

/* ---- The path of a shot ---- */

/* The positions that Euler's method steps through lie on a smooth curve. That curve starts with
 * `head_start` seconds of the acceleration already gained, has `scale` times the acceleration, and
 * has its own `drag`. */
typedef struct euler_curve {
    double head_start, scale, drag;
} euler_curve;

/* With no drag, semi-implicit steps give a distance of v t + a t (t + step) / 2, and explicit steps
 * give the same with (t - step). With drag, each step keeps 1 - x of the acceleration, where x is
 * drag times step. So the acceleration fades at a rate of drag times -log(1 - x) / x. */
static euler_curve euler_curve_of(const aim_weapon *w) {
    static const double small = 1e-3; /* Under this x, the series is good to 1e-15. */
    if (w->integrator == AIM_EXACT) return (euler_curve){0, 1, w->drag};
    double x = w->drag * w->step;
    double excess = x < small ? 1.0 / 2 + x * (1.0 / 3 + x * (1.0 / 4 + x * (1.0 / 5 + x / 6)))
                              : (-ak_log(1 - x) / x - 1) / x;
    double faster = 1 + x * excess;
    if (w->integrator == AIM_EXPLICIT_EULER)
        return (euler_curve){-w->step * excess, faster * faster, w->drag * faster};
    return (euler_curve){w->step * (faster - excess), (1 - x) * faster * faster, w->drag * faster};
}

/* Ends a rocket's burn when it reaches its top speed, or a slide when it comes to rest. */
static void end_burn(ak_ballistics *b, const aim_weapon *w, double launch_speed) {
    double burn = ak_clamp((w->top_speed - launch_speed) / (w->thrust - w->friction), 0, AIM_HUGE);
    if (w->integrator != AIM_EXACT) {
        /* The speed changes for a whole number of steps. An explicit step moves at the speed that
         * it began with, so the change shows for one step more. */
        burn = (floor(burn / w->step) + (w->integrator == AIM_EXPLICIT_EULER)) * w->step;
        burn = ak_min(burn, AIM_HUGE);
    }
    double start = w->muzzle + (b->burning.speed + b->burning.gain * burn - w->top_speed) * burn;
    b->cruising = (ak_reach){start, w->top_speed, 0};
    b->burn = burn;
}

void ak_ballistics_add_forces(ak_ballistics *b, const aim_weapon *w) {
    euler_curve steps = euler_curve_of(w);
    double speed = b->burning.speed, push = w->thrust - w->friction - w->drag * speed;
    aim_vec3 pull = ak_along(w->gravity, ak_sub(w->wind, b->drift), w->drag);
    b->drift = ak_along(b->drift, pull, steps.head_start);
    b->pull = ak_scale(pull, steps.scale);
    b->burning.speed += push * steps.head_start;
    b->burning.gain = push * steps.scale / 2;
    b->cruising = b->burning;
    b->drag = steps.drag;
    b->per_speed = (ak_reach){0, 1 - w->drag * steps.head_start, -w->drag * steps.scale / 2};
    if (w->top_speed > 0 || w->friction > 0) end_burn(b, w, speed);
}

/* ---- Offset barrels ---- */

aim_vec3 ak_barrel_offset(const aim_weapon *w, aim_vec3 up, aim_vec3 direction) {
    aim_vec3 left = ak_unit_or(ak_cross(up, direction), ak_cross(up, ak_any_across(up)));
    return ak_along(ak_scale(left, w->muzzle_left), ak_cross(direction, left), w->muzzle_up);
}

/* In one plane, a barrel starts `aside` from the pivot, at right angles to its line of fire. This
 * is the length of that line to a point at `range` from the pivot. The line's direction is that of
 * the point, turned back by atan(aside / length). */
static double tangent_length(double range, double aside) {
    return sqrt(ak_max((range - aside) * (range + aside), 0));
}

/* Solves for the heading as seen from above, and then for the pitch as seen from the side. */
bool ak_barrel_aim_through(const aim_weapon *w, aim_vec3 up, aim_vec3 point, aim_vec3 *direction) {
    aim_vec3 level = ak_across(point, up), bearing = ak_unit_or(level, ak_any_across(up));
    double ground = ak_length(level), run = tangent_length(ground, w->muzzle_left);
    aim_vec3 heading = ak_along(ak_scale(bearing, run), ak_cross(up, bearing), -w->muzzle_left);
    heading = ak_unit_or(heading, bearing);

    double rise = ak_dot(point, up), range = sqrt(run * run + rise * rise);
    double length = tangent_length(range, w->muzzle_up);
    double ahead = run * length + rise * w->muzzle_up, above = rise * length - run * w->muzzle_up;
    *direction = ak_unit_or(ak_along(ak_scale(heading, ahead), up, above), heading);
    /* If `ahead` is negative, the gun would have to pitch past the vertical. */
    return ground >= fabs(w->muzzle_left) && range >= fabs(w->muzzle_up) && ahead >= 0;
}
