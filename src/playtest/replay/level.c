/* What a recording knows of the game's levels: spots on their walls, and surveys. */
#include "playtest/replay/level.h"

#include <stdlib.h>

/* ---- Spots on walls ---- */

static uint64_t key_of_cell(const known_walls *walls, uint32_t level, aim_vec3 at) {
    static const double farthest = 1e15; /* In cells, which keeps the number within an int64_t. */
    const double along[] = {at.x, at.y, at.z};
    uint64_t key = level;
    for (int i = 0; i < 3; i++)
        key = hash_combine(key, (uint64_t)(int64_t)ak_clamp(floor(along[i] / walls->cell + 0.5),
                                                            -farthest, farthest));
    return key;
}

static bool walls_add(known_walls *walls, uint32_t level, aim_vec3 at) {
    if (!(walls->cell > 0)) return true;
    uint64_t key = key_of_cell(walls, level, at);
    if (hash_get(&walls->cells, key) != NOWHERE) return true;
    return LIST_ADD(walls->spots, (wall_spot){at, level}) &&
           hash_put(&walls->cells, key, walls->spots.count - 1);
}

/* Samples the ray twice for each cell of its length, and stops at the first cell with a spot. */
double walls_cast(const known_walls *walls, uint32_t level, aim_vec3 from, aim_vec3 to) {
    static const double most_steps = 512;
    aim_vec3 way = ak_sub(to, from);
    double length = ak_length(way);
    if (walls->spots.count == 0 || !(length > 0)) return 1;
    int steps = (int)ak_min(ceil(2 * length / walls->cell), most_steps);
    for (int i = 1; i <= steps; i++) {
        uint32_t spot = hash_get(&walls->cells,
                                 key_of_cell(walls, level, ak_along(from, way, (double)i / steps)));
        if (spot == NOWHERE) continue;
        double share = ak_dot(ak_sub(walls->spots.items[spot].at, from), way) / (length * length);
        if (share > 0 && share < 1) return share;
    }
    return 1;
}

/* ---- Surveys ---- */

/* A survey as of one time. */
typedef struct survey_moment {
    const level_survey *survey;
    double time;
} survey_moment;

static const ak_brick_walls *walls_at_moment(const void *user, uint64_t key) {
    const survey_moment *moment = user;
    uint32_t index = hash_get(&moment->survey->keys, key);
    if (index == NOWHERE) return NULL;
    const brick_history *history = &moment->survey->bricks.items[index];
    uint32_t low = 0, high = history->count;
    while (low + 1 < high) {
        uint32_t middle = low + (high - low) / 2;
        *(history->items[middle].since <= moment->time ? &low : &high) = middle;
    }
    return high > 0 ? &history->items[low].walls : NULL;
}

double survey_cast(const level_survey *survey, double time, aim_vec3 from, aim_vec3 to) {
    return ak_cast_in_lattice(&(ak_bricks){&(survey_moment){survey, time}, walls_at_moment},
                              ak_to_lattice(&survey->lattice, from),
                              ak_to_lattice(&survey->lattice, to));
}

const level_survey *survey_of(const survey_list *surveys, uint32_t beginnings) {
    bool has = beginnings < surveys->count && surveys->items[beginnings].lattice.cell > 0;
    return has ? &surveys->items[beginnings] : NULL;
}

static bool add_brick(level_survey *survey, double time, const ak_record *record) {
    static const double rounding = 1e-6; /* seconds, so that a change holds from its own tick */
    uint32_t index = hash_get(&survey->keys, record->id);
    if (index == NOWHERE) {
        index = survey->bricks.count;
        if (!LIST_ADD(survey->bricks, (brick_history){0}) ||
            !hash_put(&survey->keys, record->id, index))
            return false;
    }
    brick_history *history = &survey->bricks.items[index];
    ak_brick_walls walls = ak_brick_walls_of(record->data, record->size);
    /* A brick that has no walls is not recorded until it gets some. */
    if (record->flag && history->count == 0 && !LIST_ADD(*history, (brick_version){.since = 0}))
        return false;
    if (record->flag || history->count == 0)
        return LIST_ADD(*history, (brick_version){time - record->number - rounding, walls});
    history->items[history->count - 1].walls = walls;
    return true;
}

