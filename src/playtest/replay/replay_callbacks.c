/* Stands in for the game's ray cast, paths and files during a replay.
 *
 * A question that the game was really asked gets the game's answer, to the bit. Any other question,
 * such as a changed script asks, gets the best guess that the recording allows. */
#include "playtest/replay/replay_state.h"

#include <stdlib.h>
#include <string.h>

#include "math/vec.h"

/* ---- The answers that the game gave ---- */

static void take_sight_line(recorded_answers *answers, const ak_record *record) {
    if (record->id >= AK_SIGHT_LINES) return;
    sight_line *line = &answers->lines[record->id];
    if (record->id >= answers->line_count) answers->line_count = (uint32_t)record->id + 1;
    if (record->kind == AK_R_SIGHT_LINE)
        *line = (sight_line){record->target, .from = record->vector};
    if (record->kind == AK_R_SIGHT_OPEN || record->kind == AK_R_SIGHT_BLOCKED)
        line->blocked = record->kind == AK_R_SIGHT_BLOCKED;
    if (record->kind == AK_R_SIGHT_BLOCKED) line->wall = record->vector;
    if (record->kind == AK_R_SIGHT_END) line->target.id = 0;
}

static bool take_answer(recorded_answers *answers, const ak_record *record) {
    switch (record->kind) {
    case AK_R_ON_PATH:
    case AK_R_OFF_PATH:
        return hash_put(&answers->on_rails, record->target.id, record->kind == AK_R_ON_PATH) &&
               LIST_ADD(answers->given,
                        (callback_answer){record->kind, record->question, .at = record->vector});
    case AK_R_RAY:
        return LIST_ADD(answers->given,
                        (callback_answer){record->kind, record->question, .share = record->number});
    case AK_R_RAY_CLEAR:
        return LIST_ADD(answers->given,
                        (callback_answer){record->kind, record->question, .share = 1});
    case AK_R_RAY_AGAIN:
        return LIST_ADD(answers->given, (callback_answer){AK_R_RAY_HIT, record->question,
                                                          .share = answers->floor_share});
    case AK_R_RAY_HIT:
        if (record->flag) answers->floor_share = record->number;
        return LIST_ADD(answers->given,
                        (callback_answer){record->kind, record->question, record->flag != 0,
                                          record->number, record->vector});
    case AK_R_SIGHT_LINE:
    case AK_R_SIGHT_OPEN:
    case AK_R_SIGHT_BLOCKED:
    case AK_R_SIGHT_END:
        take_sight_line(answers, record);
        return true;
    default:
        return true;
    }
}

static uint64_t key_of_question(uint32_t question, bool is_ray) {
    return is_ray ? (uint64_t)(question & AK_RAY_BITS) << 1 | 1 : (uint64_t)question << 1;
}

static uint64_t key_of(const callback_answer *given) {
    return key_of_question(given->question,
                           given->kind != AK_R_ON_PATH && given->kind != AK_R_OFF_PATH);
}

/* This goes backwards, so that a question that was asked twice finds its first answer. */
static void index_answers(recorded_answers *answers) {
    for (uint32_t i = answers->given.count; i-- > 0;)
        hash_put(&answers->by_question, key_of(&answers->given.items[i]), i);
}

/* The index of the game's answer to this question, or NOWHERE. An unchanged script asks its
 * questions in the recorded order, so the next answer is tried before any search. */
static uint32_t recorded_answer(recorded_answers *answers, uint32_t question, bool is_ray) {
    uint64_t key = key_of_question(question, is_ray);
    if (answers->next >= answers->given.count ||
        key_of(&answers->given.items[answers->next]) != key) {
        if (answers->by_question.size == 0) index_answers(answers);
        uint32_t index = hash_get(&answers->by_question, key);
        if (index == NOWHERE) return NOWHERE;
        answers->next = index;
    }
    return answers->next++;
}

/* ---- Ray casts ---- */

/* Guesses where a downward ray meets the floor. The floor is taken to run straight through the two
 * nearest spots at which the game's rays found it during this call. */
