/* How a recording holds a level, and how a ray is cast at that. */
#include "record/lattice.h"

/* ---- Places, nodes and edges ---- */

enum { FARTHEST_NODE = 1 << 23, KEY_BITS = 21 }; /* A key has this many bits for each axis. */

aim_vec3 ak_to_lattice(const ak_lattice *lattice, aim_vec3 place) {
    return ak_scale(ak_upright(lattice->up, ak_sub(place, lattice->origin)), 1 / lattice->cell);
}

aim_vec3 ak_from_lattice(const ak_lattice *lattice, aim_vec3 at) {
    aim_vec3 x = ak_any_across(lattice->up), y = ak_cross(lattice->up, x);
    aim_vec3 cells = ak_along(ak_along(ak_scale(x, at.x), y, at.y), lattice->up, at.z);
    return ak_along(lattice->origin, cells, lattice->cell);
}

bool ak_nearest_node(aim_vec3 at, ak_node *node) {
    const double parts[] = {at.x, at.y, at.z};
    for (int k = 0; k < 3; k++) {
        if (!(fabs(parts[k]) < FARTHEST_NODE)) return false;
        node->at[k] = (int32_t)floor(parts[k] + 0.5);
    }
    return true;
}

/* A node's number along one axis, counted from far enough back that it is never negative. */
static uint32_t count_along(ak_node node, int axis) {
    return (uint32_t)(node.at[axis] + 2 * FARTHEST_NODE);
}

uint64_t ak_brick_of(ak_node node) {
    uint64_t key = 0;
    for (int k = 0; k < 3; k++) key = key << KEY_BITS | count_along(node, k) / AK_BRICK_SIDE;
    return key;
}

/* For the edges along each axis, the axes from the slowest to count to the fastest. */
static const int axis_order[3][3] = {{0, 1, 2}, {1, 0, 2}, {2, 0, 1}};

uint32_t ak_edge_number(ak_node node, int way) {
    uint32_t edge = (uint32_t)way;
    for (int i = 0; i < 3; i++)
        edge = edge * AK_BRICK_SIDE + count_along(node, axis_order[way / 2][i]) % AK_BRICK_SIDE;
    return edge;
}

ak_node ak_node_of_edge(uint64_t brick, uint32_t edge) {
    const int *order = axis_order[ak_way_of_edge(edge) / 2];
    ak_node node;
    for (int i = 2; i >= 0; i--, edge /= AK_BRICK_SIDE) {
        uint64_t bricks = brick >> (KEY_BITS * (2 - order[i])) & ((1U << KEY_BITS) - 1);
        node.at[order[i]] =
            (int32_t)(bricks * AK_BRICK_SIDE + edge % AK_BRICK_SIDE) - 2 * FARTHEST_NODE;
    }
    return node;
}

/* ---- Casting a ray ----
 * Each node has a box of open space round it. A face of the box is at the wall if a wall cuts that
 * edge, and otherwise halfway to the next node. A ray goes from box to box until it meets a face of
 * the first kind. */

typedef struct lattice_ray {
    const ak_bricks *bricks;
    uint64_t brick; /* The last that was looked up. */
    ak_runs runs;
    double from[3], along[3];
} lattice_ray;

static ak_node neighbour(ak_node node, int way) {
    node.at[way / 2] += way % 2 ? -1 : 1;
    return node;
}

/* The clear part of an edge in cells, or -1 if no wall cuts it. */
static double depth_of_edge(lattice_ray *ray, ak_node node, int way) {
    uint64_t brick = ak_brick_of(node);
    if (brick != ray->brick) ray->runs = ray->bricks->runs_of(ray->bricks->user, brick);
    ray->brick = brick;
    if (ray->runs.size == 0) return -1;
    uint32_t edge = ak_edge_number(node, way);
    for (size_t low = 0, high = ray->runs.size / AK_RUN_SIZE; low < high;) {
        size_t middle = (low + high) / 2;
        ak_run run = ak_run_at(ray->runs.bytes + AK_RUN_SIZE * middle);
        if (edge - run.first < run.count) return (double)run.depth / AK_EDGE_DEPTHS;
        *(edge < run.first ? &high : &low) = middle + (edge >= run.first);
    }
    return -1;
}

/* As depth_of_edge, but a wall that has been seen only from its other side counts too. */
static double depth_of_wall(lattice_ray *ray, ak_node node, int way) {
    double depth = depth_of_edge(ray, node, way);
    if (depth >= 0) return depth;
    depth = depth_of_edge(ray, neighbour(node, way), way ^ 1);
    return depth < 0 ? depth : 1 - depth;
}

/* How far the ray is from a node along an edge, at this share of its length. */
static double offset_along(const lattice_ray *ray, ak_node node, int way, double share) {
    int k = way / 2;
    double offset = ray->from[k] + share * ray->along[k] - node.at[k];
    return way % 2 ? -offset : offset;
}

/* The nearest node may be inside a wall. Then the box of another node round the start reaches it.
 */
static ak_node first_node(lattice_ray *ray, ak_node nearest) {
    for (int axes = 1; axes < 8; axes++) {
        ak_node node = nearest;
        int back[3];
        bool reaches = true;
        for (int k = 0; k < 3; k++) {
            back[k] = 2 * k + (ray->from[k] > nearest.at[k]);
            if (axes >> k & 1) node = neighbour(node, back[k] ^ 1);
        }
        for (int k = 0; k < 3 && reaches; k++) {
            if (axes >> k & 1)
                reaches = depth_of_edge(ray, node, back[k]) >= offset_along(ray, node, back[k], 0);
        }
        if (reaches) return node;
    }
    return nearest;
}

double ak_cast_in_lattice(const ak_bricks *bricks, aim_vec3 from, aim_vec3 to) {
    enum { MOST_BOXES = 4096 }; /* A longer ray is taken to be clear from there on. */
    lattice_ray ray = {bricks, UINT64_MAX, .from = {from.x, from.y, from.z},
                       .along = {to.x - from.x, to.y - from.y, to.z - from.z}};
    ak_node node;
    if (!ak_nearest_node(from, &node)) return 1;
    node = first_node(&ray, node);
    double entered = 0;
    for (int boxes = 0; boxes < MOST_BOXES; boxes++) {
        double leaves = 1;
        int exit = -1;
        bool is_wall = false;
        for (int way = 0; way < 6; way++) {
            double depth = depth_of_wall(&ray, node, way);
            double room = (depth < 0 ? 0.5 : depth) - offset_along(&ray, node, way, entered);
            double speed = way % 2 ? -ray.along[way / 2] : ray.along[way / 2];
            if (boxes > 0 && depth >= 0 && room < 0) return entered; /* A step up, or a slant. */
            if (!(speed > 0) || entered + room / speed >= leaves) continue;
            leaves = entered + room / speed;
            exit = way;
            is_wall = depth >= 0;
        }
        entered = ak_max(entered, leaves);
        if (exit < 0 || is_wall) return entered;
        node = neighbour(node, exit);
    }
    return 1;
}
