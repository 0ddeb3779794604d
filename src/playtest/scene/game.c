/* Sets up a world for a scene, and keeps its list of turrets. */
#include "playtest/scene/game.h"

#include <stdlib.h>
#include <string.h>

#include "base/nearest.h"

/* The designer can do nothing about a warning that names no script: it is about this host, which
 * offers `health` whether or not a script reads it. */
static void pass_log(void *user, const aim_message *message) {
    const Game *game = user;
    bool about_host = message->level == AIM_LOG_WARNING && !message->file && !message->behaviour.id;
    bool about_param = game->setting_params && !message->file;
    bool hushed = game->hushed && message->level == AIM_LOG_PRINT;
    if (!about_host && !about_param && !hushed) game->hooks.log(game->hooks.user, message);
}

static double cast_ray(void *user, Vec from, Vec to) {
    const Game *game = user;
    return field_cast(&game->scene.field, from, to);
}

static ptrdiff_t pass_read(void *user, const char *path, char *buffer, size_t capacity) {
    const Game *game = user;
    return game->hooks.read_file(game->hooks.user, path, buffer, capacity);
}

static aim_world *create_world(Game *game) {
    aim_world_def def = aim_default_world_def();
    def.user = game;
    if (game->hooks.log) def.log_message = pass_log;
    if (game->hooks.read_file) def.read_file = pass_read;
    def.ray_cast = cast_ray;
    def.seed += game->scene.seed;
    return aim_world_create(&def);
}

static void create_body(Game *game, int index) {
    const BodyDef *def = &game->scene.bodies[index];
    game->bodies[index] =
        (Body){.def = def,
               .hit_at = -INFINITY,
               .movement = def->movement,
               .pilot = def->pilot,
               .plans.course = remainder(game->scene.seed * GOLDEN_ANGLE, 2 * PI)};
    body_spawn(&game->bodies[index], game->world, &game->scene.field, game_time(game));
}

Game *game_create(const Scene *scene, GameHooks hooks) {
    Game *game = calloc(1, sizeof *game);
    if (!game) return NULL;
    game->scene = *scene;
    game->scene.turret_count = 0;
    game->hooks = hooks;
    game->world = create_world(game);
    if (!game->world) {
        free(game);
        return NULL;
    }
    aim_world_set_preset(game->world, scene->preset);
    aim_world_tick(game->world, 0);
    for (int i = 0; i < scene->body_count; i++) create_body(game, i);
    game->fight.stage = scene->wave_count > 0 ? STAGE_START : STAGE_ENDLESS;
    for (int i = 0; i < scene->turret_count; i++) game_add_turret(game, &scene->turrets[i]);
    return game;
}

void game_destroy(Game *game) {
    if (game) aim_world_destroy(game->world);
    free(game);
}

double game_time(const Game *game) {
    return (double)game->step * STEP;
}

Moment game_moment(const Game *game) {
    return (Moment){.step = game->step,
                    .time = game_time(game),
                    .scene = &game->scene,
                    .bodies = game->bodies,
                    .turrets = game->turrets,
                    .world = game->world};
}

int game_partner(const Game *game) {
    for (int i = YOU + 1; i < game->scene.body_count; i++)
        if (game->scene.bodies[i].role == ROLE_PLAYER) return i;
    return -1;
}

void game_add_partner(Game *game) {
    if (game_partner(game) >= 0) return;
    BodyDef *def = &game->scene.bodies[game->scene.body_count];
    *def = game->scene.bodies[YOU];
    def->pilot = PILOT_YOU;
    def->movement = MOVE_STRAFE;
    def->patrol.count = 0;
    def->start = ak_add(game->bodies[YOU].position, xy(3 * def->radius, 0));
    create_body(game, game->scene.body_count++);
}

static aim_behaviour load_once(Game *game, const char *path) {
    int index = list_find(&game->scripts, path);
    if (index >= 0) return game->behaviours[index];
    aim_behaviour behaviour = aim_behaviour_load(game->world, path);
    if (game->scripts.count < MAX_LISTED) game->behaviours[game->scripts.count] = behaviour;
    list_add(&game->scripts, path);
    return behaviour;
}

void game_restart_turret(Game *game, int index) {
    const TurretDef *def = &game->scene.turrets[index];
    Moment now = game_moment(game);
    turret_restart(&game->turrets[index], def, load_once(game, def->script.text), &now);
    Message unused;
    game_apply_params(game, index, &unused);
}

void game_enter_turret(Game *game, int index) {
    Moment now = game_moment(game);
    turret_enter(&game->turrets[index], index, &game->scene.turrets[index], &now);
    game_restart_turret(game, index);
}

int game_add_turret(Game *game, const TurretDef *def) {
    if (game->scene.turret_count == MAX_TURRETS) return -1;
    int index = game->scene.turret_count++;
    game->scene.turrets[index] = *def;
    game->turrets[index] = turret_new(game->next_id++, def);
    if (def->wave == 0 || (def->wave == game->fight.wave && game->fight.stage == STAGE_WAVE))
        game_enter_turret(game, index);
    else
        game_restart_turret(game, index);
    return index;
}

void game_move_turret(Game *game, int index, Vec position) {
    TurretDef *def = &game->scene.turrets[index];
    Turret *turret = &game->turrets[index];
    def->position = field_confine(&game->scene.field, position, def->radius);
    turret->position = turret->previous = turret->waypoint = def->position;
}

void game_remove_turret(Game *game, int index) {
    aim_shooter_destroy(game->world, game->turrets[index].shooter);
    aim_target_destroy(game->world, game->turrets[index].body);
    size_t after = (size_t)(--game->scene.turret_count - index);
    memmove(&game->turrets[index], &game->turrets[index + 1], after * sizeof(Turret));
    memmove(&game->scene.turrets[index], &game->scene.turrets[index + 1],
            after * sizeof(TurretDef));
}

int game_find_turret(const Game *game, int id) {
    for (int i = 0; i < game->scene.turret_count; i++)
        if (game->turrets[i].id == id) return i;
    return -1;
}

void game_set_script(Game *game, int index, const char *path) {
    TurretDef *def = &game->scene.turrets[index];
    bool weapon_was_chosen = weapon_index(&def->weapon) != weapon_for_script(def->script.text);
    def->script = path_of("%s", path);
    def->params.count = def->tuned.count = 0;
    if (!weapon_was_chosen)
        def->weapon = stock_weapon(weapon_for_script(def->script.text), game->scene.field.unit);
    game_restart_turret(game, index);
}

void game_set_weapon(Game *game, int index, int weapon) {
    TurretDef *def = &game->scene.turrets[index];
    def->weapon =
        weapon == CUSTOM_WEAPON ? def->custom : stock_weapon(weapon, game->scene.field.unit);
    game_restart_turret(game, index);
}

bool game_check_preset(const Game *game, Message *why) {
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

bool game_apply_params(Game *game, int index, Message *why) {
    const TurretDef *def = &game->scene.turrets[index];
    Message refusal;
    game->setting_params = true;
    bool ok = turret_apply(&game->turrets[index], def, game->world, &refusal);
    game->setting_params = false;
    return ok ||
           fail(why, "turret %d (%s): %s", index + 1, path_name(def->script.text), refusal.text);
}

void game_restart_tally(Game *game, int index) {
    hit_rate_restart(&game->turrets[index].hit_rate, game_time(game));
}
