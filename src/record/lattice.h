/* How a recording holds a level: as the edges of a lattice that the game's walls cut.
 *
 * The lattice's nodes are a cell apart, and are grouped in cubes called bricks. From each node that
 * is in the open, six edges lead to its neighbours. A brick is stored as those of its edges that a
 * wall cuts, each with how far along it the wall is. That gives floors and flat walls their exact
 * place, and their corners too if they lie along the axes. Other walls are right to half a cell. */
#ifndef AK_LATTICE_H
#define AK_LATTICE_H

#include "math/vec.h"

enum {
    AK_BRICK_SIDE = 16, /* nodes */
    AK_BRICK_NODES = AK_BRICK_SIDE * AK_BRICK_SIDE * AK_BRICK_SIDE,
    AK_BRICK_EDGES = 6 * AK_BRICK_NODES,
    AK_EDGE_DEPTHS = 256,
    AK_RUN_SIZE = 4
};

/* A lattice's third axis is the world's `up`. */
typedef struct ak_lattice {
    aim_vec3 origin, up;
    double cell;
} ak_lattice;

/* A place in the world as a place in the lattice, where the nodes are at whole numbers; and back.
 */
aim_vec3 ak_to_lattice(const ak_lattice *lattice, aim_vec3 place);
aim_vec3 ak_from_lattice(const ak_lattice *lattice, aim_vec3 at);

typedef struct ak_node {
    int32_t at[3];
} ak_node;

/* Returns false if the place is beyond the lattice, which is 16 million cells wide. */
bool ak_nearest_node(aim_vec3 at, ak_node *node);

static inline aim_vec3 ak_place_of_node(ak_node node) {
    return ak_vec(node.at[0], node.at[1], node.at[2]);
}

/* The key of a node's brick. */
uint64_t ak_brick_of(ak_node node);

/* An edge's `way` is twice its axis, plus 1 if it leads backward. */
static inline ak_node ak_step_along(ak_node node, int way, int cells) {
    node.at[way / 2] += way % 2 ? -cells : cells;
    return node;
}

/* A brick's edges are numbered so
 * that those which one floor or one flat wall cuts follow each other. */
uint32_t ak_edge_number(ak_node node, int way);
ak_node ak_node_of_edge(uint64_t brick, uint32_t edge);

static inline int ak_way_of_edge(uint32_t edge) {
    return (int)(edge / AK_BRICK_NODES);
}

/* A run is a series of edges that are cut alike. Its four bytes are the number of its first edge,
 * low byte first, its length less 1, and the clear part of each edge in 256ths, less 1. */
typedef struct ak_run {
    uint32_t first, count, depth;
} ak_run;

static inline ak_run ak_run_at(const unsigned char *bytes) {
    return (ak_run){bytes[0] | (uint32_t)bytes[1] << 8, bytes[2] + 1U, bytes[3] + 1U};
}

/* A bit for each of a brick's nodes. */
typedef struct ak_node_set {
    unsigned char bits[AK_BRICK_NODES / 8];
} ak_node_set;

bool ak_has_node(const ak_node_set *set, ak_node node);
void ak_add_node(ak_node_set *set, ak_node node);

/* The walls in one brick. */
typedef struct ak_brick_walls {
    const unsigned char *runs; /* In order of their first edges. */
    size_t size;               /* In bytes. */
    ak_node_set cut;           /* The nodes that have an edge in those runs. */
} ak_brick_walls;

/* Keeps the pointer. */
ak_brick_walls ak_brick_walls_of(const void *runs, size_t size);

/* Gives the walls of the brick with a key, or NULL if it is not known. */
typedef struct ak_bricks {
    const void *user;
    const ak_brick_walls *(*walls_of)(const void *user, uint64_t brick);
} ak_bricks;

/* Casts a ray between two places in the lattice, with a result as for aim_world_def.ray_cast. */
double ak_cast_in_lattice(const ak_bricks *bricks, aim_vec3 from, aim_vec3 to);

#endif
