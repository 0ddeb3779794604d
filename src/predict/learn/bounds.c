/* Guesses an arena's outer walls, at any angle, from the farthest places that a target has been. */
#include "predict/learn/bounds.h"

/* Sets the rectangle round the outposts that has this heading, and returns its area. */
static double enclose_outposts(ak_bounds *bounds, aim_vec3 heading) {
    aim_vec3 low = ak_into_heading(heading, bounds->outposts[0]), high = low;
    for (int i = 1; i < AK_OUTPOSTS; i++) {
        aim_vec3 p = ak_into_heading(heading, bounds->outposts[i]);
        low = ak_vec(ak_min(low.x, p.x), ak_min(low.y, p.y), 0);
        high = ak_vec(ak_max(high.x, p.x), ak_max(high.y, p.y), 0);
    }
    bounds->heading = heading;
    bounds->low = low;
    bounds->high = high;
    return (high.x - low.x) * (high.y - low.y);
}

/* The smallest rectangle round a convex polygon lies along one of its edges (Freeman and Shapira,
 * 1975). */
static void fit_rectangle(ak_bounds *bounds) {
    static const double clearly = 1 - 1e-6; /* So that rounding does not break a tie. */
    aim_vec3 best = bounds->bearing;
    double least = INFINITY;
    for (int i = 0; i < AK_OUTPOSTS; i++) {
        aim_vec3 edge = ak_sub(bounds->outposts[(i + 1) % AK_OUTPOSTS], bounds->outposts[i]);
        if (ak_is_zero(edge)) continue;
        aim_vec3 heading = ak_unit_or(edge, best);
        double area = enclose_outposts(bounds, heading);
        if (area >= least * clearly) continue;
        least = area;
        best = heading;
    }
    enclose_outposts(bounds, best);
}

void ak_bounds_include(ak_bounds *bounds, aim_vec3 position) {
    position.z = 0;
    /* The directions start from the target's own first move, so that no axis is favoured. */
    if (ak_is_zero(bounds->bearing)) bounds->bearing = ak_unit_or(position, bounds->bearing);
    ak_angle apart = ak_sincos_small(2 * AK_PI / AK_OUTPOSTS);
    aim_vec3 direction = bounds->bearing;
    bool grew = false;
    for (int i = 0; i < AK_OUTPOSTS; i++) {
        if (ak_dot(ak_sub(position, bounds->outposts[i]), direction) > AK_LEARNER_LEAST) {
            bounds->outposts[i] = position;
            grew = true;
        }
        direction = ak_out_of_heading(ak_vec(apart.cos, apart.sin, 0), direction);
    }
    if (grew) fit_rectangle(bounds);
}

/* The share of a step along one axis that comes before a wall; 1 if it meets none. */
static double share_before_wall(double from, double to, double low, double high) {
    static const double graze = 0.05; /* radii: sliding along a wall is not running into it */
    if (to > high + graze && to > from) return ak_max((high - from) / (to - from), 0);
    if (to < low - graze && to < from) return ak_max((low - from) / (to - from), 0);
    return 1;
}

double ak_bounds_clearance(const ak_bounds *bounds, const aim_motion *motion, double seconds) {
    static const int chords = 8; /* Enough to follow half a circle to 2 % of its radius. */
    ak_angle half = ak_sincos(motion->turn_rate * motion->axis.z * seconds / (2 * chords));
    aim_vec3 turn = ak_vec(half.cos, half.sin, 0);
    aim_vec3 from = ak_into_heading(bounds->heading, motion->position);
    aim_vec3 step = ak_scale(ak_into_heading(bounds->heading, motion->velocity), seconds / chords);
    for (int i = 0; i < chords; i++) {
        step = ak_out_of_heading(turn, step);
        aim_vec3 to = ak_add(from, step);
        double share = ak_min(share_before_wall(from.x, to.x, bounds->low.x, bounds->high.x),
                              share_before_wall(from.y, to.y, bounds->low.y, bounds->high.y));
        if (share < 1) return (i + share) / chords;
        step = ak_out_of_heading(turn, step);
        from = to;
    }
    return 1;
}
