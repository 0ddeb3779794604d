/* Before and after: reruns the same past play on each side of a change, at once and off screen. */
#include "play/play_session.h"

#include <string.h>

enum { FEW_TURRETS = 24 }; /* A scene with no more than this can be rerun between two frames. */

/* ---- Copies of the scripts ---- */

file_bytes copies_get(script_copies *copies, const char *path) {
    int index = path_list_find(&copies->paths, path);
    if (index >= 0) return copies->sources[index];
    if (copies->paths.count == MAX_LISTED) return (file_bytes){0};
    index = copies->paths.count++;
    copies->paths.at[index] = formatted("%s", path);
    return copies->sources[index] = file_read(path);
}

void copies_clear(script_copies *copies) {
    for (int i = 0; i < copies->paths.count; i++) bytes_free(&copies->sources[i]);
    copies->paths.count = 0;
}

static ptrdiff_t read_copy(void *user, const char *path, char *buffer, size_t capacity) {
    file_bytes file = copies_get(user, path);
    if (!file.data) return -1;
    if (capacity > 0) memcpy(buffer, file.data, file.size < capacity ? file.size : capacity);
    return (ptrdiff_t)file.size;
}

/* A game that logs no messages, and reads its scripts from the copies. NULL if memory runs out. */
static scene_game *game_from_copies(script_copies *copies, const scene_def *scene) {
    return game_create(scene, (game_options){.user = copies, .read_file = read_copy});
}

/* A script whose last reload failed keeps its old copy, since that is the version still in play.
 * Creating a game then reads every other script afresh, with the files that they require. */
void copies_refresh(script_copies *copies, const scene_game *live) {
    int kept = 0;
    for (int i = 0; i < copies->paths.count; i++) {
        int index = path_list_find(&live->scripts, copies->paths.at[i].text);
        if (index >= 0 && aim_behaviour_error(live->world, live->behaviours[index])) {
            copies->paths.at[kept] = copies->paths.at[i];
            copies->sources[kept++] = copies->sources[i];
        } else {
            bytes_free(&copies->sources[i]);
        }
    }
    copies->paths.count = kept;
    game_destroy(game_from_copies(copies, &live->scene));
}

/* ---- Reruns ---- */

/* A new game with the player where the past play begins, and with its wave already under way. */
static scene_game *start_rerun(play_session *session, const scene_def *laid_out) {
    static scene_def scene; /* Too large for the stack. */
    scene = *laid_out;
    scene.bodies[YOU].start = past_play_place(&session->past, 0);
    int wave = session->past.wave < scene.wave_count ? session->past.wave : scene.wave_count;
    if (wave > 0) scene.waves[wave - 1].pause = 0;
    scene_game *game = game_from_copies(&session->copies, &scene);
    if (!game || wave == 0) return game;
    game->waves.wave = wave - 1;
    game_begin_waves(game);
    game_advance_waves(game);
    return game;
}

static void rerun(play_session *session, const scene_def *scene, rerun_scores *result) {
    scene_game *game = start_rerun(session, scene);
    *result = (rerun_scores){.count = game ? scene->turret_count : 0};
    for (int i = 1; game && i < session->past.count; i++) past_play_step(&session->past, i, game);
    for (int i = 0; i < result->count; i++) {
        result->ids[i] = session->game->turrets[i].id;
        result->scores[i] = game->turrets[i].score;
        if (aim_behaviour_error(game->world, game->turrets[i].behaviour)) result->had_error = true;
    }
    game_destroy(game);
}

score rerun_score(const rerun_scores *rerun, int id) {
    score sum = {0};
    for (int i = 0; i < rerun->count; i++)
        if (id == NOTHING_SELECTED || rerun->ids[i] == id) score_add(&sum, &rerun->scores[i]);
    return sum;
}

/* ---- Fair scores ---- */

