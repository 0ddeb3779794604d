/* The targets' bodies as shots in flight meet them, and a grid that finds those near a place. */
#ifndef AK_BODIES_H
#define AK_BODIES_H

#include "base/serializer.h"
#include "predict/solve/shape.h"
#include "predict/track/history.h"

/* ---- One body ------------------------------------------------------------------------------- */

typedef struct ak_body {
    ak_sample from, to;      /* Its latest step. After a teleport the two are the same. */
    aim_vec3 velocity;       /* Through that step. */
    double max_speed, coast; /* As in the target's def. */
    uint64_t id;             /* Of the target's handle. */
    uint64_t serial;         /* The target's place in the order of creation. */
    uint32_t open_shots;     /* How many shots at it have no outcome yet. */
    bool present;            /* It has a position, and has not left. */
    bool moved;              /* The shots have yet to advance through its latest step. */
    bool awaited;            /* The shots wait for its next position before they advance. */
    bool placed;             /* aim_target_place moves it, and observations do not. */
    bool teleports;          /* The next aim_target_place is a teleport. */
    double heard_at;         /* The world's time when the host last gave its position. */
    double heard_after;      /* The seconds between the last two such times. */
    double changed_at;       /* The world's time when it last appeared or left. */
    ak_shape shape;
} ak_body;

/* Where the body is at a time. Outside its latest step, it keeps its velocity for `coast`. */
static inline aim_vec3 ak_body_at(const ak_body *body, double time) {
    if (time == body->from.time) return body->from.position;
    time = ak_clamp(time, body->from.time - body->coast, body->to.time + body->coast);
    return ak_along(body->to.position, body->velocity, time - body->to.time);
}

/* Ends the body's latest step here. Steps that the shots have yet to advance through become one. */
static inline void ak_body_step_to(ak_body *body, ak_sample to, bool teleported) {
    if (!body->moved) body->from = body->to;
    if (teleported || !(body->from.time < to.time)) body->from = to;
    double seconds = to.time - body->from.time;
    body->to = to;
    body->velocity =
        ak_scale(ak_sub(to.position, body->from.position), seconds > 0 ? 1 / seconds : 0);
    body->moved = true;
}

/* Leaves out what follows from the target's def, its handle and the shots. */
void ak_body_serialize(ak_body *body, ak_serializer *io);

/* ---- The grid ------------------------------------------------------------------------------- */

typedef struct ak_bounds {
    aim_vec3 low, high;
} ak_bounds;

static inline double ak_longest_part(aim_vec3 v) {
    return ak_max(fabs(v.x), ak_max(fabs(v.y), fabs(v.z)));
}

/* The box round two points, grown by a margin. */
static inline ak_bounds ak_bounds_of(aim_vec3 a, aim_vec3 b, double margin) {
    return (ak_bounds){
        {ak_min(a.x, b.x) - margin, ak_min(a.y, b.y) - margin, ak_min(a.z, b.z) - margin},
        {ak_max(a.x, b.x) + margin, ak_max(a.y, b.y) + margin, ak_max(a.z, b.z) + margin}};
}

/* A hash table of cubic cells, each with a list of the bodies that reach into it. It is filled
 * afresh whenever the shots advance, and no result depends on its shape. All zeroes is empty. */
typedef struct ak_body_grid {
    double from, to; /* The times between which the bodies' bounds hold. */
    double per_cell; /* Cells in a unit of length. */
    uint32_t large;  /* The list of the bodies that reach into too many cells. */
    uint32_t searches;

    /* Each filling adds to `drift` the farthest that a body's bounds have moved since the last. A
     * new body takes it to `most_room`, the most that ak_grid_room has given, and nothing takes it
     * higher. */
    double drift, most_room;
    double drifted; /* These two are `drift` and the number of bodies, before this filling. */
    uint32_t earlier_count;

    ak_array entries, links, heads;
    ak_array found; /* Of const ak_body *: the result of the latest search. */
} ak_body_grid;

/* Makes room for so many bodies, so that no other call allocates. Returns false if there is no
 * memory. */
bool ak_grid_reserve(ak_body_grid *grid, const aim_allocator *allocator, size_t bodies);
void ak_grid_free(ak_body_grid *grid, const aim_allocator *allocator);

/* To fill the grid, call these in turn, the second for each body. */
void ak_grid_begin(ak_body_grid *grid, double from, double to);
void ak_grid_add(ak_body_grid *grid, const ak_body *body);
void ak_grid_finish(ak_body_grid *grid);

/* Lists in grid->found each body that may be within the bounds, at some time from `since` to the
 * grid's `to`. Returns how many there are. */
uint32_t ak_grid_search(ak_body_grid *grid, const ak_bounds *bounds, double since);

/* The grid's `drift`, plus a distance from the point within which there is no body other than
 * `but`, on any axis. */
double ak_grid_room(ak_body_grid *grid, const aim_vec3 *at, const ak_body *but);

#endif
