/* Sets up a game for a scene, changes it in play, brings on its waves, and plays each step. */
#include "playtest/scene/game.h"

#include <stdlib.h>
#include <string.h>

#include "base/names.h"
#include "playtest/scene/game_parts.h"

/* ---- Adding, changing and removing turrets ---- */

/* Sets the turret's behaviour, and loads its script only if the game has not loaded it before. */
static void give_behaviour(scene_game *game, game_turret *turret, const char *path) {
    int index = path_list_find(&game->scripts, path);
    turret->behaviour =
        index >= 0 ? game->behaviours[index] : aim_behaviour_load(game->world, path);
    if (index < 0 && game->scripts.count < MAX_LISTED) {
        index = game->scripts.count;
        game->behaviours[index] = turret->behaviour;
        path_list_add(&game->scripts, path);
    }
    turret->script = index >= 0 ? (uint32_t)index : NOWHERE;
}

void game_restart_turret(scene_game *game, int index) {
    give_behaviour(game, &game->turrets[index], game->scene.turrets[index].script.text);
    turret_restart(game, index);
    message_text unused;
    game_apply_params(game, index, &unused);
}

static void bring_turret_on(scene_game *game, int index) {
    turret_enter(game, index);
    game_restart_turret(game, index);
    turret_set_waking(game, index);
}

/* A turret whose wave is not in play gets a shooter too, so that its params can be listed. */
int game_add_turret(scene_game *game, const turret_def *def) {
    if (game->scene.turret_count == MAX_TURRETS) return -1;
    int index = game->scene.turret_count++;
    game->scene.turrets[index] = *def;
    game->turrets[index] = turret_new(game->next_id++, def);
    if (def->wave == 0 || (def->wave == game->waves.wave && game->waves.phase == WAVES_FIGHTING))
        bring_turret_on(game, index);
    else
        game_restart_turret(game, index);
    return index;
}

void game_move_turret(scene_game *game, int index, aim_vec3 position) {
    turret_def *def = &game->scene.turrets[index];
    game_turret *turret = &game->turrets[index];
    def->position = field_confine(&game->scene.field, position, def->radius);
    turret->position = turret->previous = turret->waypoint = def->position;
}

void game_remove_turret(scene_game *game, int index) {
    aim_shooter_destroy(game->world, game->turrets[index].shooter);
    aim_target_destroy(game->world, game->turrets[index].body);
    size_t after = (size_t)(--game->scene.turret_count - index);
    memmove(&game->turrets[index], &game->turrets[index + 1], after * sizeof(game_turret));
    memmove(&game->scene.turrets[index], &game->scene.turrets[index + 1],
            after * sizeof(turret_def));
}

/* The turret gets the new script's stock weapon, unless its weapon had been chosen for it. */
void game_set_script(scene_game *game, int index, const char *path) {
    turret_def *def = &game->scene.turrets[index];
    bool weapon_was_chosen = weapon_index(&def->weapon) != weapon_for_script(def->script.text);
    def->script = formatted("%s", path);
    if (!weapon_was_chosen)
        def->weapon = stock_weapon(weapon_for_script(def->script.text), game->scene.field.unit);
    game_restart_turret(game, index);
}

void game_set_weapon(scene_game *game, int index, int weapon) {
    turret_def *def = &game->scene.turrets[index];
    def->weapon =
        weapon == CUSTOM_WEAPON ? def->custom : stock_weapon(weapon, game->scene.field.unit);
    game_restart_turret(game, index);
}

bool game_check_preset(const scene_game *game, message_text *why) {
    const char *preset = game->scene.preset, *names[MAX_PRESETS];
    if (!*preset || game->scene.turret_count == 0) return true;
    ak_nearest nearest = ak_nearest_to(preset);
    for (int turret = 0; turret < game->scene.turret_count; turret++) {
        aim_behaviour behaviour = game->turrets[turret].behaviour;
        const char *fault = aim_behaviour_error_message(game->world, behaviour).what;
        int count = aim_behaviour_presets(game->world, behaviour, names, MAX_PRESETS);
        if ((fault && *fault) || count > MAX_PRESETS) return true;
        for (int i = 0; i < count; i++) {
            if (strcmp(names[i], preset) == 0) return true;
            ak_nearest_try(&nearest, names[i]);
        }
    }
    return fail(why, "no behaviour in play has the preset %s%s", preset,
                did_you_mean("", nearest.best).text);
}

/* ---- The second player ---- */

int game_partner(const scene_game *game) {
    for (int i = YOU + 1; i < game->scene.body_count; i++)
        if (game->scene.bodies[i].role == ROLE_PLAYER) return i;
    return -1;
}

void game_add_partner(scene_game *game) {
    if (game_partner(game) >= 0) return;
    body_def *def = &game->scene.bodies[game->scene.body_count];
    *def = game->scene.bodies[YOU];
    def->pilot = PILOT_YOU;
    def->movement = MOVE_STRAFE;
    def->patrol.count = 0;
    def->start = ak_add(game->bodies[YOU].position, xy(3 * def->radius, 0));
    body_create(game, game->scene.body_count++);
}