/* Where a turret stands can matter more than its script. So when several scripts are tried against
 * a ghost on the open field, each is scored alone, from each of these places. A place is a share of
 * the way from the middle of the field to its edge. */
static const aim_vec3 FAIR_PLACES[] = {{0, 0.8, 0}, {0.85, 0, 0}, {0, -0.8, 0}, {-0.85, 0, 0}};

bool fair_scores_apply(const play_session *session) {
    return session->ghost_runs && !session->scene_path.text[0] &&
           session->game->scene.turret_count > 1;
}

void fair_scores_update(play_session *session) {
    if (!fair_scores_apply(session)) return;
    const scene_def *scene = &session->game->scene;
    scene_def *alone = &session->draft;
    *alone = *scene;
    alone->turret_count = 1;
    for (int i = 0; i < scene->turret_count; i++) {
        session->fair_scores[i] = (score){0};
        alone->turrets[0] = scene->turrets[i];
        for (const aim_vec3 *at = FAIR_PLACES; at < FAIR_PLACES + COUNT(FAIR_PLACES); at++) {
            rerun_scores result;
            alone->turrets[0].position =
                xy(at->x * scene->field.half.x, at->y * scene->field.half.y);
            rerun(session, alone, &result);
            score_add(&session->fair_scores[i], &result.scores[0]);
        }
    }
}

const score *session_score(const play_session *session, int index) {
    return fair_scores_apply(session) ? &session->fair_scores[index]
                                      : &session->game->turrets[index].score;
}

/* ---- Comparing a change ---- */

/* The wave to score on is the selected turret's, or else the latest that has been fought. */
bool compare_take_play(play_session *session) {
    const scene_game *game = session->game;
    const turret_def *selected = session_selected_def(session);
    int latest = game->waves.wave - (game->waves.phase == WAVES_PAUSE);
    if (!session->ghost_runs) past_play_copy(&session->past, &session->recent);
    session->past.wave = selected && selected->wave > 0 ? selected->wave
                         : latest > 0                   ? latest
                                                        : game->scene.wave_count > 0;
    return session->past.count >= SHORTEST_PAST_PLAY;
}

void compare_before(play_session *session) {
    play_comparison *comparison = &session->comparison;
    *comparison = (play_comparison){.scored = compare_take_play(session) && !session->laying_out};
    if (!comparison->scored) return;
    comparison->seconds = past_play_seconds(&session->past);
    rerun(session, &session->game->scene, &comparison->before);
    comparison->after = comparison->before;
}

static void score_after(play_session *session) {
    play_comparison *comparison = &session->comparison;
    if (comparison->scored)
        rerun(session, &session->game->scene, &comparison->after);
    else /* There is nothing to score, but a newly chosen script must still be copied. */
        game_destroy(game_from_copies(&session->copies, &session->game->scene));
    comparison->after_is_due = false;
}

void compare_after(play_session *session, const char *format, ...) {
    play_comparison *comparison = &session->comparison;
    va_list arguments;
    va_start(arguments, format);
    vprint_to(comparison->change, sizeof comparison->change, format, arguments);
    va_end(arguments);
    comparison->paired = comparison->scored;
    comparison->after_is_due = true;
    if (session->game->scene.turret_count <= FEW_TURRETS) score_after(session);
}

void compare_report(play_session *session) {
    const play_comparison *comparison = &session->comparison;
    if (comparison->after_is_due) score_after(session);
    fair_scores_update(session);
    score before = rerun_score(&comparison->before, session->selected);
    score after = rerun_score(&comparison->after, session->selected);
    if (comparison->paired)
        notify(&session->notices, "%s: %s hit %zu of %zu before, %zu of %zu after",
               comparison->change,
               session->selected == NOTHING_SELECTED ? "all turrets" : "this turret", before.hits,
               before.scored, after.hits, after.scored);
    else if (comparison->change[0])
        notify(&session->notices, "%s", comparison->change);
}
