/* Plays a scene once for each seed, with nobody at the stick. */
#include "cli/test/scenes.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "playtest/scene/fight.h"
#include "playtest/scene/scene_file.h"
#include "playtest/scene/step.h"

typedef struct scene_run {
    request *asked;
    results *all;
    Message *why;
    bool failed;
    uint64_t seed;
    Game *game;
    uint32_t behaviours[MAX_TURRETS]; /* Of the results, for each turret. */
    uint32_t places[MAX_SHOTS];       /* In the results, as the game's ring has its shots. */
    long last_counted, open;          /* A shot's serial, and how many still lack an outcome. */
    bool time_is_up;
} scene_run;

/* A later seed would only repeat the first one's warnings. */
static void hear(void *user, const aim_message *message) {
    scene_run *run = user;
    bool warns = message->level == AIM_LOG_WARNING && run->seed == run->asked->call.seed;
    if (warns || message->level == AIM_LOG_PRINT) fprintf(stderr, "%s\n", message->text);
    if (message->level != AIM_LOG_ERROR || run->failed) return;
    run->failed = true;
    fail(run->why, "%s", message->text);
}

/* No turret is added or removed here, so its id is its index. */
static played_shot shot_from(const scene_run *run, int turret, int body) {
    return (played_shot){.behaviour = run->behaviours[turret],
                         .seed = run->seed,
                         .time = game_time(run->game),
                         .shooter = turret + 1,
                         .target = body + 1,
                         .outcome = AIM_VOID};
}

static void on_fired(void *user, const Shot *shot) {
    scene_run *run = user;
    if (run->time_is_up) return;
    played_shot played = shot_from(run, shot->turret, shot->body);
    played.index = shot->aim.index;
    played.round = shot->aim.round;
    played.status = shot->aim.status;
    results_add(run->all, played, shot->aim.tag);
    run->places[shot->serial % MAX_SHOTS] = run->all->shots.count - 1;
    run->last_counted = shot->serial;
    run->open++;
}

static void on_judged(void *user, const Shot *shot) {
    scene_run *run = user;
    if (shot->serial > run->last_counted) return;
    played_shot *played = &run->all->shots.items[run->places[shot->serial % MAX_SHOTS]];
    played->outcome = shot_result(shot);
    played->gap = shot->verdict.gap;
    run->open--;
}

static void on_held(void *user, int turret, const aim_held *held) {
    scene_run *run = user;
    Moment now = game_moment(run->game);
    if (!run->time_is_up)
        results_add_held(run->all, shot_from(run, turret, moment_body(&now, held->target)), held);
}

static bool load(const scene_run *run, Scene *scene) {
    const request *asked = run->asked;
    if (asked->scene) {
        *scene = *asked->scene;
        scene->seed = (uint32_t)run->seed;
        return true;
    }
    const char *path = asked->file.text;
    Bytes source = file_read(path);
    if (!source.data) return fail(run->why, "%s: cannot open it: %s", path, strerror(errno));
    SceneError error;
    bool sound =
        scene_parse_seeded(scene, path, source, asked->context->stock->folders[STOCK_BEHAVIOUR],
                           (uint32_t)run->seed, &error);
    bytes_free(&source);
    if (sound) return true;
    return error.line > 0 ? fail(run->why, "%s:%d: %s", path, error.line, error.what.text)
                          : fail(run->why, "%s: %s", path, error.what.text);
}

static void amend(const request *asked, Scene *scene) {
    if (asked->call.preset) print_to(scene->preset, NAME_SIZE, "%s", asked->call.preset);
    for (int i = 0; *asked->behaviour.text && i < scene->turret_count; i++) {
        if (!path_same(scene->turrets[i].script.text, asked->behaviour.text))
            scene->turrets[i].params.count = 0;
        scene->turrets[i].script = asked->behaviour;
    }
}

