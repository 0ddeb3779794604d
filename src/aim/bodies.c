/* The targets' bodies as shots in flight meet them, and a grid that finds those near a place. */
#include "aim/bodies.h"

/* ---- One body ------------------------------------------------------------------------------- */

void ak_body_serialize(ak_body *body, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "BODY", 1);
    bool *flags[] = {&body->present, &body->moved, &body->awaited, &body->placed, &body->teleports};
    double *times[] = {&body->from.time, &body->to.time, &body->heard_at, &body->heard_after,
                       &body->changed_at};
    aim_vec3 *vectors[] = {&body->from.position, &body->to.position, &body->velocity};
    for (int i = 0; i < 5; i++) ak_serialize_bool(io, flags[i]);
    for (int i = 0; i < 5; i++) ak_serialize_double(io, times[i]);
    for (int i = 0; i < 3; i++) ak_serialize_vec(io, vectors[i]);
    ak_section_end(io, section);
}

/* ---- Filling the grid ----------------------------------------------------------------------- */

enum {
    MOST_CELLS = 8, /* A body that reaches into more cells than this goes in the `large` list. */
    HEADS_PER_BODY = 16 /* At least. Most lists are then empty, so most searches end at once. */
};

/* A body is listed in each cell that is within this share of a cell of its bounds. So the one
 * cell that a point is in has all the bodies near that point. */
static const double near = 0.25;

typedef struct grid_entry {
    ak_bounds bounds;
    const ak_body *body;
    uint32_t found_by; /* The latest search that listed the body. */
} grid_entry;

/* A list is the index of its first link plus 1, or 0 if it is empty. */
typedef struct grid_link {
    uint32_t entry, next;
} grid_link;

/* The cells from low to high, inclusive, on each axis. */
typedef struct cell_range {
    int64_t low[3], high[3];
    double count;
} cell_range;

static uint32_t heads_for(size_t bodies) {
    uint32_t heads = HEADS_PER_BODY;
    while (heads < HEADS_PER_BODY * bodies) heads *= 2;
    return heads;
}

bool ak_grid_reserve(ak_body_grid *grid, const aim_allocator *allocator, size_t bodies) {
    return ak_array_reserve(&grid->entries, allocator, sizeof(grid_entry), bodies) &&
           ak_array_reserve(&grid->links, allocator, sizeof(grid_link), MOST_CELLS * bodies) &&
           ak_array_reserve(&grid->heads, allocator, sizeof(uint32_t), heads_for(bodies)) &&
           ak_array_reserve(&grid->found, allocator, sizeof(void *), bodies);
}

void ak_grid_free(ak_body_grid *grid, const aim_allocator *allocator) {
    ak_array_free(&grid->entries, allocator, sizeof(grid_entry));
    ak_array_free(&grid->links, allocator, sizeof(grid_link));
    ak_array_free(&grid->heads, allocator, sizeof(uint32_t));
    ak_array_free(&grid->found, allocator, sizeof(void *));
}

/* Adding `farthest` lets the cast round down. The fraction keeps round coordinates, such as a 2D
 * game's z of 0, off the edge of a cell. */
static inline int64_t cell_of(const ak_body_grid *grid, double x) {
    static const double farthest = 0x1p40, fraction = 0.47;
    return (int64_t)(ak_clamp(x * grid->per_cell, -farthest, farthest) + (farthest + fraction));
}

static cell_range cells_of(const ak_body_grid *grid, ak_bounds b) {
    cell_range r = {{cell_of(grid, b.low.x), cell_of(grid, b.low.y), cell_of(grid, b.low.z)},
                    {cell_of(grid, b.high.x), cell_of(grid, b.high.y), cell_of(grid, b.high.z)},
                    1};
    for (int k = 0; k < 3; k++) r.count *= (double)(r.high[k] - r.low[k] + 1);
    return r;
}

static inline uint32_t *head_of(const ak_body_grid *grid, int64_t x, int64_t y, int64_t z) {
    uint64_t hash = (uint64_t)x * 0x9e3779b97f4a7c15U + (uint64_t)y * 0xbf58476d1ce4e5b9U +
                    (uint64_t)z * 0x94d049bb133111ebU;
    return (uint32_t *)grid->heads.items + ((hash >> 32) * grid->heads.count >> 32);
}

static void add_link(ak_body_grid *grid, uint32_t *head, uint32_t entry) {
    ((grid_link *)grid->links.items)[grid->links.count++] = (grid_link){entry, *head};
    *head = grid->links.count;
}

void ak_grid_begin(ak_body_grid *grid, double from, double to) {
    grid->from = from;
    grid->to = to;
    grid->drifted = grid->drift;
    grid->earlier_count = grid->entries.count;
    grid->entries.count = grid->links.count = grid->large = grid->searches = 0;
}

void ak_grid_add(ak_body_grid *grid, const ak_body *body) {
    static const double margin = 1 + 1e-6; /* so that rounding cannot hide a touch */
    double size = body->shape.size + ak_shape_reach(&body->shape, body->shape.radius);
    ak_bounds bounds =
        ak_bounds_of(ak_body_at(body, grid->from), ak_body_at(body, grid->to), margin * size);
    grid_entry *entry = (grid_entry *)grid->entries.items + grid->entries.count;
    double growth = INFINITY;
    if (grid->entries.count++ < grid->earlier_count && entry->body == body) {
        growth = ak_max(ak_longest_part(ak_sub(bounds.low, entry->bounds.low)),
                        ak_longest_part(ak_sub(bounds.high, entry->bounds.high)));
    }
    grid->drift = ak_max(grid->drift, ak_min(grid->drifted + growth, grid->most_room));
    *entry = (grid_entry){bounds, body, 0};
}

