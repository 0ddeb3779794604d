/* What the host's walls do to a shot: where they stop it, and whom they shield from its blast. */
#include "aim/walls.h"

/* The path c t^2 is at most c T^2 / 4 from its chord, and drag only straightens it. */
double ak_seconds_of_ray(const ak_trajectory *path, double tolerance) {
    return path->bends ? 2 * sqrt(tolerance / ak_length(path->curve)) : AIM_HUGE;
}

/* The time at which a shot whose speed changes draws level with a point on its chord. */
static double time_level_with(const ak_trajectory *path, double from, double to, aim_vec3 point,
                              aim_vec3 chord) {
    enum { HALVINGS = 24 };
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (from + to) / 2;
        bool is_short = ak_dot(ak_sub(ak_trajectory_at(path, middle).position, point), chord) < 0;
        *(is_short ? &from : &to) = middle;
    }
    return to;
}

ak_stop ak_cast_along(const ak_level *level, const ak_trajectory *path, double from, double to) {
    aim_vec3 start = ak_trajectory_at(path, from).position;
    aim_vec3 end = ak_trajectory_at(path, to).position, chord = ak_sub(end, start);
    double clear = ak_is_zero(chord) ? 1 : level->ray_cast(level->user, start, end);
    if (clear == 1) return (ak_stop){.time = INFINITY};
    aim_vec3 point = ak_along(start, chord, clear);
    double time =
        path->curves ? time_level_with(path, from, to, point, chord) : from + (to - from) * clear;
    return (ak_stop){time, point, chord, AIM_BY_WALL};
}

/* The rays start a little way back along the shot's path, so that the wall which stopped the shot
 * shields only those behind it. They go to the body's middle, since one to its surface would graze
 * the floor. A long body is reached if its centre is, or the nearest part of its middle. */
double ak_blast_share(const ak_level *level, const ak_stop *burst, double blast,
                      const ak_shape *shape, aim_vec3 centre) {
    static const double back = 1.0 / 64; /* of the blast, or of the radius if that is less */
    aim_vec3 seen = ak_sub(burst->point, centre), none = {0, 0, 0};
    double air = ak_shape_air(shape, seen);
    if (!(air < blast)) return 0;
    if (!level->ray_cast) return 1 - air / blast;
    aim_vec3 from = ak_along(burst->point, ak_unit_or(burst->heading, none),
                             -back * ak_min(blast, shape->radius));
    aim_vec3 middle = ak_shape_middle_near(shape, seen);
    bool reaches =
        level->ray_cast(level->user, from, centre) == 1 ||
        (!ak_is_zero(middle) && level->ray_cast(level->user, from, ak_add(centre, middle)) == 1);
    return reaches ? 1 - air / blast : 0;
}
