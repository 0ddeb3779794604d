/* Sets up a scene as a call asks, plays it for one seed, and times its fight. */
#include "cli/scene_runs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "playtest/scene/scene_file.h"

/* ---- Setting up ---- */

scene_def *scene_load(const scene_request *request, uint64_t seed, message_text *why) {
    const char *path = request->path;
    scene_def *scene = cli_need(malloc(sizeof *scene));
    if (request->table) {
        *scene = *request->table;
        scene->seed = (uint32_t)seed;
        return scene;
    }
    file_bytes source = file_read(path);
    scene_error error = {0};
    if (!source.data) fail(&error.what, "cannot open it: %s", strerror(errno));
    bool sound = source.data &&
                 scene_parse_seeded(scene, path, source, request->stock, (uint32_t)seed, &error);
    bytes_free(&source);
    if (sound) return scene;
    fail(why, "%s%s: %s", path, error.line > 0 ? formatted(":%d", error.line).text : "",
         error.what.text);
    free(scene);
    return NULL;
}

bool script_is_named(const char *path, const char *typed) {
    if (path_name(typed) != typed) return path_same(path, typed);
    return strcmp(path_name(path), typed) == 0 || strcmp(path_stem(path).text, typed) == 0;
}

bool scene_request_casts(const scene_request *request, const char *script) {
    if (request->has_behaviour) return path_same(script, request->behaviour);
    return !request->replaced || script_is_named(script, request->replaced);
}

/* A turret that gets another script loses the params that the scene gave it, since those were meant
 * for the old script; but not if the script was picked out to give way to one of its own name. */
static bool amend_scene(scene_run *run, scene_def *scene) {
    const scene_request *request = run->request;
    bool found = !request->replaced;
    if (request->preset) print_to(scene->preset, NAME_SIZE, "%s", request->preset);
    for (turret_def *def = scene->turrets; def < scene->turrets + scene->turret_count; def++) {
        if (!scene_request_casts(request, def->script.text)) continue;
        found = true;
        if (!request->behaviour) continue;
        bool keeps_params =
            path_same(def->script.text, request->behaviour) ||
            (request->replaced && script_is_named(def->script.text, path_name(request->behaviour)));
        if (!keeps_params) def->params.count = 0;
        def->script = formatted("%s", request->behaviour);
    }
    return found || fail(&run->why, "the scene has no behaviour %s", request->replaced);
}

bool scene_run_counts(const scene_run *run, int script) {
    const scene_request *request = run->request;
    const char *path = run->game->scripts.at[script].text;
    if (!request->only_replaced) return true;
    return request->behaviour ? path_same(path, request->behaviour)
                              : script_is_named(path, request->replaced);
}

static void take_message(void *user, const aim_message *message) {
    scene_run *run = user;
    if (message->level == AIM_LOG_PRINT) fprintf(stderr, "%s\n", message->text);
    if (message->level == AIM_LOG_WARNING && run->hears_warnings)
        warnings_add(run->request->warnings, message->text);
    if (message->level != AIM_LOG_ERROR || run->failed) return;
    run->failed = true;
    fail(&run->why, "%s", message->text);
}

/* Checks the preset and the params that the scene itself gives. Its preset is meant for its own
 * scripts, so the preset is not checked when the call replaces those scripts. */
static bool check_scene(scene_run *run) {
    const scene_request *request = run->request;
    message_text what;
    bool replaces = request->behaviour && !request->has_behaviour;
    bool sound = request->preset || replaces || game_check_preset(run->game, &what);
    for (int i = 0; sound && i < run->game->scene.turret_count; i++)
        sound = game_apply_params(run->game, i, &what);
    return sound || fail(&run->why, "%s: %s", request->path, what.text);
}

/* The override is also stored as a slider's would be, so that it outlasts the turret's restarts. A
 * turret whose script lacks the param is skipped. */
static bool set_turret_param(scene_run *run, int turret, const setting *item) {
    scene_game *game = run->game;
    aim_any_param params[MAX_PARAMS];
    aim_shooter shooter = game->turrets[turret].shooter;
    int count = aim_shooter_all_params(game->world, shooter, params, MAX_PARAMS);
    for (int i = 0; i < count && i < MAX_PARAMS; i++) {
        if (strcmp(params[i].name, item->name) != 0) continue;
        if (!setting_override(item, &params[i], game->world, shooter, &run->why)) return false;
        aim_shooter_all_params(game->world, shooter, params, MAX_PARAMS);
        overrides_set(&game->scene.turrets[turret].tuned, item->name, value_of_param(&params[i]));
    }
    return true;
}

static bool apply_setting(scene_run *run, const setting *item) {
    const scene_game *game = run->game;
    if (item->kind == SET_GAME) return setting_set_number(item, game->world, 0, &run->why);
    if (item->kind != SET_PARAM)
        return fail(&run->why, "in a scene, set takes only params and game.NAME");
    for (int i = 0; i < game->scene.turret_count; i++)
        if (scene_run_counts(run, (int)game->turrets[i].script) && !set_turret_param(run, i, item))
            return false;
    return true;
}

static bool apply_trial(scene_run *run) {
    const scene_request *request = run->request;
    for (int i = 0; request->trial && i < run->game->scene.turret_count; i++) {
        const turret_def *def = &run->game->scene.turrets[i];
        bool applies =
            path_same(def->script.text, request->behaviour) &&
            (request->trial_outranks || !overrides_find(&def->params, request->trial->name));
        if (applies && !set_turret_param(run, i, request->trial)) return false;
    }
    return true;
}

