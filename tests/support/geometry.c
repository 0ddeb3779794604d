/* Motion and flight worked out apart from the library, to check it against. */
#include "support/geometry.h"

double bearing_of(aim_vec3 v) {
    return atan2(v.y, v.x) * 180 / PI;
}

aim_motion moving(double x, double y, double vx, double vy, double turn_rate) {
    return (aim_motion){{x, y, 0}, {vx, vy, 0}, .turn_rate = turn_rate, .axis = {0, 0, 1}};
}

aim_vec3 motion_after(aim_motion m, double t) {
    aim_vec3 p = ak_along(m.position, m.acceleration, t * t / 2);
    if (m.turn_rate == 0) return ak_along(p, m.velocity, t);
    aim_vec3 flat = ak_across(m.velocity, m.axis);
    p = ak_along(p, ak_sub(m.velocity, flat), t);
    p = ak_along(p, flat, sin(m.turn_rate * t) / m.turn_rate);
    return ak_along(p, ak_cross(m.axis, flat), (1 - cos(m.turn_rate * t)) / m.turn_rate);
}

aim_vec3 shot_after(const aim_weapon *w, aim_shot shot, double t) {
    double burn = w->top_speed > 0 ? fmin(t, (w->top_speed - w->speed) / w->thrust) : t;
    aim_vec3 p = ak_along(ak_along(shot.origin, shot.velocity, t), w->gravity, t * t / 2);
    return ak_along(p, shot.direction, w->thrust * burn * (t - burn / 2));
}

double closest_pass(const aim_weapon *w, aim_shot shot, aim_motion target, double seconds) {
    enum { STEPS = 1000 };
    double best = INFINITY, from = 0, to = seconds, at = 0;
    if (w->hitscan) {
        return ak_length(
            ak_across(ak_sub(motion_after(target, w->windup), shot.origin), shot.direction));
    }
    for (int zoom = 0; zoom < 3; zoom++) {
        double step = (to - from) / STEPS;
        for (int i = 0; i <= STEPS; i++) {
            double t = from + step * i;
            double distance =
                ak_distance(shot_after(w, shot, t), motion_after(target, w->windup + t));
            if (distance < best) at = t;
            best = fmin(best, distance);
        }
        from = fmax(at - step, 0);
        to = at + step;
    }
    return best;
}

double uniform(uint64_t *seed, double low, double high) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U; /* Knuth's MMIX generator */
    return low + (high - low) * (double)(*seed >> 11) * 0x1p-53;
}

aim_vec3 uniform_vec(uint64_t *seed, double size) {
    double x = uniform(seed, -size, size), y = uniform(seed, -size, size);
    return ak_vec(x, y, uniform(seed, -size, size));
}

double cast_at_wall_and_floor(aim_vec3 from, aim_vec3 to, double wall_x, double floor_z) {
    bool crosses = (from.x - wall_x) * (to.x - wall_x) < 0;
    double wall = crosses ? (wall_x - from.x) / (to.x - from.x) : 1;
    return to.z < floor_z ? fmin(wall, fmax((from.z - floor_z) / (from.z - to.z), 0)) : wall;
}
