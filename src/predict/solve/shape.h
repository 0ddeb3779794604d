/* The shape of a body: a ball, an upright capsule or a box.
 *
 * Each shape has a core: a ball's centre, a capsule's upright line, or the whole of a box. A ball
 * and a capsule are all that lies within the radius of their core. Points here are measured from
 * the body's centre. */
#ifndef AK_SHAPE_H
#define AK_SHAPE_H

#include "math/vec.h"

typedef struct ak_shape {
    double radius; /* For a box, this is only the unit of gaps. */
    double size;   /* No part of the core is farther than this from the centre. 0 for a ball. */
    bool is_box;
    aim_vec3 stem;    /* A capsule's line runs from -stem to +stem. */
    aim_vec3 half;    /* Half a box's length, width and height. */
    aim_vec3 axes[3]; /* The directions of those three. */
} ak_shape;

/* The arguments are as in aim_target_def and aim_target_orient, and `up` is a unit vector. */
ak_shape ak_shape_of(double radius, double height, aim_vec3 box, aim_vec3 forward, aim_vec3 up);

/* Whether this is zero, for no box, or has at least two sides that are above 0. */
bool ak_box_sane(aim_vec3 box);

/* The vector to a point from the nearest point of the core. */
aim_vec3 ak_shape_offset(const ak_shape *shape, aim_vec3 point);

/* The distance that such an offset counts as. Every shape is touched at a distance of its radius,
 * and each further radius is a gap of 1. So a box counts as having that radius inside its faces. */
static inline double ak_shape_distance(const ak_shape *shape, aim_vec3 offset) {
    double length = ak_length(offset);
    return shape->is_box && length > 0 ? length + shape->radius : length;
}

/* The length of the offset that counts as this distance. */
static inline double ak_shape_reach(const ak_shape *shape, double distance) {
    return shape->is_box ? ak_max(distance - shape->radius, 0) : distance;
}

/* How far a point is from the body's surface, or 0 if it is inside. */
static inline double ak_shape_air(const ak_shape *shape, aim_vec3 point) {
    return ak_max(ak_shape_distance(shape, ak_shape_offset(shape, point)) - shape->radius, 0);
}

/* The greatest dot product of `v` with a point of the core. */
static inline double ak_core_along(const ak_shape *shape, aim_vec3 v) {
    if (!shape->is_box) return shape->size > 0 ? fabs(ak_dot(shape->stem, v)) : 0;
    return shape->half.x * fabs(ak_dot(shape->axes[0], v)) +
           shape->half.y * fabs(ak_dot(shape->axes[1], v)) +
           shape->half.z * fabs(ak_dot(shape->axes[2], v));
}

/* How far the body stands out from its centre in a unit direction. */
static inline double ak_shape_along(const ak_shape *shape, aim_vec3 direction) {
    return ak_core_along(shape, direction) + ak_shape_reach(shape, shape->radius);
}

/* The point of the body that stands out farthest in a unit direction. If a whole edge or face does,
 * this is the middle of that. */
aim_vec3 ak_shape_tip(const ak_shape *shape, aim_vec3 direction);

/* Of the points that lie deepest inside the body, the one nearest to `point`. */
aim_vec3 ak_shape_middle_near(const ak_shape *shape, aim_vec3 point);

/* How far along the line from `from` to `to` it is nearest to a box, from 0 to 1. Stores the offset
 * there, which is exactly zero if the line meets the box. */
double ak_box_nearest_share(const ak_shape *box, aim_vec3 from, aim_vec3 to, aim_vec3 *offset);

#endif
