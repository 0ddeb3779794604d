/* Finds the bodies that an aimed shot may come near. Each node of a tree has a box round the bodies
 * below it, and bounds on how fast they move. A search skips a node if the shot stays clear of that
 * box, once the box has grown by as far as those bodies could go during the flight. */
#include "world/world.h"

enum { NO_NODE = -1, UP_AXIS = 2 };

typedef struct body_bounds {
    double low[3], high[3];
    double speed, acceleration;
} body_bounds;

typedef struct body_node {
    body_bounds bounds;
    double centre[3]; /* Of a leaf's body. */
    uint32_t target;  /* The index of a leaf's target. */
    bool on_rails;
    int32_t parent, left, right; /* A leaf has no children. */
} body_node;

/* A node that a search has yet to look into. */
typedef struct open_node {
    double distance; /* Squared, from the gun to a leaf's centre, or to another node's box. */
    int32_t node;
} open_node;

static uint64_t bit_of_team(int team) {
    return UINT64_C(1) << ((unsigned)team % 64);
}

static void onto_axes(const ak_body_tree *bodies, aim_vec3 v, double parts[3]) {
    for (int k = 0; k < 3; k++) parts[k] = ak_dot(v, bodies->axes[k]);
}

/* ---- Building the tree ---------------------------------------------------------------------- */

/* Bounds a body that starts from `position`. Floors and jumps can take a walker to any height, and
 * a box may be turned any way. */
static void bound_leaf(const ak_body_tree *bodies, body_node *leaf, const ak_target *target,
                       aim_vec3 position, double slack) {
    const aim_tracker_def *def = &target->tracker.def;
    onto_axes(bodies, position, leaf->centre);
    for (int k = 0; k < 3; k++) {
        const ak_shape *shape = &target->body.shape;
        double half =
            slack + (shape->is_box ? shape->size : ak_shape_along(shape, bodies->axes[k]));
        if (k == UP_AXIS && !def->flat) half += AIM_HUGE;
        leaf->bounds.low[k] = leaf->centre[k] - half;
        leaf->bounds.high[k] = leaf->centre[k] + half;
    }
}

/* Bounds a body by its tracker, allowing for the time since its newest sample. */
static void bound_tracked_leaf(aim_world *world, body_node *leaf, ak_target *target) {
    const aim_motion *motion = ak_tracker_latest(&target->tracker);
    double age = world->state.now - ak_tracker_newest(&target->tracker)->time;
    leaf->bounds.acceleration = ak_length(motion->acceleration);
    leaf->bounds.speed = ak_length(motion->velocity) + leaf->bounds.acceleration * age;
    bound_leaf(&world->state.tree, leaf, target, motion->position, leaf->bounds.speed * age);
}

/* Only its top speed says how far the host's path can take a body. */
static double speed_on_rails(const ak_target *target) {
    double top = target->body.max_speed;
    return top > 0 && !target->speed_check.exceeded ? top : AIM_HUGE;
}

static body_node leaf_for(aim_world *world, uint32_t index, ak_target *target, const ak_gun *gun) {
    body_node leaf = {.target = index, .parent = NO_NODE, .left = NO_NODE, .right = NO_NODE};
    ak_level_callbacks callbacks;
    aim_vec3 position;
    ak_bind_callbacks(&callbacks, world, (aim_target){ak_pool_id(&world->state.targets, index)},
                      gun);
    leaf.on_rails = callbacks.level.rails && callbacks.level.rails(&callbacks, 0, &position);
    if (!leaf.on_rails) {
        bound_tracked_leaf(world, &leaf, target);
        return leaf;
    }
    leaf.bounds.speed = speed_on_rails(target);
    bound_leaf(&world->state.tree, &leaf, target, position, 0);
    return leaf;
}

static void widen_bounds(body_bounds *bounds, const body_bounds *other) {
    for (int k = 0; k < 3; k++) {
        bounds->low[k] = ak_min(bounds->low[k], other->low[k]);
        bounds->high[k] = ak_max(bounds->high[k], other->high[k]);
    }
    bounds->speed = ak_max(bounds->speed, other->speed);
    bounds->acceleration = ak_max(bounds->acceleration, other->acceleration);
}

/* Cuts a group of leaves across its longest side, and returns how many lie before the cut. `order`
 * lists the group. */
