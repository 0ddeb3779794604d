/* The shape of a body: a ball, an upright capsule or a box. */
#include "predict/solve/shape.h"

ak_shape ak_shape_of(double radius, double height, aim_vec3 box, aim_vec3 forward, aim_vec3 up) {
    if (ak_is_zero(box)) {
        aim_vec3 stem = ak_scale(up, ak_max(height / 2 - radius, 0));
        return (ak_shape){radius, ak_size(stem), .stem = stem};
    }
    aim_vec3 level = ak_any_across(up), length = ak_unit_or(forward, level);
    aim_vec3 width = ak_unit_or(ak_cross(up, length), ak_cross(up, level));
    return (ak_shape){radius, ak_length(box), true, .half = box,
                      .axes = {length, width, ak_cross(length, width)}};
}

bool ak_box_sane(aim_vec3 box) {
    return ak_sane_size(box.x) && ak_sane_size(box.y) && ak_sane_size(box.z) &&
           (box.x > 0) + (box.y > 0) + (box.z > 0) != 1;
}

/* ---- Points ---- */

/* A vector's parts along a box's length, width and height. */
typedef struct box_parts {
    double at[3];
} box_parts;

static box_parts parts_of(const ak_shape *box, aim_vec3 v) {
    return (box_parts){{ak_dot(v, box->axes[0]), ak_dot(v, box->axes[1]), ak_dot(v, box->axes[2])}};
}

static box_parts halves_of(const ak_shape *box) {
    return (box_parts){{box->half.x, box->half.y, box->half.z}};
}

static double beyond(double x, double half) {
    return x - ak_clamp(x, -half, half);
}

aim_vec3 ak_shape_offset(const ak_shape *shape, aim_vec3 point) {
    if (shape->size == 0) return point;
    if (!shape->is_box) return ak_sub(point, ak_shape_middle_near(shape, point));
    box_parts p = parts_of(shape, point), half = halves_of(shape);
    aim_vec3 offset = {0, 0, 0};
    for (int k = 0; k < 3; k++)
        offset = ak_along(offset, shape->axes[k], beyond(p.at[k], half.at[k]));
    return offset;
}

aim_vec3 ak_shape_tip(const ak_shape *shape, aim_vec3 direction) {
    static const double square = 1e-6; /* A cosine under this is a right angle, with rounding. */
    if (!shape->is_box) {
        double lean = ak_dot(shape->stem, direction);
        double end = fabs(lean) > square * shape->size ? copysign(1, lean) : 0;
        return ak_along(ak_scale(shape->stem, end), direction, shape->radius);
    }
    box_parts lean = parts_of(shape, direction), half = halves_of(shape);
    aim_vec3 tip = {0, 0, 0};
    for (int k = 0; k < 3; k++) {
        if (fabs(lean.at[k]) > square)
            tip = ak_along(tip, shape->axes[k], copysign(half.at[k], lean.at[k]));
    }
    return tip;
}

aim_vec3 ak_shape_middle_near(const ak_shape *shape, aim_vec3 point) {
    aim_vec3 middle = {0, 0, 0};
    if (!shape->is_box) {
        double square = ak_dot(shape->stem, shape->stem);
        if (square == 0) return middle;
        return ak_scale(shape->stem, ak_clamp(ak_dot(point, shape->stem) / square, -1, 1));
    }
    box_parts p = parts_of(shape, point), half = halves_of(shape);
    double depth = INFINITY;
    for (int k = 0; k < 3; k++) depth = half.at[k] > 0 ? ak_min(depth, half.at[k]) : depth;
    for (int k = 0; k < 3; k++) {
        double inner = ak_max(half.at[k] - depth, 0);
        middle = ak_along(middle, shape->axes[k], ak_clamp(p.at[k], -inner, inner));
    }
    return middle;
}

/* ---- A line and a box ---- */

/* Half the slope of the squared distance from the box, this far along the line p + share v. */
static double slope_at(box_parts p, box_parts v, box_parts half, double share) {
    double slope = 0;
    for (int k = 0; k < 3; k++) slope += v.at[k] * beyond(p.at[k] + share * v.at[k], half.at[k]);
    return slope;
}

/* That slope only rises along the line, and is straight between the places where the line crosses
 * the planes of the faces. So its zero lies between the nearest two such places. */
double ak_box_nearest_share(const ak_shape *box, aim_vec3 from, aim_vec3 to, aim_vec3 *offset) {
    box_parts p = parts_of(box, from), v = parts_of(box, ak_sub(to, from)), half = halves_of(box);
    double enters = 0, leaves = 1, low = 0, high = 1;
    for (int k = 0; k < 3; k++) {
        if (v.at[k] == 0) {
            if (fabs(p.at[k]) > half.at[k]) enters = INFINITY;
            continue;
        }
        double planes[] = {(-half.at[k] - p.at[k]) / v.at[k], (half.at[k] - p.at[k]) / v.at[k]};
        enters = ak_max(enters, ak_min(planes[0], planes[1]));
        leaves = ak_min(leaves, ak_max(planes[0], planes[1]));
        for (int side = 0; side < 2; side++) {
            double share = planes[side];
            if (share > low && share < high)
                *(slope_at(p, v, half, share) < 0 ? &low : &high) = share;
        }
    }
    *offset = ak_vec(0, 0, 0);
    if (enters <= leaves) return enters;
    double falling = -slope_at(p, v, half, low), rising = slope_at(p, v, half, high);
    double share =
        falling <= 0 ? low : low + (high - low) * falling / (falling + ak_max(rising, 0));
    *offset = ak_shape_offset(box, ak_lerp(from, to, share));
    return share;
}
