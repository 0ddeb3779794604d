/* Brings on each wave in turn, and says when the fight is won or lost. */
#include "playtest/scene/fight.h"

static void set_stage(Game *game, Stage stage) {
    game->fight.stage = stage;
    game->fight.since = game_time(game);
}

static void next_wave(Game *game) {
    bool last = game->fight.wave == game->scene.wave_count;
    game->fight.wave += !last;
    set_stage(game, last ? STAGE_WON : STAGE_PAUSE);
}

void fight_begin(Game *game) {
    if (game->fight.stage == STAGE_START) next_wave(game);
}

bool fight_is_over(const Game *game) {
    return game->fight.stage == STAGE_WON || game->fight.stage == STAGE_LOST;
}

static bool players_are_out(const Game *game) {
    for (const Body *body = game->bodies; body < game->bodies + game->scene.body_count; body++)
        if (body->def->role == ROLE_PLAYER && (body_lives(body) || body->def->respawn < INFINITY))
            return false;
    return true;
}

static bool in_this_wave(const Game *game, int index) {
    return game->scene.turrets[index].wave == game->fight.wave;
}

static void bring_wave_on(Game *game) {
    set_stage(game, STAGE_WAVE);
    for (int i = 0; i < game->scene.turret_count; i++)
        if (in_this_wave(game, i)) game_enter_turret(game, i);
}

static bool wave_is_dead(const Game *game) {
    for (int i = 0; i < game->scene.turret_count; i++)
        if (in_this_wave(game, i) && turret_is_present(&game->turrets[i])) return false;
    return true;
}

static void end_wave(Game *game) {
    Moment now = game_moment(game);
    for (int i = 0; i < game->scene.turret_count; i++)
        if (in_this_wave(game, i) && turret_is_present(&game->turrets[i]))
            turret_leave(&game->turrets[i], TURRET_GONE, &now);
    next_wave(game);
}

void fight_advance(Game *game) {
    const Progress *fight = &game->fight;
    if (fight->stage != STAGE_PAUSE && fight->stage != STAGE_WAVE) return;
    const Wave *wave = &game->scene.waves[fight->wave - 1];
    double lasted = game_time(game) - fight->since + STEP / 2;
    if (players_are_out(game))
        set_stage(game, STAGE_LOST);
    else if (fight->stage == STAGE_PAUSE && lasted >= wave->pause)
        bring_wave_on(game);
    else if (fight->stage == STAGE_WAVE && (lasted >= wave->seconds || wave_is_dead(game)))
        end_wave(game);
}

const char *fight_text(const Game *game) {
    const Scene *scene = &game->scene;
    switch (game->fight.stage) {
    case STAGE_START:
        return scene->start;
    case STAGE_PAUSE:
    case STAGE_WAVE:
        return scene->waves[game->fight.wave - 1].text;
    case STAGE_WON:
        return scene->won;
    case STAGE_LOST:
        return scene->lost;
    default:
        return scene->about;
    }
}