/* A plot gets the walls half way up each brick, which is the height of the survey's first target.
 */
static bool add_spots_of_brick(known_walls *walls, const level_survey *survey, uint32_t level,
                               const ak_record *record) {
    for (size_t at = 0; at + AK_RUN_SIZE <= record->size; at += AK_RUN_SIZE) {
        ak_run run = ak_run_at((const unsigned char *)record->data + at);
        for (uint32_t edge = run.first; edge < run.first + run.count; edge++) {
            int way = ak_way_of_edge(edge);
            if (way >= 4) break;
            aim_vec3 spot = ak_place_of_node(ak_node_of_edge(record->id, edge));
            *(way < 2 ? &spot.x : &spot.y) += (way % 2 ? -1.0 : 1.0) * run.depth / AK_EDGE_DEPTHS;
            if (edge % AK_BRICK_SIDE == AK_BRICK_SIDE / 2 &&
                !walls_add(walls, level, ak_from_lattice(&survey->lattice, spot)))
                return false;
        }
    }
    return true;
}

/* ---- Plans ---- */

enum { ACROSS = 1, UPWARD = 2, WAY_DOWN = 5 }; /* Two of the lattice's axes, and an edge's way. */

/* What to take from a survey: of the nodes from `low` to `high` along an axis, the floors below
 * them, or else the walls that cut their edges across that axis. */
typedef struct plan_job {
    const ak_lattice *lattice;
    bool takes_floors;
    int axis;
    double low, high;
    plan_list *pieces;
} plan_job;

/* Adds the cut of `count` edges that stand side by side along the lattice's second axis. */
static bool add_piece(const plan_job *job, ak_node node, int way, uint32_t depth, uint32_t count) {
    double from[3], to[3];
    for (int k = 0; k < 3; k++) {
        double half = k == way / 2 || k == job->axis ? 0 : 0.5;
        double cut = k == way / 2 ? (way % 2 ? -1.0 : 1.0) * depth / AK_EDGE_DEPTHS : 0;
        from[k] = node.at[k] + cut - half;
        to[k] = node.at[k] + cut + half + (k == ACROSS ? count - 1 : 0);
    }
    plan_piece piece = {ak_from_lattice(job->lattice, ak_vec(from[0], from[1], from[2])),
                        .to = ak_from_lattice(job->lattice, ak_vec(to[0], to[1], to[2]))};
    piece.height = ak_dot(piece.from, job->lattice->up);
    return LIST_ADD(*job->pieces, piece);
}

/* A floor's edges are numbered in rows, so the part of a run that is in one row is one piece. */
static bool add_run(const plan_job *job, uint64_t brick, ak_run run) {
    uint32_t end = run.first + run.count, count = 1;
    for (uint32_t edge = run.first; edge < end && edge < AK_BRICK_EDGES; edge += count) {
        int way = ak_way_of_edge(edge);
        uint32_t in_row = AK_BRICK_SIDE - edge % AK_BRICK_SIDE;
        if (job->takes_floors) count = in_row < end - edge ? in_row : end - edge;
        if (job->takes_floors ? way != WAY_DOWN : way / 2 == job->axis) continue;
        ak_node node = ak_node_of_edge(brick, edge);
        if (node.at[job->axis] >= job->low && node.at[job->axis] <= job->high &&
            !add_piece(job, node, way, run.depth, count))
            return false;
    }
    return true;
}

static bool make_plan(const level_survey *survey, double time, const plan_job *job) {
    for (size_t slot = 0; slot < survey->keys.size; slot++) {
        const hash_entry *entry = &survey->keys.entries[slot];
        int32_t first = ak_node_of_edge(entry->key, 0).at[job->axis];
        if (!entry->value_plus_one || first > job->high || first + AK_BRICK_SIDE <= job->low)
            continue;
        const ak_brick_walls *walls = walls_at_moment(&(survey_moment){survey, time}, entry->key);
        for (size_t at = 0; walls && at < walls->size; at += AK_RUN_SIZE)
            if (!add_run(job, entry->key, ak_run_at(walls->runs + at))) return false;
    }
    return true;
}