static uint32_t split_leaves(const body_node *nodes, int32_t *order, uint32_t count) {
    int axis = 0;
    double longest = 0, cut = 0;
    for (int k = 0; k < 3; k++) {
        double low = INFINITY, high = -INFINITY;
        for (uint32_t i = 0; i < count; i++) {
            low = ak_min(low, nodes[order[i]].centre[k]);
            high = ak_max(high, nodes[order[i]].centre[k]);
        }
        if (high - low <= longest) continue;
        axis = k;
        longest = high - low;
        cut = (low + high) / 2;
    }
    uint32_t before = 0;
    for (uint32_t i = 0; i < count; i++) {
        int32_t leaf = order[i];
        if (nodes[leaf].centre[axis] >= cut) continue;
        order[i] = order[before];
        order[before++] = leaf;
    }
    return before;
}

/* Adds the nodes above a group of leaves, and returns the topmost. */
static int32_t join_leaves(ak_body_tree *bodies, int32_t *order, uint32_t count, int depth) {
    static const int deepest_cut = 32; /* Below this a group is halved, to bound the stack. */
    if (count == 1) return order[0];
    body_node *nodes = bodies->nodes.items;
    uint32_t half = count > 2 && depth < deepest_cut ? split_leaves(nodes, order, count) : 0;
    if (half == 0 || half == count) half = count / 2;
    int32_t left = join_leaves(bodies, order, half, depth + 1);
    int32_t right = join_leaves(bodies, order + half, count - half, depth + 1);
    int32_t top = (int32_t)bodies->nodes.count++;
    nodes[top] = (body_node){nodes[left].bounds, .parent = NO_NODE, .left = left, .right = right};
    widen_bounds(&nodes[top].bounds, &nodes[right].bounds);
    nodes[left].parent = nodes[right].parent = top;
    return top;
}

/* Returns false if there is no memory. */
static bool build_tree(aim_world *world, uint64_t teams) {
    const ak_gun unpaid = {0}; /* The host's answers are recorded, but no script pays for them. */
    ak_world_state *state = &world->state;
    ak_body_tree *bodies = &state->tree;
    const ak_pool *targets = &state->targets;
    size_t most = 0;
    for (uint32_t i = ak_pool_first(targets); i < targets->slots.count;
         i = ak_pool_next(targets, i))
        most++;
    if (!ak_array_reserve(&bodies->nodes, ak_allocator(world), sizeof(body_node), 2 * most) ||
        !ak_array_reserve(&bodies->open, ak_allocator(world), sizeof(open_node), most) ||
        !ak_array_reserve(&bodies->order, ak_allocator(world), sizeof(int32_t), most))
        return false;
    bodies->axes[0] = ak_any_across(state->up);
    bodies->axes[1] = ak_cross(state->up, bodies->axes[0]);
    bodies->axes[UP_AXIS] = state->up;
    int32_t *order = bodies->order.items, count = 0;
    for (uint32_t i = ak_pool_first(targets); i < targets->slots.count;
         i = ak_pool_next(targets, i)) {
        ak_target_entry *entry = ak_pool_at(targets, i);
        entry->leaf = NO_NODE;
        if (!(teams & bit_of_team(entry->target->team))) continue;
        if (!ak_is_tracked(entry->target, state->now)) continue;
        ((body_node *)bodies->nodes.items)[count] = leaf_for(world, i, entry->target, &unpaid);
        order[count] = entry->leaf = count;
        count++;
    }
    bodies->nodes.count = (uint32_t)count;
    if (count > 0) join_leaves(bodies, order, (uint32_t)count, 0);
    bodies->teams = teams;
    bodies->built = true;
    return true;
}

/* A game may observe each enemy just before it acts, so an observation only widens the tree. */
void ak_widen_tree(aim_world *world, aim_target target) {
    ak_body_tree *bodies = &world->state.tree;
    const ak_target_entry *entry = ak_pool_find(&world->state.targets, target.id);
    body_node *nodes = bodies->nodes.items;
    if (!(bodies->teams & bit_of_team(entry->target->team))) return;
    if (entry->leaf == NO_NODE) {
        ak_forget_bodies(&world->state);
        return;
    }
    body_node *leaf = &nodes[entry->leaf];
    if (leaf->on_rails) {
        leaf->bounds.speed = speed_on_rails(entry->target);
    } else {
        bound_tracked_leaf(world, leaf, entry->target);
    }
    for (int32_t at = leaf->parent; at != NO_NODE; at = nodes[at].parent)
        widen_bounds(&nodes[at].bounds, &leaf->bounds);
}

void ak_body_tree_free(ak_body_tree *bodies, const aim_allocator *allocator) {
    ak_array_free(&bodies->nodes, allocator, sizeof(body_node));
    ak_array_free(&bodies->open, allocator, sizeof(open_node));
    ak_array_free(&bodies->order, allocator, sizeof(int32_t));
}

