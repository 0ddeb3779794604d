/* What the places that a target has visited say about the level: its outer walls, and its rooms and
 * corridors. */
#include "predict/learn/model.h"

/* ---- The bounds ---- */

/* Sets the bounds to the smallest rectangle round the extremes that has this heading. Returns its
 * area. */
static double enclose_extremes(ak_extent *bounds, aim_vec3 heading) {
    aim_vec3 low = ak_into_heading(heading, bounds->extremes[0]), high = low;
    for (int i = 1; i < AK_EXTREMES; i++) {
        aim_vec3 p = ak_into_heading(heading, bounds->extremes[i]);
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
static void fit_rectangle(ak_extent *bounds) {
    /* A new area must be clearly less than the best so far, so that rounding does not decide a tie.
     */
    static const double clearly = 1 - 1e-6;
    aim_vec3 best = bounds->bearing;
    double least = INFINITY;
    for (int i = 0; i < AK_EXTREMES; i++) {
        aim_vec3 edge = ak_sub(bounds->extremes[(i + 1) % AK_EXTREMES], bounds->extremes[i]);
        if (ak_is_zero(edge)) continue;
        aim_vec3 heading = ak_unit_or(edge, best);
        double area = enclose_extremes(bounds, heading);
        if (area >= least * clearly) continue;
        least = area;
        best = heading;
    }
    enclose_extremes(bounds, best);
}

void ak_extent_include(ak_extent *bounds, aim_vec3 position) {
    position.z = 0;
    /* The directions start from the target's own first move, so that turning the level changes
     * nothing. */
    if (ak_is_zero(bounds->bearing)) bounds->bearing = ak_unit_or(position, bounds->bearing);
    ak_angle apart = ak_sincos_small(2 * AK_PI / AK_EXTREMES);
    aim_vec3 direction = bounds->bearing;
    bool grew = false;
    for (int i = 0; i < AK_EXTREMES; i++) {
        if (ak_dot(ak_sub(position, bounds->extremes[i]), direction) > AK_LEARNER_LEAST) {
            bounds->extremes[i] = position;
            grew = true;
        }
        direction = ak_out_of_heading(ak_vec(apart.cos, apart.sin, 0), direction);
    }
    if (grew) fit_rectangle(bounds);
}

/* The share of a step along one axis that comes before a wall; 1 if the step meets no wall. */
static double share_before_wall(double from, double to, double low, double high) {
    static const double graze = 0.05; /* radii: sliding along a wall is not running into it */
    if (to > high + graze && to > from) return ak_max((high - from) / (to - from), 0);
    if (to < low - graze && to < from) return ak_max((low - from) / (to - from), 0);
    return 1;
}

double ak_extent_clearance(const ak_extent *bounds, const aim_motion *motion, double seconds) {
    static const int chords = 8; /* Enough to follow half a circle to within 2 % of its radius. */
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

/* ---- The map. It wraps round, so that any level fits, but far places may share a cell. ---- */

/* The four cells round a point, and their weights for interpolating at that point. */
typedef struct map_patch {
    uint32_t cells[4];
    float shares[4];
} map_patch;

static inline map_patch patch_round(aim_vec3 bearing, aim_vec3 position) {
    /* This is added to make every coordinate positive. It is a multiple of the map's side. */
    static const double middle = 0x1p30;
    aim_vec3 p = ak_scale(ak_into_heading(bearing, position), 1 / AK_MAP_CELL);
    double x = ak_clamp(p.x + middle, 0, 2 * middle), y = ak_clamp(p.y + middle, 0, 2 * middle);
    uint32_t column = (uint32_t)x, row = (uint32_t)y;
    float right = (float)(x - column), far = (float)(y - row);
    uint32_t c0 = column % AK_MAP_SIDE, c1 = (column + 1) % AK_MAP_SIDE;
    uint32_t r0 = row % AK_MAP_SIDE * AK_MAP_SIDE, r1 = (row + 1) % AK_MAP_SIDE * AK_MAP_SIDE;
    return (map_patch){
        {r0 + c0, r0 + c1, r1 + c0, r1 + c1},
        {(1 - right) * (1 - far), right * (1 - far), (1 - right) * far, right * far}};
}

/* A corridor runs both ways, so a heading and its opposite must add up and not cancel. Doubling
 * their angles makes them the same vector. */
static aim_vec3 angle_doubled(aim_vec3 heading) {
    return ak_out_of_heading(heading, heading);
}

void ak_map_visit(ak_map *map, aim_vec3 bearing, const ak_moment *moment, double usual_speed) {
    map_patch patch = patch_round(bearing, moment->position);
    aim_vec3 direction = ak_scale(angle_doubled(ak_moment_heading(moment)),
                                  moment->terms[AK_TERM_VELOCITY][0] / usual_speed);
    double visit[AK_MAP_LAYERS] = {1, direction.x, direction.y};
    for (int i = 0; i < 4; i++) {
        float *cell = map->cells[patch.cells[i]];
        for (int layer = 0; layer < AK_MAP_LAYERS; layer++) {
            cell[layer] = ak_learner_float(cell[layer] + patch.shares[i] * visit[layer]);
        }
    }
}

void ak_map_fade(ak_map *map, uint32_t tick) {
    /* Each row fades once in AK_MAP_SIDE ticks, by enough that visits are forgotten over the time
     * that the past holds. */
    static const double kept = 1 - (double)AK_MAP_SIDE / AK_MOMENTS;
    uint32_t first = tick % AK_MAP_SIDE * AK_MAP_SIDE;
    for (uint32_t i = first; i < first + AK_MAP_SIDE; i++) {
        if (map->cells[i][AK_MAP_VISITS] == 0) continue;
        for (int layer = 0; layer < AK_MAP_LAYERS; layer++) {
            map->cells[i][layer] = ak_learner_float(map->cells[i][layer] * kept);
        }
    }
}

static inline double layer_at(const ak_map *map, const map_patch *patch, int layer) {
    float sum = 0;
    for (int i = 0; i < 4; i++) sum += patch->shares[i] * map->cells[patch->cells[i]][layer];
    return sum;
}

double ak_map_familiarity(const ak_map *map, aim_vec3 bearing, aim_vec3 position) {
    map_patch patch = patch_round(bearing, position);
    double visits = fabs(layer_at(map, &patch, AK_MAP_VISITS));
    return visits / (visits + AK_MAP_FAMILIAR);
}

aim_vec3 ak_map_pull(const ak_map *map, aim_vec3 bearing, const ak_moment *moment) {
    aim_vec3 heading = ak_moment_heading(moment);
    double speed = moment->terms[AK_TERM_VELOCITY][0];
    map_patch patch =
        patch_round(bearing, ak_along(moment->position, heading, speed * AK_MAP_LOOKAHEAD));
    aim_vec3 direction = ak_vec(layer_at(map, &patch, AK_MAP_DIRECTION_X),
                                layer_at(map, &patch, AK_MAP_DIRECTION_Y), 0);
    double visits = fabs(layer_at(map, &patch, AK_MAP_VISITS));
    return ak_scale(ak_into_heading(angle_doubled(heading), direction),
                    AK_MAP_PULL * speed / (visits + AK_MAP_DOUBT));
}
