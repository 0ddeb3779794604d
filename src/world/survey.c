/* Surveys the game's level while recording, so that a replay can answer any ray. record/lattice.h
 * says how the level is stored.
 *
 * Probes are rays along and round the lines of fire. They find the bricks that matter, and notice a
 * wall that has moved. A brick is then surveyed by casting rays along its edges, spreading out from
 * the nodes that are known to be in the open, so that no ray starts inside a wall. */
#include <string.h>

#include "math/random.h"
#include "record/lattice.h"
#include "world/world.h"

#define RAYS_A_SECOND 30000.0 /* while there are bricks to survey */
#define PROBE_INTERVAL 0.25   /* seconds between one shooter's probes, at least */
#define PROBES_A_SECOND 100.0 /* for all the shooters together, at most */
#define FIRST_BYTES 1.5e6     /* The bricks may take this much of a recording, */
#define BYTES_A_SECOND 1500.0 /* and this much more as it goes on: 5.4 MB an hour. */

enum {
    MOST_RAYS = 1024,   /* in one tick */
    MOST_BRICKS = 4096, /* When there are this many, they are forgotten and found again. */
    SLOTS = 2 * MOST_BRICKS,
    NO_BRICK = MOST_BRICKS
};

typedef struct survey_brick {
    uint64_t key;
    bool is_due;
    bool is_probed;    /* A probe has gone through it, so the walls just outside it matter too. */
    bool has_changed;  /* It is due because a wall has moved. */
    double changed_at; /* When that was last noticed. */
    ak_array runs;     /* Bytes, as they were last recorded. */
    ak_brick_walls walls; /* Refers to those bytes. */
    ak_node_set open;     /* The nodes that are known to be in the open. */
    ak_node_set surveyed; /* Those that `runs` covers. */
} survey_brick;

struct ak_survey {
    ak_lattice lattice;
    ak_array bricks;
    uint16_t slots[SLOTS]; /* A hash table: an index in `bricks` plus 1, or 0. */
    uint32_t due;          /* How many bricks are due. */
    uint64_t probes;
    double worked_at;

    /* The brick that is being surveyed, or NO_BRICK. */
    uint32_t brick, next_edge;
    bool has_cast, is_change; /* This pass over the edges has cast a ray; and its has_changed. */
    uint16_t depths[AK_BRICK_EDGES]; /* Of each edge, as in a run; or UNKNOWN or CLEAR. */
};

enum { UNKNOWN = 0, CLEAR = AK_EDGE_DEPTHS + 1 };

/* ---- Bricks and nodes ----------------------------------------------------------------------- */

static survey_brick *brick_at(const ak_survey *survey, uint32_t index) {
    return (survey_brick *)survey->bricks.items + index;
}

/* The slot that has the brick with this key, or else the empty slot where it would go. */
static uint32_t slot_for(const ak_survey *survey, uint64_t key) {
    uint32_t slot = (uint32_t)(ak_key(key, 0) % SLOTS);
    while (survey->slots[slot] && brick_at(survey, survey->slots[slot] - 1U)->key != key)
        slot = (slot + 1) % SLOTS;
    return slot;
}

static survey_brick *find_brick(const ak_survey *survey, uint64_t key) {
    uint32_t found = survey->slots[slot_for(survey, key)];
    return found ? brick_at(survey, found - 1) : NULL;
}

static const ak_brick_walls *walls_of_brick(const void *survey, uint64_t key) {
    const survey_brick *brick = find_brick(survey, key);
    return brick ? &brick->walls : NULL;
}

static bool is_open(const survey_brick *brick, ak_node node) {
    return brick && ak_has_node(&brick->open, node);
}

static void make_due(ak_survey *survey, survey_brick *brick) {
    survey->due += !brick->is_due;
    brick->is_due = true;
}