/* As a slider would, so that it outlasts the turret's restarts. One without the param is left. */
static bool tune(const scene_run *run, int turret, const setting *item) {
    Game *game = run->game;
    aim_any_param params[MAX_PARAMS];
    aim_shooter shooter = game->turrets[turret].shooter;
    int count = aim_shooter_all_params(game->world, shooter, params, MAX_PARAMS);
    for (int i = 0; i < count && i < MAX_PARAMS; i++) {
        if (strcmp(params[i].name, item->name) != 0) continue;
        if (!setting_override(item, &params[i], game->world, shooter, run->why)) return false;
        aim_shooter_all_params(game->world, shooter, params, MAX_PARAMS);
        values_set(&game->scene.turrets[turret].tuned, item->name, param_datum(&params[i]));
    }
    return true;
}

static bool apply(const scene_run *run, const setting *item) {
    if (item->kind == SET_GAME)
        return aim_world_set_number(run->game->world, item->name, item->value) == AIM_OK;
    if (item->kind != SET_PARAM)
        return fail(run->why, "in a scene, set takes only params and game.NAME");
    for (int i = 0; i < run->game->scene.turret_count; i++)
        if (!tune(run, i, item)) return false;
    return true;
}

/* The scene's preset is for its own scripts, and may be missing from one that replaces them. */
static bool check_scene(const scene_run *run) {
    const request *asked = run->asked;
    Message what;
    bool sound =
        asked->call.preset || *asked->behaviour.text || game_check_preset(run->game, &what);
    for (int i = 0; sound && i < run->game->scene.turret_count; i++)
        sound = game_apply_params(run->game, i, &what);
    return sound || fail(run->why, "%s: %s", asked->scene ? "scene" : asked->file.text, what.text);
}

static bool prepare(scene_run *run) {
    const Game *game = run->game;
    const setting_list *settings = &run->asked->call.settings;
    if (run->failed || !check_scene(run)) return false;
    for (int i = 0; i < game->scene.turret_count; i++) {
        run->behaviours[i] = results_behaviour(run->all, game->scene.turrets[i].script.text);
        request_meet(run->asked, game->world, game->turrets[i].behaviour);
    }
    for (size_t i = 0; i < settings->count; i++)
        if (!apply(run, &settings->items[i])) return false;
    return request_names_exist(run->asked, run->why);
}

/* When the time is up the turrets cease fire, and the shots in the air are seen to their ends. */
static bool play_through(scene_run *run) {
    enum { LONGEST_FLIGHT = 600 * STEPS_PER_SECOND };
    Game *game = run->game;
    long steps = lround(run->asked->seconds / STEP);
    fight_begin(game);
    while (game->step < steps && !fight_is_over(game) && !run->failed && !run->all->overflowed)
        game_step(game, xy(0, 0));
    run->all->won += game->fight.stage == STAGE_WON;
    run->all->lost += game->fight.stage == STAGE_LOST;
    run->time_is_up = true;
    for (int i = 0; i < game->scene.turret_count; i++) game->turrets[i].wakes_at = LONG_MAX;
    while (run->open > 0 && game->step < steps + LONGEST_FLIGHT && !run->failed)
        game_step(game, xy(0, 0));
    return !run->failed && results_fit(run->all, run->why);
}

static bool play_seed(scene_run *run, Scene *scene) {
    if (!load(run, scene)) return false;
    amend(run->asked, scene);
    GameHooks hooks = {run, hear, .fired = on_fired, .judged = on_judged, .held = on_held};
    run->game = cli_need(game_create(scene, hooks));
    bool sound = prepare(run) && play_through(run);
    game_destroy(run->game);
    return sound;
}

bool play_scene(request *asked, results *all, Message *why) {
    for (uint64_t i = 0; i < asked->seeds; i++)
        if (!request_charge(asked, asked->seconds, why)) return false;
    Scene *scene = cli_allocate(1, sizeof *scene);
    bool sound = true;
    for (uint64_t i = 0; sound && i < asked->seeds; i++)
        sound = play_seed(&(scene_run){asked, all, why, .seed = asked->call.seed + i}, scene);
    free(scene);
    return sound;
}