bool survey_section(const level_survey *survey, double time, aim_vec3 through, bool from_side,
                    plan_list *lines) {
    aim_vec3 at = ak_to_lattice(&survey->lattice, through);
    double layer = floor((from_side ? at.y : at.z) + 0.5);
    return make_plan(
        survey, time,
        &(plan_job){&survey->lattice, false, from_side ? ACROSS : UPWARD, layer, layer, lines});
}

static int compare_heights(const void *a, const void *b) {
    double x = ((const plan_piece *)a)->height, y = ((const plan_piece *)b)->height;
    return (x > y) - (x < y);
}

/* A floor is up to a cell below its node. */
bool survey_floors(const level_survey *survey, double time, double low, double high,
                   plan_list *floors) {
    const ak_lattice *lattice = &survey->lattice;
    double base = ak_dot(lattice->origin, lattice->up);
    plan_job job = {
        lattice, true, UPWARD, (low - base) / lattice->cell, (high - base) / lattice->cell + 1,
        floors};
    if (!make_plan(survey, time, &job)) return false;
    if (floors->count > 0) qsort(floors->items, floors->count, sizeof(plan_piece), compare_heights);
    while (floors->count > 0 && floors->items[floors->count - 1].height > high) floors->count--;
    return true;
}

/* ---- Storeys ---- */

/* A target that is higher than this many cells is taken to have no floor. */
#define FARTHEST_FLOOR 16.0

level_storey survey_storey(const level_survey *survey, double time, aim_vec3 at,
                           double half_height) {
    aim_vec3 up = survey->lattice.up,
             below = ak_along(at, up, -FARTHEST_FLOOR * survey->lattice.cell);
    double share = survey_cast(survey, time, at, below);
    aim_vec3 stands = share < 1 ? ak_along(ak_lerp(at, below, share), up, half_height) : at;
    return (level_storey){survey, time, stands, half_height};
}

bool storey_holds(const level_storey *storey, aim_vec3 at) {
    if (!storey->survey) return true;
    aim_vec3 up = storey->survey->lattice.up;
    double above = ak_dot(ak_sub(at, storey->middle), up);
    return fabs(above) <= 2 * storey->half_height ||
           survey_cast(storey->survey, storey->time, at, ak_along(at, up, -above)) == 1;
}

/* ---- Both ---- */

bool level_read(known_walls *walls, survey_list *surveys, const game_roster *roster, aim_vec3 up,
                const ak_record *record) {
    static const double spot_cell = 0.5; /* radii of the game's first target */
    if (walls->cell == 0 && roster->targets.count > 0)
        walls->cell = spot_cell * roster->targets.items[0].def.radius;
    if (record->kind == AK_R_SIGHT_BLOCKED || (record->kind == AK_R_RAY_HIT && !record->flag))
        return walls_add(walls, roster->level, ak_sub(record->vector, roster->shift));
    if (record->kind != AK_R_SURVEY && record->kind != AK_R_BRICK) return true;
    while (surveys->count <= roster->beginnings) {
        if (!LIST_ADD(*surveys, (level_survey){.lattice.cell = 0})) return false;
    }
    level_survey *survey = &surveys->items[roster->beginnings];
    if (record->kind == AK_R_BRICK)
        return add_brick(survey, roster->time, record) &&
               add_spots_of_brick(walls, survey, roster->level, record);
    survey->lattice = (ak_lattice){ak_sub(record->vector, roster->shift),
                                   ak_unit_or(up, ak_vec(0, 0, 1)), record->number};
    return true;
}

void level_free(known_walls *walls, survey_list *surveys) {
    free(walls->spots.items);
    hash_free(&walls->cells);
    for (uint32_t i = 0; i < surveys->count; i++) {
        level_survey *survey = &surveys->items[i];
        for (uint32_t j = 0; j < survey->bricks.count; j++) free(survey->bricks.items[j].items);
        free(survey->bricks.items);
        hash_free(&survey->keys);
    }
    free(surveys->items);
}
