/* The playing field: its size, its clock and its walls. */
#ifndef SCENE_FIELD_H
#define SCENE_FIELD_H

#include "playtest/scene/vectors.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Of the field that a scene gets if it gives no size. Every default length is for that field. */
#define FIELD_HALF_WIDTH 480.0
#define FIELD_HALF_HEIGHT 300.0

enum { STEPS_PER_SECOND = 60, MAX_WALLS = 1000 };
#define STEP (1.0 / STEPS_PER_SECOND)

typedef struct Wall {
    Vec low, high;
} Wall;

enum { STRIPS = 64, WALL_WORDS = (MAX_WALLS + 63) / 64 };

typedef struct WallSet {
    uint64_t bits[WALL_WORDS];
} WallSet;

/* One axis of the field, cut into strips: the walls that start by each, and that reach it. */
typedef struct Strips {
    WallSet started[STRIPS], unfinished[STRIPS];
} Strips;

/* The origin is the centre and y is up. Only the calls below keep the strips up to date. */
typedef struct Field {
    Vec half;    /* Its top right corner. */
    double unit; /* What default lengths and speeds are multiplied by. */
    double wall_height;
    int wall_count;
    Wall walls[MAX_WALLS];
    Strips columns, rows;
} Field;

/* The point of a wall that is nearest to `at`. */
static inline Vec wall_nearest(const Wall *wall, Vec at) {
    return xy(clamp(at.x, wall->low.x, wall->high.x), clamp(at.y, wall->low.y, wall->high.y));
}

void field_clear(Field *field, Vec size);     /* To an open one of this width and height. */
bool field_add_wall(Field *field, Wall wall); /* False if it is full. */
void field_set_wall(Field *field, int index, Wall wall);
void field_remove_wall(Field *field, int index);

/* How far along from..to the first wall is, from 0 to 1; 1 is clear. */
double field_cast(const Field *field, Vec from, Vec to);
const Wall *field_first_wall(const Field *field, Vec from, Vec to); /* NULL if it is clear. */

/* The nearest place to `centre` where a body of this radius is on the field and out of walls. */
Vec field_confine(const Field *field, Vec centre, double radius);

/* Where such a body ends up if it tries to go by `step`. It slides along a wall, at any speed. */
Vec field_slide(const Field *field, Vec centre, double radius, Vec step);

/* Whether a point is at least `margin` inside the field's edge. */
bool field_holds(const Field *field, Vec point, double margin);
double field_span(const Field *field); /* A little over its diagonal. */

/* How far along from..to a point first comes within `reach` of the origin; 1 if it does not. */
double circle_cast(Vec from, Vec to, double reach);

#endif