bool scene_run_open(scene_run *run, uint64_t seed) {
    const setting_list *settings = run->request->settings;
    scene_def *scene = scene_load(run->request, seed, &run->why);
    if (scene && amend_scene(run, scene))
        run->game = cli_need(
            game_create(scene, (game_options){run, take_message, .keeps_every_shot = true}));
    free(scene);
    if (!run->game || run->failed || !check_scene(run)) return false;
    for (size_t i = 0; i < settings->count && !run->bad_setting; i++)
        run->bad_setting = !apply_setting(run, &settings->items[i]);
    return !run->bad_setting && apply_trial(run);
}

/* ---- Timing the fight ---- */

/* What one script's turrets, or all that count, have done in one run. */
typedef struct fight_share {
    long steps, player_steps; /* In which they had a living target; and a living first player. */
    long last_step;           /* The last that was counted. */
    double damage, player_damage;
} fight_share;

typedef struct fight_shares {
    fight_share total, of_script[MAX_LISTED];
    bool counts[MAX_LISTED];
} fight_shares;

static void count_step(fight_share *share, const scene_game *game) {
    if (share->last_step == game->step + 1) return;
    share->last_step = game->step + 1;
    share->steps++;
    share->player_steps += body_lives(&game->bodies[YOU]);
}

/* Counts the step that is about to be played. */
static void time_fight(fight_shares *shares, const scene_game *game) {
    bool has_target = false;
    for (const game_body *body = game->bodies; body < game->bodies + game->scene.body_count; body++)
        has_target |= body->def->role != ROLE_ALLY && body_lives(body);
    for (int i = 0; has_target && i < game->scene.turret_count; i++) {
        const game_turret *turret = &game->turrets[i];
        if (!turret_is_present(turret)) continue;
        count_step(&shares->of_script[turret->script], game);
        if (shares->counts[turret->script]) count_step(&shares->total, game);
    }
}

static void count_damage(fight_share *share, const run_shot *shot) {
    share->damage += shot->damage;
    if (shot->target == YOU) share->player_damage += shot->damage;
}

/* A scene may draw the player's health at random, so the health is the mean of the runs'. */
static void add_share(scene_damage *sum, const fight_share *share, double health) {
    tally_add(&sum->all, share->damage, (double)share->steps / STEPS_PER_SECOND);
    tally_add(&sum->player, share->player_damage, (double)share->player_steps / STEPS_PER_SECOND);
    if (share->player_steps > 0) sum->health += (health - sum->health) / (double)sum->player.runs;
}

double time_to_kill(const scene_damage *damage, double rate) {
    return rate > 0 ? damage->health / rate : INFINITY;
}

/* ---- Playing ---- */

/* Seeds may differ in their scripts, so each script has one place for all the runs. */
static uint32_t script_index(scene_runs *runs, const file_path *path, bool counts) {
    for (uint32_t i = 0; i < runs->scripts.count; i++)
        if (strcmp(runs->scripts.items[i].path.text, path->text) == 0) return i;
    if (!LIST_ADD(runs->scripts, (scene_script){*path, .counts = counts})) cli_out_of_memory();
    return runs->scripts.count - 1;
}

/* Takes the game's log over. */
static void keep_results(scene_runs *runs, scene_game *game, fight_shares *shares) {
    uint32_t indexes[MAX_LISTED] = {0};
    for (int i = 0; i < game->scripts.count; i++)
        indexes[i] = script_index(runs, &game->scripts.at[i], shares->counts[i]);
    for (uint32_t i = 0; i < game->log.count; i++) {
        run_shot *shot = &game->log.items[i];
        count_damage(&shares->of_script[shot->behaviour], shot);
        if (shares->counts[shot->behaviour]) count_damage(&shares->total, shot);
        shot->behaviour = indexes[shot->behaviour];
    }
    double health = body_full_health(&game->bodies[YOU]);
    for (int i = 0; i < game->scripts.count; i++)
        add_share(&runs->scripts.items[indexes[i]].damage, &shares->of_script[i], health);
    add_share(&runs->total, &shares->total, health);
    runs->player = game->scene.bodies[YOU];
    runs->shot_count += game->log.count;
    if (!LIST_ADD(runs->logs, game->log)) cli_out_of_memory();
    game->log = (shot_log){0};
}

bool scene_run_play(scene_run *run, scene_runs *runs) {
    scene_game *game = run->game;
    fight_shares shares = {0};
    for (int i = 0; i < game->scripts.count; i++) shares.counts[i] = scene_run_counts(run, i);
    size_t most_shots = MOST_SHOTS - runs->shot_count;
    game_begin_waves(game);
    while (game_time(game) + STEP / 2 <= run->request->seconds && !game_is_over(game) &&
           game->log.count <= most_shots && !run->failed && !game->out_of_memory) {
        time_fight(&shares, game);
        game_step(game, xy(0, 0));
    }
    runs->seconds += game_time(game);
    wave_phase ending = game_play_unattended(game, game_time(game), most_shots, &run->failed);
    if (game->out_of_memory) cli_out_of_memory();
    if (run->failed) return false;
    if (game->log.count > most_shots)
        return fail(&run->why,
                    "a scene gives at most a million shots; play fewer seconds or seeds");
    runs->won += ending == WAVES_WON;
    runs->lost += ending == WAVES_LOST;
    keep_results(runs, game, &shares);
    return true;
}

void scene_runs_free(scene_runs *runs) {
    for (uint32_t i = 0; i < runs->logs.count; i++) shot_log_free(&runs->logs.items[i]);
    free(runs->logs.items);
    free(runs->scripts.items);
}