/* A cell is four to eight times as wide as the usual body's bounds. The usual width is a geometric
 * mean, which a few huge bodies hardly move. */
static double cells_per_length(const ak_body_grid *grid) {
    const grid_entry *entries = grid->entries.items;
    double exponents = 0;
    for (uint32_t i = 0; i < grid->entries.count; i++) {
        aim_vec3 span = ak_sub(entries[i].bounds.high, entries[i].bounds.low);
        int exponent = 0;
        frexp(ak_min(ak_longest_part(span), AIM_HUGE), &exponent);
        exponents += exponent;
    }
    return ldexp(1, -2 - (int)ak_max(ceil(exponents / grid->entries.count), -1000));
}

void ak_grid_finish(ak_body_grid *grid) {
    if (grid->entries.count == 0) return;
    grid->per_cell = cells_per_length(grid);
    grid->heads.count = heads_for(grid->entries.count);
    memset(grid->heads.items, 0, grid->heads.count * sizeof(uint32_t));
    for (uint32_t i = 0; i < grid->entries.count; i++) {
        const ak_bounds *b = &((grid_entry *)grid->entries.items)[i].bounds;
        cell_range r = cells_of(grid, ak_bounds_of(b->low, b->high, near / grid->per_cell));
        if (!(r.count >= 1 && r.count <= MOST_CELLS)) {
            add_link(grid, &grid->large, i);
            continue;
        }
        for (int64_t x = r.low[0]; x <= r.high[0]; x++) {
            for (int64_t y = r.low[1]; y <= r.high[1]; y++) {
                for (int64_t z = r.low[2]; z <= r.high[2]; z++)
                    add_link(grid, head_of(grid, x, y, z), i);
            }
        }
    }
}

/* ---- Searching it --------------------------------------------------------------------------- */

/* Along the axis on which they are farthest apart. It is at most 0 if they overlap. */
static inline double distance_between(const ak_bounds *a, const ak_bounds *b) {
    aim_vec3 above = ak_sub(a->low, b->high), below = ak_sub(b->low, a->high);
    return ak_max(ak_max(ak_max(above.x, below.x), ak_max(above.y, below.y)),
                  ak_max(above.z, below.z));
}

/* With no bounds, the body is listed wherever it is. */
static inline void list_if_within(ak_body_grid *grid, uint32_t index, const ak_bounds *bounds) {
    grid_entry *entry = (grid_entry *)grid->entries.items + index;
    if ((bounds && distance_between(&entry->bounds, bounds) > 0) ||
        entry->found_by == grid->searches)
        return;
    entry->found_by = grid->searches;
    ((const ak_body **)grid->found.items)[grid->found.count++] = entry->body;
}

static inline void search_list(ak_body_grid *grid, uint32_t list, const ak_bounds *bounds) {
    const grid_link *links = grid->links.items;
    for (; list; list = links[list - 1].next) list_if_within(grid, links[list - 1].entry, bounds);
}

uint32_t ak_grid_search(ak_body_grid *grid, const ak_bounds *bounds, double since) {
    cell_range r = cells_of(grid, *bounds);
    grid->searches++;
    grid->found.count = 0;
    if (!(r.count >= 1 && r.count < grid->entries.count) || since < grid->from) {
        for (uint32_t i = 0; i < grid->entries.count; i++)
            list_if_within(grid, i, since < grid->from ? NULL : bounds);
        return grid->found.count;
    }
    search_list(grid, grid->large, bounds);
    for (int64_t x = r.low[0]; x <= r.high[0]; x++) {
        for (int64_t y = r.low[1]; y <= r.high[1]; y++) {
            for (int64_t z = r.low[2]; z <= r.high[2]; z++)
                search_list(grid, *head_of(grid, x, y, z), bounds);
        }
    }
    return grid->found.count;
}

static inline double room_in_list(const ak_body_grid *grid, uint32_t list, const aim_vec3 *at,
                                  const ak_body *but, double room) {
    const grid_link *links = grid->links.items;
    for (; list; list = links[list - 1].next) {
        const grid_entry *entry = (grid_entry *)grid->entries.items + links[list - 1].entry;
        if (entry->body != but)
            room = ak_min(room, distance_between(&entry->bounds, &(ak_bounds){*at, *at}));
    }
    return room;
}

double ak_grid_room(ak_body_grid *grid, const aim_vec3 *at, const ak_body *but) {
    static const double sure = 0.999; /* against rounding */
    if (grid->entries.count == 0) return 0;
    uint32_t list =
        *head_of(grid, cell_of(grid, at->x), cell_of(grid, at->y), cell_of(grid, at->z));
    double room = room_in_list(grid, list, at, but, near / grid->per_cell);
    room = grid->drift + sure * room_in_list(grid, grid->large, at, but, room);
    grid->most_room = ak_max(grid->most_room, room);
    return room;
}
