/* Stands in for the game's ray cast and paths. */
#include "playtest/replay/answers.h"

#include <stdlib.h>

#include "math/vec.h"

enum { FLOOR_ANSWERS = 256 }; /* The most to look through: a ring must not cost its square. */

static bool follow_sight(Answers *a, const ak_record *r) {
    if (r->id >= AK_SIGHT_LINES) return true;
    sight_line *line = &a->lines[r->id];
    if (r->id >= a->line_count) a->line_count = (uint32_t)r->id + 1;
    if (r->kind == AK_R_SIGHT_LINE) *line = (sight_line){r->target, r->shooter, .from = r->vector};
    if (r->kind == AK_R_SIGHT_OPEN || r->kind == AK_R_SIGHT_BLOCKED)
        line->blocked = r->kind == AK_R_SIGHT_BLOCKED;
    if (r->kind == AK_R_SIGHT_BLOCKED) line->wall = r->vector;
    if (r->kind != AK_R_SIGHT_END) return true;
    uint64_t pair = table_key(line->shooter.id, line->target.id);
    line->target.id = 0;
    return table_put(&a->was_blocked, pair, line->blocked);
}

bool answers_follow(Answers *a, const ak_record *r) {
    switch (r->kind) {
    case AK_R_ON_PATH:
    case AK_R_OFF_PATH:
        return table_put(&a->on_rails, r->target.id, r->kind == AK_R_ON_PATH) &&
               LIST_ADD(a->given, (answer){r->kind, r->question, .at = r->vector});
    case AK_R_RAY_CLEAR:
        return LIST_ADD(a->given, (answer){r->kind, r->question, .share = 1});
    case AK_R_RAY_AGAIN:
        return LIST_ADD(a->given, (answer){AK_R_RAY_HIT, r->question, .share = a->floor_share});
    case AK_R_RAY_HIT:
        if (r->flag) a->floor_share = r->number;
        return LIST_ADD(a->given,
                        (answer){r->kind, r->question, r->flag != 0, r->number, r->vector});
    case AK_R_SIGHT_LINE:
    case AK_R_SIGHT_OPEN:
    case AK_R_SIGHT_BLOCKED:
    case AK_R_SIGHT_END:
        return follow_sight(a, r);
    default:
        return true;
    }
}

void answers_end_call(Answers *a) {
    a->given.count = a->next = 0;
    if (a->by_question.size > 0) table_free(&a->by_question);
}

static uint64_t key_of_question(uint32_t question, bool is_ray) {
    return (uint64_t)question << 1 | is_ray;
}

static uint64_t key_of(const answer *given) {
    return key_of_question(given->question,
                           given->kind == AK_R_RAY_CLEAR || given->kind == AK_R_RAY_HIT);
}

/* Backwards, so that the first of equal questions wins. */
static void index_answers(Answers *a) {
    for (uint32_t i = a->given.count; i-- > 0;)
        table_put(&a->by_question, key_of(&a->given.items[i]), i);
}

/* Its index, or NOWHERE. The same script asks in the same order. */
static uint32_t recorded_answer(Answers *a, uint32_t question, bool is_ray) {
    uint64_t key = key_of_question(question, is_ray);
    if (a->next >= a->given.count || key_of(&a->given.items[a->next]) != key) {
        if (a->by_question.size == 0) index_answers(a);
        uint32_t index = table_get(&a->by_question, key);
        if (index == NOWHERE) return NOWHERE;
        a->next = index;
    }
    return a->next++;
}