/* ---- Creating a game ---- */

/* A warning that names no script is about this host, which sets `health` whether or not a script
 * reads it, and ends shots at the field's edge whatever their lifetime. The designer can do nothing
 * about such a warning, so it is dropped. */
static void pass_log(void *user, const aim_message *message) {
    const scene_game *game = user;
    bool about_host = message->level == AIM_LOG_WARNING && !message->file && !message->behaviour.id;
    bool about_param = game->setting_params && !message->file;
    bool hushed = game->hushed && message->level == AIM_LOG_PRINT;
    if (!about_host && !about_param && !hushed) game->options.log(game->options.user, message);
}

static double cast_ray(void *user, aim_vec3 from, aim_vec3 to) {
    const scene_game *game = user;
    return field_cast(&game->scene.field, from, to);
}

static ptrdiff_t pass_read(void *user, const char *path, char *buffer, size_t capacity) {
    const scene_game *game = user;
    return game->options.read_file(game->options.user, path, buffer, capacity);
}

static aim_world *create_world(scene_game *game) {
    aim_world_def def = aim_default_world_def();
    def.user = game;
    if (game->options.log) def.log_message = pass_log;
    if (game->options.read_file) def.read_file = pass_read;
    def.ray_cast = cast_ray;
    def.flies_shots = true;
    def.shot_ended = projectiles_shot_ended;
    def.seed += game->scene.seed;
    return aim_world_create(&def);
}

scene_game *game_create(const scene_def *scene, game_options options) {
    scene_game *game = calloc(1, sizeof *game);
    if (!game) return NULL;
    game->scene = *scene;
    game->scene.turret_count = 0;
    game->options = options;
    game->log.limit = options.keeps_every_shot ? 0 : MAX_LOGGED_SHOTS;
    game->world = create_world(game);
    if (!game->world) {
        free(game);
        return NULL;
    }
    aim_world_set_preset(game->world, scene->preset);
    aim_world_tick(game->world, 0);
    for (int i = 0; i < scene->body_count; i++) body_create(game, i);
    game->waves.phase = scene->wave_count > 0 ? WAVES_WAITING : WAVES_NONE;
    for (int i = 0; i < scene->turret_count; i++) game_add_turret(game, &scene->turrets[i]);
    return game;
}

void game_destroy(scene_game *game) {
    if (!game) return;
    aim_world_destroy(game->world);
    shot_log_free(&game->log);
    hash_free(&game->projectiles.slots);
    early_endings_free(&game->projectiles.early);
    free(game);
}

/* ---- Waves ---- */

static void set_phase(scene_game *game, wave_phase phase) {
    game->waves.phase = phase;
    game->waves.since = game_time(game);
}

static void next_wave(scene_game *game) {
    bool last = game->waves.wave == game->scene.wave_count;
    game->waves.wave += !last;
    set_phase(game, last ? WAVES_WON : WAVES_PAUSE);
}

void game_begin_waves(scene_game *game) {
    if (game->waves.phase == WAVES_WAITING) next_wave(game);
}

bool game_is_over(const scene_game *game) {
    return game->waves.phase == WAVES_WON || game->waves.phase == WAVES_LOST;
}

/* Whether every player is dead and will not respawn. */
static bool players_are_out(const scene_game *game) {
    for (const game_body *body = game->bodies; body < game->bodies + game->scene.body_count; body++)
        if (body->def->role == ROLE_PLAYER && (body_lives(body) || body->def->respawn < INFINITY))
            return false;
    return true;
}

static bool in_this_wave(const scene_game *game, int index) {
    return game->scene.turrets[index].wave == game->waves.wave;
}

static void bring_wave_on(scene_game *game) {
    set_phase(game, WAVES_FIGHTING);
    for (int i = 0; i < game->scene.turret_count; i++)
        if (in_this_wave(game, i)) bring_turret_on(game, i);
}

static bool wave_is_dead(const scene_game *game) {
    for (int i = 0; i < game->scene.turret_count; i++)
        if (in_this_wave(game, i) && turret_is_present(&game->turrets[i])) return false;
    return true;
}

static void end_wave(scene_game *game) {
    for (int i = 0; i < game->scene.turret_count; i++)
        if (in_this_wave(game, i) && turret_is_present(&game->turrets[i]))
            turret_leave(game, &game->turrets[i], TURRET_GONE);
    next_wave(game);
}

/* Half a step is added to the time that the phase has lasted, so that rounding cannot delay it. */
void game_advance_waves(scene_game *game) {
    const wave_progress *waves = &game->waves;
    if (waves->phase != WAVES_PAUSE && waves->phase != WAVES_FIGHTING) return;
    const wave_def *wave = &game->scene.waves[waves->wave - 1];
    double lasted = game_time(game) - waves->since + STEP / 2;
    if (players_are_out(game))
        set_phase(game, WAVES_LOST);
    else if (waves->phase == WAVES_PAUSE && lasted >= wave->pause)
        bring_wave_on(game);
    else if (waves->phase == WAVES_FIGHTING && (lasted >= wave->seconds || wave_is_dead(game)))
        end_wave(game);
}