/* Notes a node that is in the open. Returns its brick, or NULL if there is no room for that. */
static survey_brick *add_open_node(aim_world *world, ak_node node) {
    ak_survey *survey = world->recorder.survey;
    uint64_t key = ak_brick_of(node);
    survey_brick *brick = find_brick(survey, key);
    if (!brick) {
        uint32_t slot = slot_for(survey, key);
        if (survey->bricks.count == MOST_BRICKS) return NULL;
        brick = ak_array_push(&survey->bricks, ak_allocator(world), sizeof *brick);
        if (!brick) return NULL;
        *brick = (survey_brick){key, .changed_at = AK_NEVER};
        survey->slots[slot] = (uint16_t)survey->bricks.count;
    }
    if (!is_open(brick, node)) make_due(survey, brick);
    ak_add_node(&brick->open, node);
    return brick;
}

static void forget_bricks(ak_survey *survey, const aim_allocator *allocator) {
    while (survey->bricks.count > 0)
        ak_array_free(&brick_at(survey, --survey->bricks.count)->runs, allocator, 1);
    memset(survey->slots, 0, sizeof survey->slots);
    survey->due = 0;
    survey->brick = NO_BRICK;
}

/* Casts one of the host's rays between two places in the lattice. Its answer is not recorded. */
static double cast_in_game(aim_world *world, aim_vec3 from, aim_vec3 to) {
    const ak_lattice *lattice = &world->recorder.survey->lattice;
    ak_level_callbacks callbacks;
    ak_bind_callbacks(&callbacks, world, (aim_target){0}, NULL);
    return callbacks.level.ray_cast(&callbacks, ak_from_lattice(lattice, from),
                                    ak_from_lattice(lattice, to));
}

/* ---- Surveying one brick -------------------------------------------------------------------- */

/* Casts from an open node to the next brick. From a probed brick the ray goes on a little, and a
 * wall that it finds there has that brick surveyed too. */
static void cast_edges(aim_world *world, ak_node node, int way) {
    ak_survey *survey = world->recorder.survey;
    survey_brick *brick = brick_at(survey, survey->brick);
    int inside = 1;
    while (ak_brick_of(ak_step_along(node, way, inside)) == brick->key) inside++;
    int cells = inside + (brick->is_probed ? AK_BRICK_SIDE / 2 : 0);
    double share = cast_in_game(world, ak_place_of_node(node),
                                ak_place_of_node(ak_step_along(node, way, cells)));
    double clear = share < 1 ? share * cells : INFINITY;
    for (int i = 0; i < inside; i++) {
        ak_node at = ak_step_along(node, way, i);
        uint16_t *depth = &survey->depths[ak_edge_number(at, way)];
        ak_add_node(&brick->open, at);
        if (i > 0) survey->depths[ak_edge_number(at, way ^ 1)] = CLEAR;
        *depth = clear > i + 1 ? CLEAR : (uint16_t)ak_max(ceil((clear - i) * AK_EDGE_DEPTHS), 1);
        if (*depth != CLEAR) return;
    }
    if (share < 1) add_open_node(world, ak_step_along(node, way, inside));
}

/* Returns false if there is no memory. */
static bool pack_runs(const ak_survey *survey, ak_array *runs, const aim_allocator *allocator) {
    enum { LONGEST_RUN = 256 };
    for (uint32_t edge = 0, count; edge < AK_BRICK_EDGES; edge += count) {
        uint32_t depth = survey->depths[edge];
        for (count = 1; count < LONGEST_RUN && edge + count < AK_BRICK_EDGES; count++) {
            if (survey->depths[edge + count] != depth) break;
        }
        if (depth == UNKNOWN || depth == CLEAR) continue;
        const unsigned char run[AK_RUN_SIZE] = {(unsigned char)edge, (unsigned char)(edge >> 8),
                                                (unsigned char)(count - 1),
                                                (unsigned char)(depth - 1)};
        if (!ak_array_reserve(runs, allocator, 1, runs->count + sizeof run)) return false;
        memcpy((unsigned char *)runs->items + runs->count, run, sizeof run);
        runs->count += sizeof run;
    }
    return true;
}