/* The floor is taken to run straight through the two nearest spots at which this call found it. */
static double cast_at_floor(const Answers *a, aim_vec3 from, aim_vec3 to) {
    aim_vec3 up = ak_unit_or(a->fight->world.up, ak_vec(0, 0, 1)), near[2] = {{0, 0, 0}, {0, 0, 0}};
    double distances[] = {INFINITY, INFINITY};
    for (uint32_t i = 0; i < a->given.count && i < FLOOR_ANSWERS; i++) {
        const answer *given = &a->given.items[i];
        double distance = ak_length(ak_across(ak_sub(given->at, from), up));
        if (!given->is_floor || distance >= distances[1] || distance == distances[0]) continue;
        int rank = distance >= distances[0];
        if (rank == 0) near[1] = near[0], distances[1] = distances[0];
        near[rank] = given->at, distances[rank] = distance;
    }
    if (distances[0] == INFINITY) return 1;
    aim_vec3 run = ak_across(ak_sub(near[1], near[0]), up);
    double along =
        distances[1] < INFINITY ? ak_dot(ak_sub(from, near[0]), run) / ak_dot(run, run) : 0;
    aim_vec3 floor_spot = ak_lerp(near[0], near[1], ak_clamp(along, -1, 1));
    double share = ak_dot(ak_sub(from, floor_spot), up) / ak_dot(ak_sub(from, to), up);
    return share >= 0 && share < 1 ? share : 1;
}

static const sight_line *nearest_line(const Answers *a, aim_vec3 from, aim_target target) {
    const sight_line *best = NULL;
    for (const sight_line *line = a->lines; line < a->lines + a->line_count; line++) {
        if (line->target.id != target.id) continue;
        if (!best || ak_distance(line->from, from) < ak_distance(best->from, from)) best = line;
    }
    return best;
}

/* The line that this ray runs along, from end to end, or NULL. */
static const sight_line *line_along(const Answers *a, aim_vec3 from, aim_vec3 to) {
    static const double near = 4; /* radii: a shooter moves between one line and its next */
    const Cast *cast = a->cast;
    const sight_line *best = NULL;
    double least = INFINITY;
    for (const sight_line *line = a->lines; line < a->lines + a->line_count; line++) {
        double apart = ak_distance(line->from, from);
        uint32_t index =
            line->target.id && apart < least ? cast_target_of(cast, line->target) : NOWHERE;
        if (index == NOWHERE || apart > near * cast->targets.items[index].def.radius) continue;
        aim_vec3 at;
        if (!trail_at(&a->fight->target_trails.items[index], cast->time, &at)) continue;
        if (ak_distance(ak_add(at, cast->shift), to) > cast->targets.items[index].def.radius)
            continue;
        best = line, least = apart;
    }
    return best;
}

double answers_ray_cast(Answers *a, aim_vec3 from, aim_vec3 to) {
    uint32_t given = recorded_answer(a, ak_ray_question(from, to), true);
    if (given != NOWHERE) return a->given.items[given].share;
    if (ak_is_cast_down(from, to, a->fight->world.up)) return cast_at_floor(a, from, to);
    const sight_line *line = line_along(a, from, to);
    if (line)
        return line->blocked ? ak_min(ak_distance(from, line->wall) / ak_distance(from, to), 1) : 1;
    return walls_cast(&a->fight->walls, a->cast->level, ak_sub(from, a->cast->shift),
                      ak_sub(to, a->cast->shift));
}

/* A target on rails went where its path said that it would. */
bool answers_path(Answers *a, aim_target target, double time, aim_vec3 *position) {
    uint32_t given = recorded_answer(a, ak_path_question(target, time), false);
    if (given != NOWHERE) {
        *position = a->given.items[given].at;
        return a->given.items[given].kind == AK_R_ON_PATH;
    }
    uint32_t index = cast_target_of(a->cast, target);
    if (index == NOWHERE || table_get(&a->on_rails, target.id) != 1) return false;
    const Trail *trail = &a->fight->target_trails.items[index];
    trail_at(trail, time - a->cast->clock_at_zero, position);
    *position = ak_add(*position, a->cast->shift);
    return trail->points.count > 0;
}

bool answers_is_hidden(const Answers *a, aim_shooter shooter, aim_vec3 from, aim_target target) {
    const sight_line *line = nearest_line(a, from, target);
    uint32_t earlier = table_get(&a->was_blocked, table_key(shooter.id, target.id));
    if (line && (line->shooter.id == shooter.id || earlier == NOWHERE)) return line->blocked;
    return earlier == 1;
}

void answers_free(Answers *a) {
    free(a->given.items);
    table_free(&a->by_question);
    table_free(&a->was_blocked);
    table_free(&a->on_rails);
}