const char *game_caption(const scene_game *game) {
    const scene_def *scene = &game->scene;
    switch (game->waves.phase) {
    case WAVES_WAITING:
        return scene->start;
    case WAVES_PAUSE:
    case WAVES_FIGHTING:
        return scene->waves[game->waves.wave - 1].text;
    case WAVES_WON:
        return scene->won;
    case WAVES_LOST:
        return scene->lost;
    default:
        return scene->about;
    }
}

/* ---- One step ---- */

/* Moves a body by a player's input or by its autopilot. Returns whether the body pulls its
 * trigger in this step. */
static bool play_body(scene_game *game, game_body *body, player_input input) {
    if (input_acts(&input)) {
        if (body->pilot != PILOT_YOU) body->movement = MOVE_STRAFE;
        body->pilot = PILOT_YOU;
        body->taken_over = true;
    }
    if (!body_lives(body)) return false;
    if (!input.placed) input = pilot_input(game, body, input);
    body_move(game, body, &input);
    if (body->def->role == ROLE_PLAYER && (length(body->velocity) > 0 || input.trigger))
        game_begin_waves(game);
    return input.trigger;
}

/* The turret acts, or respawns, unless the waves are yet to begin or play is over. */
static void play_turret(scene_game *game, int index) {
    game_turret *turret = &game->turrets[index];
    const turret_def *def = &game->scene.turrets[index];
    bool due = turret->presence == TURRET_DEAD && game_time(game) - turret->died_at >= def->respawn;
    if (game->waves.phase == WAVES_WAITING || game_is_over(game) || game->time_is_up) {
        if (turret->action.phase == AIM_BEAMING)
            aim_shooter_interrupt(game->world, turret->shooter);
        turret->action = (aim_action){0};
    } else if (turret_is_present(turret)) {
        if (game->step >= turret->wakes_at) {
            turret_act(game, index);
            projectiles_launch(game, index);
        }
    } else if (due && (def->wave == 0 || in_this_wave(game, index))) {
        bring_turret_on(game, index);
    }
    turret_sample_rate(turret, game->step);
}

/* The bodies move, the world observes everyone, the turrets act, and last their shots fly. */
void game_play(scene_game *game, const player_input inputs[MAX_PLAYERS]) {
    const scene_def *scene = &game->scene;
    bool triggers[MAX_BODIES] = {false};
    for (int i = 0, partner = game_partner(game); i < scene->body_count; i++) {
        player_input input = i == YOU ? inputs[0] : i == partner ? inputs[1] : (player_input){0};
        triggers[i] = play_body(game, &game->bodies[i], input);
    }
    game->step++;
    aim_world_tick(game->world, game_time(game));
    for (int i = 0; i < scene->body_count; i++)
        if (body_lives(&game->bodies[i])) body_observe(game, i);
    for (int i = 0; i < scene->turret_count; i++) {
        if (!turret_is_present(&game->turrets[i])) continue;
        if (game->waves.phase != WAVES_WAITING) turret_walk(game, i);
        turret_observe(game, i);
    }
    bullets_fly(game);
    for (int i = 0; i < scene->body_count; i++)
        if (triggers[i]) bullets_fire(game, i);
    if (!game->time_is_up) game_advance_waves(game);
    for (int i = 0; i < scene->turret_count; i++) play_turret(game, i);
    projectiles_fly(game);
    for (int i = 0; i < scene->body_count; i++) body_update_health(game, i);
}

void game_step(scene_game *game, aim_vec3 stick) {
    game_play(game, (player_input[MAX_PLAYERS]){{.move = stick}});
}

/* ---- A whole run with no one at the controls ---- */

/* Plays on until each shot in the log has ended, for at most ten minutes after `last_step`. */
static void follow_open_shots(scene_game *game, long last_step, const bool *failed) {
    enum { LONGEST_FLIGHT = 600 * STEPS_PER_SECOND };
    game->time_is_up = true;
    for (uint32_t i = 0; i < game->log.count; i++) {
        while (shot_is_open(&game->log.items[i]) && game->step < last_step + LONGEST_FLIGHT &&
               !*failed)
            game_step(game, xy(0, 0));
    }
}

wave_phase game_play_unattended(scene_game *game, double seconds, size_t most_shots,
                                const bool *failed) {
    long steps = lround(seconds / STEP);
    game_begin_waves(game);
    while (game->step < steps && !game_is_over(game) && game->log.count <= most_shots && !*failed &&
           !game->out_of_memory)
        game_step(game, xy(0, 0));
    wave_phase phase = game->waves.phase;
    follow_open_shots(game, steps, failed);
    return phase;
}