/* Whether the edges that the brick's last survey covered are cut just as they were then. */
static bool is_as_before(const ak_survey *survey, const survey_brick *brick) {
    uint32_t cut = 0;
    for (uint32_t edge = 0; edge < AK_BRICK_EDGES; edge++) {
        cut += survey->depths[edge] != UNKNOWN && survey->depths[edge] != CLEAR &&
               ak_has_node(&brick->surveyed, ak_node_of_edge(brick->key, edge));
    }
    for (size_t at = 0; at < brick->runs.count; at += AK_RUN_SIZE) {
        ak_run run = ak_run_at((const unsigned char *)brick->runs.items + at);
        for (uint32_t i = 0; i < run.count; i++, cut--) {
            if (survey->depths[run.first + i] != run.depth) return false;
        }
    }
    return cut == 0;
}

/* Records the brick that has just been surveyed, unless it is as it was. */
static void record_brick(aim_world *world) {
    ak_recorder *recorder = &world->recorder;
    ak_survey *survey = recorder->survey;
    survey_brick *brick = brick_at(survey, survey->brick);
    ak_array runs = {0};
    if (!pack_runs(survey, &runs, ak_allocator(world)))
        ak_recorder_fail(recorder, AK_NO_MEMORY_TO_RECORD);
    bool has_moved = !is_as_before(survey, brick);
    if (has_moved || runs.count != brick->runs.count) {
        AK_RECORD(recorder, AK_R_BRICK, .id = brick->key, .flag = has_moved,
                  .number = survey->is_change ? world->state.now - brick->changed_at : 0,
                  .data = runs.items, .size = runs.count);
        recorder->survey_bytes += runs.count;
    }
    ak_array_free(&brick->runs, ak_allocator(world), 1);
    brick->runs = runs;
    brick->walls = ak_brick_walls_of(runs.items, runs.count);
    brick->surveyed = brick->open;
    survey->brick = NO_BRICK;
}

/* Takes a brick whose wall has moved, or else the oldest that is due. */
static void begin_brick(ak_survey *survey) {
    for (uint32_t i = survey->bricks.count; i-- > 0;) {
        if (!brick_at(survey, i)->is_due) continue;
        survey->brick = i;
        if (brick_at(survey, i)->has_changed) break;
    }
    survey_brick *brick = brick_at(survey, survey->brick);
    survey->is_change = brick->has_changed;
    brick->is_due = brick->has_changed = survey->has_cast = false;
    survey->due--;
    survey->next_edge = 0;
    memset(survey->depths, 0, sizeof survey->depths);
}

/* Goes over the brick's edges again and again, until every open node's are known. Returns how many
 * of the rays are left. */
static int survey_brick_with(aim_world *world, int rays) {
    ak_survey *survey = world->recorder.survey;
    while (rays > 0 && survey->next_edge < AK_BRICK_EDGES) {
        uint32_t edge = survey->next_edge++;
        const survey_brick *brick = brick_at(survey, survey->brick);
        if (survey->depths[edge] == UNKNOWN && is_open(brick, ak_node_of_edge(brick->key, edge))) {
            cast_edges(world, ak_node_of_edge(brick->key, edge), ak_way_of_edge(edge));
            survey->has_cast = true;
            rays--;
        }
        if (survey->next_edge < AK_BRICK_EDGES || !survey->has_cast) continue;
        survey->next_edge = 0;
        survey->has_cast = false;
    }
    if (survey->next_edge == AK_BRICK_EDGES) record_brick(world);
    return rays;
}

