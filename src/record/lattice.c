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

bool ak_has_node(const ak_node_set *set, ak_node node) {
    uint32_t number = ak_edge_number(node, 0);
    return set->bits[number / 8] >> number % 8 & 1;
}

void ak_add_node(ak_node_set *set, ak_node node) {
    uint32_t number = ak_edge_number(node, 0);
    set->bits[number / 8] |= (unsigned char)(1U << number % 8);
}

ak_brick_walls ak_brick_walls_of(const void *runs, size_t size) {
    ak_brick_walls walls = {runs, .size = size - size % AK_RUN_SIZE};
    for (size_t at = 0; at < walls.size; at += AK_RUN_SIZE) {
        ak_run run = ak_run_at(walls.runs + at);
        for (uint32_t edge = run.first; edge < run.first + run.count && edge < AK_BRICK_EDGES;
             edge++)
            ak_add_node(&walls.cut, ak_node_of_edge(0, edge));
    }
    return walls;
}

/* ---- Casting a ray ----
 * Each edge that a wall cuts has a solid block round it, from the wall to the edge's far end. A ray
 * goes from cell to cell, and is tested against the part of each block that is in its cell. */

typedef struct lattice_ray {
    const ak_bricks *bricks;
    uint64_t brick; /* The last that was looked up. */
    const ak_brick_walls *walls;
    double from[3], along[3];
} lattice_ray;

static inline bool has_cut_edge(lattice_ray *ray, ak_node node) {
    uint64_t brick = ak_brick_of(node);
    if (brick != ray->brick) ray->walls = ray->bricks->walls_of(ray->bricks->user, brick);
    ray->brick = brick;
    return ray->walls && ak_has_node(&ray->walls->cut, node);
}

/* The clear part of an edge in cells, or -1 if no wall cuts it. */
static double depth_of_edge(lattice_ray *ray, ak_node node, int way) {
    if (!has_cut_edge(ray, node)) return -1;
    uint32_t edge = ak_edge_number(node, way);
    for (size_t low = 0, high = ray->walls->size / AK_RUN_SIZE; low < high;) {
        size_t middle = (low + high) / 2;
        ak_run run = ak_run_at(ray->walls->runs + AK_RUN_SIZE * middle);
        if (edge - run.first < run.count) return (double)run.depth / AK_EDGE_DEPTHS;
        *(edge < run.first ? &high : &low) = middle + (edge >= run.first);
    }
    return -1;
}

/* How far the block of a cut edge reaches to one side. Where the wall goes on, it meets the next
 * block halfway. Where a flat wall ends, the edge that leads back to it from round the corner says
 * just where. A wall that slants or curves is left with steps, half in it and half out. */
static double reach_of_block(lattice_ray *ray, ak_node node, int way, double depth, int side) {
    double inside_corner = depth_of_edge(ray, node, side);
    if (inside_corner >= 0) return inside_corner;
    ak_node beside = ak_step_along(node, side, 1);
    if (depth_of_edge(ray, beside, way) >= 0) return 0.5;
    double back = depth_of_edge(ray, ak_step_along(beside, way, 1), side ^ 1);
    if (back < 0) return 0.5;
    double opposite = depth_of_edge(ray, ak_step_along(node, side, -1), way);
    bool is_flat =
        opposite == depth || depth_of_edge(ray, ak_step_along(beside, way, 2), side ^ 1) == back;
    return is_flat ? 1 - back : (1 - back) / 2;
}

/* Where the ray meets the block of an edge, or 1. The edge leads from `node` along the axis k, and
 * `ways` lead from that node into the cell. A ray that starts in a block may leave it. */
static double meet_block(lattice_ray *ray, ak_node node, const int ways[3], int k) {
    double depth = depth_of_edge(ray, node, ways[k]), enters = 0, leaves = 1, inward = 0;
    if (depth < 0) return 1;
    double far_side = depth_of_edge(ray, ak_step_along(node, ways[k], 1), ways[k] ^ 1);
    for (int i = 0; i < 3; i++) {
        double sign = ways[i] % 2 ? -1 : 1;
        double start = sign * (ray->from[i] - node.at[i]), speed = sign * ray->along[i];
        double low = i == k ? depth : 0;
        double high = i == k ? ak_max(1 - ak_max(far_side, 0), depth)
                             : reach_of_block(ray, node, ways[k], depth, ways[i]);
        if (i == k) inward = speed;
        if (speed == 0 && (start < low || start > high)) return 1;
        if (speed == 0) continue;
        enters = ak_max(enters, ((speed > 0 ? low : high) - start) / speed);
        leaves = ak_min(leaves, ((speed > 0 ? high : low) - start) / speed);
    }
    return enters <= leaves && (enters > 0 || inward > 0) ? enters : 1;
}

/* `cell` is the cell's lowest node. */
static double meet_blocks_in_cell(lattice_ray *ray, ak_node cell) {
    double first = 1;
    for (int corner = 0; corner < 8; corner++) {
        ak_node node = cell;
        int ways[3];
        for (int k = 0; k < 3; k++) {
            node.at[k] += corner >> k & 1;
            ways[k] = 2 * k + (corner >> k & 1);
        }
        if (!has_cut_edge(ray, node)) continue;
        for (int k = 0; k < 3; k++) first = ak_min(first, meet_block(ray, node, ways, k));
    }
    return first;
}

double ak_cast_in_lattice(const ak_bricks *bricks, aim_vec3 from, aim_vec3 to) {
    enum { MOST_CELLS = 4096 }; /* A longer ray is taken to be clear from there on. */
    lattice_ray ray = {bricks, UINT64_MAX, .from = {from.x, from.y, from.z},
                       .along = {to.x - from.x, to.y - from.y, to.z - from.z}};
    ak_node cell;
    if (!ak_nearest_node(ak_sub(from, ak_vec(0.5, 0.5, 0.5)), &cell)) return 1;
    for (int cells = 0; cells < MOST_CELLS; cells++) {
        double share = meet_blocks_in_cell(&ray, cell), leaves = 1;
        int way = -1;
        for (int k = 0; k < 3; k++) {
            if (ray.along[k] == 0) continue;
            double crosses = (cell.at[k] + (ray.along[k] > 0) - ray.from[k]) / ray.along[k];
            if (crosses < leaves) way = 2 * k + (ray.along[k] < 0), leaves = crosses;
        }
        if (share < 1 || way < 0) return share;
        cell = ak_step_along(cell, way, 1);
    }
    return 1;
}
