/* The ground that a scene is played on: its plane geometry, its walls, and routes round them. */
#ifndef PLAYTEST_SCENE_FIELD_H
#define PLAYTEST_SCENE_FIELD_H

#include "math/trig.h"
#include "math/vec.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* A scene is played in fixed steps. */
enum { STEPS_PER_SECOND = 60 };
#define STEP (1.0 / STEPS_PER_SECOND)

/* ---- Vectors seen from above: z is height, and is no part of a length or an angle ---- */

#define PI 3.14159265358979323846
#define GOLDEN_ANGLE 2.39996 /* Radians. Its multiples are spread evenly round a circle. */

static inline aim_vec3 xy(double x, double y) {
    return ak_vec(x, y, 0);
}

/* This uses the library's portable trigonometry. The C library's differs in the last bit between
 * platforms, and an autopilot would magnify that difference into another game. */
static inline aim_vec3 polar(double angle, double radius) {
    ak_angle turn = ak_sincos(angle);
    return xy(radius * turn.cos, radius * turn.sin);
}

static inline double length(aim_vec3 a) {
    return sqrt(a.x * a.x + a.y * a.y);
}

static inline double distance(aim_vec3 a, aim_vec3 b) {
    return length(ak_sub(a, b));
}

static inline double angle_of(aim_vec3 a) {
    return ak_atan2(a.y, a.x);
}

static inline double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

/* The fraction of the way from `from` to `to` at which a point first comes within `reach` of the
 * origin, or 1 if it never does. */
double circle_cast(aim_vec3 from, aim_vec3 to, double reach);

/* ---- The field and its walls ---- */

/* Half the size of the default field. Every default length and speed suits a field of this size. */
#define FIELD_HALF_WIDTH 480.0
#define FIELD_HALF_HEIGHT 300.0

enum { MAX_WALLS = 1000, STRIPS = 64, WALL_WORDS = (MAX_WALLS + 63) / 64 };

/* A box, by its bottom left and top right corners. */
typedef struct field_wall {
    aim_vec3 low, high;
} field_wall;

/* One bit for each of a field's walls. */
typedef struct wall_set {
    uint64_t bits[WALL_WORDS];
} wall_set;

/* An index of the walls along one axis, which is cut into strips. started[i] has the walls that
 * begin in strip i or before it, and unfinished[i] has those that end in strip i or after it. */
typedef struct wall_strips {
    wall_set started[STRIPS], unfinished[STRIPS];
} wall_strips;

/* The origin is at the centre, and y is up. Change `walls` only through the functions below, which
 * keep the strips up to date. */
typedef struct scene_field {
    aim_vec3 half; /* Half the field's size, which is also its top right corner. */
    double unit;   /* Default lengths and speeds are multiplied by this, to suit the field. */
    double wall_height;
    int wall_count;
    field_wall walls[MAX_WALLS];
    wall_strips columns, rows;
} scene_field;

/* Makes an open field of this width and height. */
void field_clear(scene_field *field, aim_vec3 size);
bool field_add_wall(scene_field *field, field_wall wall); /* False if the field has MAX_WALLS. */
void field_set_wall(scene_field *field, int index, field_wall wall);
void field_remove_wall(scene_field *field, int index);

/* The point of a wall that is nearest to `at`. */
static inline aim_vec3 wall_nearest(const field_wall *wall, aim_vec3 at) {
    return xy(clamp(at.x, wall->low.x, wall->high.x), clamp(at.y, wall->low.y, wall->high.y));
}

/* Whether a point is at least `margin` inside the field's edge. */
bool field_holds(const scene_field *field, aim_vec3 point, double margin);

/* A length a little over the field's diagonal, so longer than any line across the field. */
double field_span(const scene_field *field);

/* The fraction of the way from `from` to `to` at which the first wall is, or 1 if there is none. */
double field_cast(const scene_field *field, aim_vec3 from, aim_vec3 to);

/* The nearest place to `centre` where a body of this radius is on the field and out of walls. */
aim_vec3 field_confine(const scene_field *field, aim_vec3 centre, double radius);

/* Where a body of this radius ends up if it tries to move by `step`. The body slides along a wall,
 * and passes through none however long the step is. */
aim_vec3 field_slide(const scene_field *field, aim_vec3 centre, double radius, aim_vec3 step);

/* ---- Routes ---- */

/* A walker feels for walls this many radii to each side of its centre. The number is under 1, so
 * that a walker can brush past a wall. */
#define SHOULDER 0.9

enum { MAX_STOPS = 16, WALL_SPOTS = 8 };

/* A walker goes to each stop in turn, and then back to where it started. */
typedef struct patrol_def {
    int count;
    aim_vec3 stops[MAX_STOPS];
} patrol_def;

/* A body or a turret that is looking for its way. */
typedef struct field_walker {
    const scene_field *field;
    aim_vec3 position;
    double radius, speed;
} field_walker;

/* The stop that the walker is making for. Advances *next_stop when the walker is a step away. */
aim_vec3 route_patrol(const field_walker *walker, const patrol_def *patrol, aim_vec3 start,
                      int *next_stop);

/* Where the walker should head now: the goal, or else the corner of a wall on the way there. */
aim_vec3 route_to(const field_walker *walker, aim_vec3 goal);

/* One of the WALL_SPOTS places round a wall at which the walker is clear of that wall. Even numbers
 * are off the corners, and odd numbers are off the middles of the sides. */
aim_vec3 route_spot(const field_walker *walker, const field_wall *wall, int number);

/* Whether the walker can stand at the spot, on the field and clear of every wall. */
bool route_fits(const field_walker *walker, aim_vec3 spot);

#endif