void ak_survey_work(aim_world *world) {
    enum { BRICK_COUNTS_AS = 128 }; /* rays, for going over its edges */
    ak_recorder *recorder = &world->recorder;
    ak_survey *survey = recorder->survey;
    double seconds = world->state.now - survey->worked_at;
    int rays = (int)ak_min(RAYS_A_SECOND * seconds, MOST_RAYS);
    if (rays == 0) return;
    survey->worked_at = world->state.now;
    recorder->survey_bytes -= BYTES_A_SECOND * seconds;
    while (rays > 0 && (survey->brick != NO_BRICK || survey->due > 0) &&
           recorder->survey_bytes < FIRST_BYTES) {
        if (survey->brick == NO_BRICK) begin_brick(survey);
        rays = survey_brick_with(world, rays) - BRICK_COUNTS_AS;
    }
    if (survey->bricks.count == MOST_BRICKS) forget_bricks(survey, ak_allocator(world));
}

/* ---- Probes, whose places are in the lattice ------------------------------------------------ */

static double cast_in_survey(const ak_survey *survey, aim_vec3 from, aim_vec3 to) {
    return ak_cast_in_lattice(&(ak_bricks){survey, walls_of_brick}, from, to);
}

static void note_change(aim_world *world, aim_vec3 at) {
    static const double soonest = 0.5; /* seconds after the last, for a wall that keeps moving */
    ak_survey *survey = world->recorder.survey;
    ak_node node;
    survey_brick *brick = ak_nearest_node(at, &node) ? find_brick(survey, ak_brick_of(node)) : NULL;
    if (!brick || brick->is_due || world->state.now < brick->changed_at + soonest) return;
    if (survey->brick != NO_BRICK && brick == brick_at(survey, survey->brick)) return;
    brick->has_changed = true;
    brick->changed_at = world->state.now;
    make_due(survey, brick);
}

/* A probe and the survey may disagree only because the probe grazed a corner. Along the lattice's
 * own edges they agree, unless a wall has moved. */
static void look_for_change(aim_world *world, aim_vec3 at, aim_vec3 heading) {
    enum { CELLS = 3 };
    static const double same = 0.02; /* of those cells */
    const ak_survey *survey = world->recorder.survey;
    const double parts[] = {heading.x, heading.y, heading.z};
    ak_node node;
    if (!ak_nearest_node(at, &node) || !is_open(find_brick(survey, ak_brick_of(node)), node))
        return;
    for (int k = 0; k < 3; k++) {
        aim_vec3 from = ak_place_of_node(node);
        aim_vec3 to = ak_place_of_node(ak_step_along(node, 2 * k + (parts[k] < 0), CELLS));
        double real = cast_in_game(world, from, to), known = cast_in_survey(survey, from, to);
        if (fabs(real - known) < same) continue;
        /* The wall's two sides may be in different bricks. */
        note_change(world, ak_lerp(from, to, ak_max(ak_min(real, known) - 0.5 / CELLS, 0)));
        note_change(world, ak_lerp(from, to, ak_min(real, known) + 1.0 / CELLS));
    }
}

static void note_open_place(aim_world *world, aim_vec3 at) {
    ak_node node;
    if (!ak_nearest_node(at, &node)) return;
    survey_brick *brick = find_brick(world->recorder.survey, ak_brick_of(node));
    if (!is_open(brick, node))
        brick = cast_in_game(world, at, ak_place_of_node(node)) == 1 ? add_open_node(world, node)
                                                                     : NULL;
    if (!brick || brick->is_probed) return;
    brick->is_probed = true;
    make_due(world->recorder.survey, brick);
}

/* Casts from a place in the open toward another, and half a brick beyond. Returns a place in the
 * open near the end of the ray. */
static aim_vec3 probe(aim_world *world, aim_vec3 from, aim_vec3 toward) {
    enum { MOST_PLACES = 256 };
    static const double spacing = 4, apart = 2; /* cells */
    aim_vec3 heading = ak_unit_or(ak_sub(toward, from), ak_vec(0, 0, -1));
    double length = ak_distance(from, toward) + AK_BRICK_SIDE / 2.0;
    aim_vec3 to = ak_along(from, heading, length);
    double real = length * cast_in_game(world, from, to), last = ak_max(real - 1, 0);
    double known = length * cast_in_survey(world->recorder.survey, from, to);
    for (int i = 0; i < MOST_PLACES && i * spacing < last; i++)
        note_open_place(world, ak_along(from, heading, i * spacing));
    note_open_place(world, ak_along(from, heading, last));
    if (fabs(real - known) > apart)
        look_for_change(world, ak_along(from, heading, ak_max(ak_min(real, known) - 1, 0)),
                        heading);
    return ak_along(from, heading, last);
}