static double cast_at_floor(const game_replay *replay, aim_vec3 from, aim_vec3 to) {
    /* Without this limit, a volley of n pellets would cost n * n comparisons. */
    enum { MOST_ANSWERS = 256 };
    const recorded_answers *answers = &replay->state->answers;
    aim_vec3 up = ak_unit_or(replay->recording->world.up, ak_vec(0, 0, 1));
    aim_vec3 near[2] = {{0, 0, 0}, {0, 0, 0}};
    double distances[] = {INFINITY, INFINITY};
    for (uint32_t i = 0; i < answers->given.count && i < MOST_ANSWERS; i++) {
        const callback_answer *given = &answers->given.items[i];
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

/* The sight line that runs most nearly along a ray, of those whose target the ray ends at or goes
 * by; or NULL. Stores how far along the ray that target is. */
static const sight_line *line_along(const game_replay *replay, aim_vec3 from, aim_vec3 to,
                                    double *share) {
    /* In radii. A shooter moves on after its line is drawn, and a ray may stop at the body's edge.
     */
    static const double start_within = 4, end_within = 1.5;
    const recorded_answers *answers = &replay->state->answers;
    const game_roster *roster = &replay->roster;
    aim_vec3 way = ak_sub(to, from), heading = ak_unit_or(way, ak_vec(0, 0, 0));
    const sight_line *best = NULL;
    double least = INFINITY;
    for (uint32_t i = 0; i < answers->line_count; i++) {
        const sight_line *line = &answers->lines[i];
        double apart = ak_length(ak_across(ak_sub(line->from, from), heading));
        uint32_t index =
            line->target.id && apart < least ? roster_target_of(roster, line->target) : NOWHERE;
        if (index == NOWHERE) continue;
        const roster_target *target = &roster->targets.items[index];
        aim_vec3 at = ak_add(target->last.point.at, roster->shift);
        double along = ak_clamp(ak_dot(ak_sub(at, from), way) / ak_dot(way, way), 0, 1);
        double size = ak_max(target->def.radius, target->def.height / 2);
        if (apart > start_within * target->def.radius ||
            !(ak_dot(ak_sub(at, line->from), heading) > 0) ||
            !(ak_distance(ak_along(from, way, along), at) <= end_within * size))
            continue;
        best = line, least = apart, *share = along;
    }
    return best;
}

/* A recording of format 1 has no survey. */
static double guess_without_survey(const game_replay *replay, aim_vec3 from, aim_vec3 to) {
    const game_roster *roster = &replay->roster;
    static const double straight_down = -1 + 1e-9;
    aim_vec3 way = ak_sub(to, from), up = replay->recording->world.up;
    if (ak_dot(ak_unit_or(way, up), ak_unit_or(up, up)) <= straight_down)
        return cast_at_floor(replay, from, to);
    double share = 1;
    const sight_line *line = line_along(replay, from, to, &share);
    if (line && !line->blocked) return 1;
    if (line)
        return ak_clamp(ak_dot(ak_sub(line->wall, from), way) / ak_dot(way, way), 0, 0.99 * share);
    return walls_cast(&replay->recording->walls, roster->level, ak_sub(from, roster->shift),
                      ak_sub(to, roster->shift));
}

static double cast_ray(void *user, aim_vec3 from, aim_vec3 to) {
    const game_replay *replay = user;
    const game_roster *roster = &replay->roster;
    recorded_answers *answers = &replay->state->answers;
    uint32_t given = recorded_answer(answers, ak_ray_question(from, to), true);
    if (given != NOWHERE) return answers->given.items[given].share;
    const level_survey *survey = survey_of(&replay->recording->surveys, roster->beginnings);
    if (!survey) return guess_without_survey(replay, from, to);
    return survey_cast(survey, roster->time, ak_sub(from, roster->shift),
                       ak_sub(to, roster->shift));
}

/* ---- Paths ---- */

/* A target on rails went where its path said that it would, so the target's trail can
 * answer a question about the path that the game was never asked. */
static bool follow_path(void *user, aim_target target, double time, aim_vec3 *position) {
    const game_replay *replay = user;
    const game_roster *roster = &replay->roster;
    recorded_answers *answers = &replay->state->answers;
    uint32_t given = recorded_answer(answers, ak_path_question(target, time), false);
    if (given != NOWHERE) {
        *position = answers->given.items[given].at;
        return answers->given.items[given].kind == AK_R_ON_PATH;
    }
    uint32_t index = roster_target_of(roster, target);
    if (index == NOWHERE || hash_get(&answers->on_rails, target.id) != 1) return false;
    const position_trail *trail = &replay->recording->target_trails.items[index];
    trail_at(trail, time - roster->clock_at_zero, position);
    *position = ak_add(*position, roster->shift);
    return trail->points.count > 0;
}

/* ---- Scripts ---- */

static void read_from_disk(const game_replay *replay, script_file *file) {
    file->found = recording_find_script(replay->recording, file->path);
    if (file->found) file->now = file_read(file->found);
    if (file->now.data) return;
    free(file->found);
    file->found = NULL;
}

script_file *replay_script(game_replay *replay, const char *path) {
    hash_table *paths = &replay->state->script_paths;
    uint32_t index = hash_get(paths, hash_text(path));
    if (index != NOWHERE) return &replay->scripts.items[index];
    script_file file = {.path = print_new("%s", path)};
    if (!file.path || !LIST_ADD(replay->scripts, file)) {
        free(file.path);
        return NULL;
    }
    index = replay->scripts.count - 1;
    if (replay->def.from_disk) read_from_disk(replay, &replay->scripts.items[index]);
    return hash_put(paths, hash_text(path), index) ? &replay->scripts.items[index] : NULL;
}

bool replay_read_from_disk(const game_replay *replay, const char *path) {
    uint32_t index = hash_get(&replay->state->script_paths, hash_text(path));
    return index != NOWHERE && replay->scripts.items[index].found;
}

script_state script_state_of(const game_replay *replay, const script_file *file) {
    if (!replay->def.from_disk || !file->recorded) return SCRIPT_UNUSED;
    if (!file->found) return SCRIPT_NOT_FOUND;
    bool same = file->now.size == file->recorded_size &&
                memcmp(file->now.data, file->recorded, file->now.size) == 0;
    return same ? SCRIPT_SAME : SCRIPT_CHANGED;
}

static bool take_recorded_script(game_replay *replay, const ak_record *record) {
    script_file *file = replay_script(replay, record->name);
    if (!file) return false;
    file->recorded = record->flag == AK_FILE_READ ? record->data : NULL;
    file->recorded_size = record->size;
    file->too_large = record->flag == AK_FILE_TOO_LARGE;
    file->was_recorded = true;
    return true;
}

static ptrdiff_t read_script(void *user, const char *path, char *buffer, size_t capacity) {
    script_file *file = replay_script(user, path);
    if (!file) return -1;
    /* A script that the game never ran, and whatever it requires, can only come from the disk. */
    if (!file->was_recorded && !file->found) read_from_disk(user, file);
    if (!file->found && file->too_large) return PTRDIFF_MAX;
    const char *text = file->found ? file->now.data : file->recorded;
    size_t size = file->found ? file->now.size : file->recorded_size;
    if (!text) return -1;
    if (capacity > 0) memcpy(buffer, text, size < capacity ? size : capacity);
    return (ptrdiff_t)size;
}

/* ---- For the rest of the replay ---- */

void callbacks_install(const game_replay *replay, aim_world_def *def) {
    def->read_file = read_script;
    def->ray_cast = replay->recording->has_ray_cast ? cast_ray : NULL;
    def->path = replay->recording->has_path ? follow_path : NULL;
}

bool callbacks_read(game_replay *replay, const ak_record *record) {
    return record->kind == AK_R_FILE ? take_recorded_script(replay, record)
                                     : take_answer(&replay->state->answers, record);
}

void callbacks_end_call(game_replay *replay) {
    recorded_answers *answers = &replay->state->answers;
    answers->given.count = answers->next = 0;
    if (answers->by_question.size > 0) hash_free(&answers->by_question);
}

void callbacks_free(game_replay *replay) {
    recorded_answers *answers = &replay->state->answers;
    free(answers->given.items);
    hash_free(&answers->by_question);
    hash_free(&answers->on_rails);
    for (uint32_t i = 0; i < replay->scripts.count; i++) {
        free(replay->scripts.items[i].path);
        free(replay->scripts.items[i].found);
        bytes_free(&replay->scripts.items[i].now);
    }
    free(replay->scripts.items);
    hash_free(&replay->state->script_paths);
}