/* ---- Searching it --------------------------------------------------------------------------- */

/* A shot's flight as a straight line on the tree's axes, and how far it strays from that line. */
typedef struct flight_line {
    double from[3], along[3], strays[3];
    double seconds; /* From now to the end of the flight. */
} flight_line;

static flight_line line_of_flight(const ak_body_tree *bodies, const ak_body_search *search) {
    const ak_trajectory *path = search->path;
    double until = search->until;
    flight_line line = {.seconds = search->seconds};
    onto_axes(bodies, path->origin, line.from);
    onto_axes(bodies, ak_sub(ak_trajectory_at(path, until).position, path->origin), line.along);
    /* The path c t^2 is at most c T^2 / 4 from its chord, and drag only straightens it. */
    if (path->curves) onto_axes(bodies, ak_scale(path->curve, until * until / 4), line.strays);
    for (int k = 0; k < 3; k++) line.strays[k] = fabs(line.strays[k]) + search->margin;
    return line;
}

static bool may_touch(const flight_line *line, const body_bounds *bounds) {
    static const double margin = 1.01; /* for rounding, and for the exact test's own error */
    double moved = (bounds->speed + bounds->acceleration * line->seconds / 2) * line->seconds;
    double enters = 0, leaves = 1;
    for (int k = 0; k < 3; k++) {
        double grown = margin * (moved + line->strays[k]);
        double low = bounds->low[k] - grown - line->from[k];
        double high = bounds->high[k] + grown - line->from[k];
        if (line->along[k] == 0) {
            if (low > 0 || high < 0) return false;
            continue;
        }
        double a = low / line->along[k], b = high / line->along[k];
        enters = ak_max(enters, ak_min(a, b));
        leaves = ak_min(leaves, ak_max(a, b));
        if (enters > leaves) return false;
    }
    return true;
}

static void open_if_near(ak_body_tree *bodies, const flight_line *line, int32_t at) {
    const body_node *node = (const body_node *)bodies->nodes.items + at;
    if (!may_touch(line, &node->bounds)) return;
    const double *low = node->left == NO_NODE ? node->centre : node->bounds.low;
    const double *high = node->left == NO_NODE ? node->centre : node->bounds.high;
    double distance = 0;
    for (int k = 0; k < 3; k++) {
        double apart = line->from[k] - ak_clamp(line->from[k], low[k], high[k]);
        distance += apart * apart;
    }
    /* The list is kept with the nearest last. Ties go to the higher index, and so to nodes before
     * leaves, which makes the order of the leaves the same in a tree of any shape. */
    open_node *open = bodies->open.items;
    uint32_t i = bodies->open.count++;
    for (; i > 0 && open[i - 1].distance <= distance; i--) {
        if (open[i - 1].distance == distance && open[i - 1].node < at) break;
        open[i] = open[i - 1];
    }
    open[i] = (open_node){distance, at};
}

static bool offer_body(aim_world *world, const ak_body_search *search,
                       const ak_body_visitor *visitor, uint32_t index) {
    const ak_target_entry *entry = ak_pool_at(&world->state.targets, index);
    return entry && (!search->allies_only || entry->target->team == visitor->team) &&
           ak_is_tracked(entry->target, world->state.now) &&
           visitor->accepts(visitor->user, (aim_target){ak_pool_id(&world->state.targets, index)});
}

bool ak_find_body(aim_world *world, const ak_body_search *search, const ak_body_visitor *visitor) {
    ak_body_tree *bodies = &world->state.tree;
    uint64_t teams = search->allies_only ? bodies->teams | bit_of_team(visitor->team) : UINT64_MAX;
    if ((!bodies->built || teams != bodies->teams) && !build_tree(world, teams)) {
        /* With no memory for a tree, every target is offered. */
        for (uint32_t i = 0; i < world->state.targets.slots.count; i++) {
            if (offer_body(world, search, visitor, i)) return true;
        }
        return false;
    }
    flight_line line = line_of_flight(bodies, search);
    bodies->open.count = 0;
    if (bodies->nodes.count > 0) open_if_near(bodies, &line, (int32_t)bodies->nodes.count - 1);
    while (bodies->open.count > 0) {
        int32_t nearest = ((open_node *)bodies->open.items)[--bodies->open.count].node;
        const body_node *node = (const body_node *)bodies->nodes.items + nearest;
        if (node->left != NO_NODE) {
            open_if_near(bodies, &line, node->left);
            open_if_near(bodies, &line, node->right);
        } else if (offer_body(world, search, visitor, node->target)) {
            return true;
        }
    }
    return false;
}