/* A random place within `reach` across `up`, and a few cells along it. */
static aim_vec3 place_round(ak_survey *survey, aim_vec3 centre, double reach) {
    static const double height = 3;
    uint64_t key = survey->probes++;
    return ak_add(centre, ak_vec(reach * ak_draw_signed(key, 0), reach * ak_draw_signed(key, 1),
                                 height * ak_draw_signed(key, 2)));
}

/* A cell is as wide as the first target's radius, unless the fight is at very long range. That
 * target is near the middle of a brick, so that a flat game needs one layer of them. It is a little
 * off the nodes, so that walls at round numbers pass between those. */
static void begin_survey(aim_world *world, const ak_body *body, aim_vec3 from) {
    static const double most_cells = 128; /* from the first shooter to that target */
    ak_survey *survey = ak_allocate_zeroed(ak_allocator(world), sizeof *survey);
    world->recorder.survey = survey;
    if (!survey) {
        ak_recorder_fail(&world->recorder, AK_NO_MEMORY_TO_RECORD);
        return;
    }
    double cell = ak_max(body->shape.radius, ak_distance(from, body->to.position) / most_cells);
    ak_lattice centred = {body->to.position, world->state.up, cell};
    survey->lattice = centred;
    survey->lattice.origin = ak_from_lattice(&centred, ak_vec(-7.5917, -7.6263, -7.7129));
    survey->brick = NO_BRICK;
    survey->worked_at = world->state.now;
    AK_RECORD(&world->recorder, AK_R_SURVEY, .number = cell, .vector = survey->lattice.origin);
}

/* Another script may aim anywhere that the target could get to, so the probes go there too. */
void ak_survey_line_of_fire(aim_world *world, ak_shooter *shooter, aim_vec3 from,
                            aim_target target) {
    static const double lead = 0.5, least = 8; /* of the range; cells */
    const ak_target *found = ak_find_target(world, target);
    double interval = ak_max(PROBE_INTERVAL, world->state.shooters.slots.count / PROBES_A_SECOND);
    double period = floor(world->state.now / interval + ak_draw(shooter->key, 1)) + 0.5;
    if (!world->host.def.ray_cast || !found || !found->body.present || period == shooter->probed_in)
        return;
    shooter->probed_in = period;
    if (!world->recorder.survey) begin_survey(world, &found->body, from);
    ak_survey *survey = world->recorder.survey;
    if (!survey) return;
    aim_vec3 gun = ak_to_lattice(&survey->lattice, from);
    aim_vec3 centre = ak_to_lattice(&survey->lattice, found->body.to.position);
    double reach = ak_max(lead * ak_distance(gun, centre), least);
    probe(world, gun, centre);
    probe(world, gun, place_round(survey, centre, reach));
    aim_vec3 ahead = probe(world, centre, place_round(survey, centre, reach));
    probe(world, ahead, ahead); /* With no way to go, it goes straight down. */
    probe(world, centre, centre);
}

/* ---- The survey as a whole ------------------------------------------------------------------ */

void ak_survey_shift(ak_survey *survey, aim_vec3 offset) {
    if (survey) survey->lattice.origin = ak_add(survey->lattice.origin, offset);
}

void ak_survey_end(ak_recorder *recorder) {
    ak_survey *survey = recorder->survey;
    if (!survey) return;
    const aim_allocator *allocator = ak_allocator(recorder->world);
    forget_bricks(survey, allocator);
    ak_array_free(&survey->bricks, allocator, sizeof(survey_brick));
    ak_free(allocator, survey, sizeof *survey);
    recorder->survey = NULL;
}
