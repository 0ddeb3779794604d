/* One table of commands serves the keyboard, the gamepad and the list on screen. */
#include "commands.h"

#include "controls.h"
#include "keymap.h"
#include "playtest/scene/fight.h"
#include "studio/editing.h"
#include "studio/ghost.h"
#include "studio/layout.h"
#include "studio/leaving.h"
#include "studio/loading.h"
#include "studio/session.h"
#include "studio/sliders.h"

static void toggle_pause(App *app) {
    if (fight_is_over(app->studio->game) && !app->studio->paused) {
        studio_restart(app->studio);
        return;
    }
    app->studio->paused = !app->studio->paused;
    app->studio->pinned = 0;
}

static void single_step(App *app) {
    Input inputs[MAX_PLAYERS];
    if (app->studio->laying_out) return;
    app->studio->paused = true;
    controls_read(app, inputs);
    studio_step(app->studio, inputs);
}

static void toggle_slow(App *app) {
    app->studio->slow = !app->studio->slow;
}

static void toggle_ghost(App *app) {
    studio_toggle_ghost(app->studio);
}

static void toggle_recording(App *app) {
    studio_toggle_recording(app->studio);
}

static void next_pilot(App *app) {
    Body *player = &app->studio->game->bodies[YOU];
    studio_set_pilot(app->studio, (Pilot)((player->pilot + 1) % PILOT_COUNT));
}

static void next_movement(App *app) {
    Body *player = &app->studio->game->bodies[YOU];
    studio_set_movement(app->studio, (Movement)((player->movement + 1) % MOVEMENT_COUNT));
}

/* Under the mouse if that is on the field, and with the selected turret's script, if any. */
static void add_turret(App *app) {
    Studio *studio = app->studio;
    const Scene *scene = &studio->game->scene;
    int index = studio_selection(studio);
    Path script = index < 0 ? stock_or_path(&studio->stock, STOCK_BEHAVIOUR, "lead")
                            : scene->turrets[index].script;
    bool pointing = contains(app->camera.field, app->ui.mouse);
    studio_add_turret(studio, script.text,
                      pointing ? to_field(&app->camera, app->ui.mouse) : scene_free_place(scene));
}

static void remove_selected(App *app) {
    studio_remove_turret(app->studio);
    studio_remove_wall(app->studio);
}

static void toggle_layout(App *app) {
    studio_toggle_layout(app->studio);
}

static void swap_seat(App *app) {
    app->seat = lone_gamepad_is_second(app) ? SEAT_FIRST : SEAT_SECOND;
    studio_say(app->studio, "%s",
               app->seat == SEAT_FIRST
                   ? "The gamepad is yours"
                   : "The gamepad is the second player's: push its stick to join");
}

static void write_values(App *app) {
    studio_write_back(app->studio);
}

static void restart(App *app) {
    Game *game = app->studio->game;
    if (game->scene.wave_count > 0) {
        studio_restart(app->studio);
        return;
    }
    for (int i = 0; i < game->scene.turret_count; i++) game_restart_turret(game, i);
}

static void next_scene(App *app) {
    Studio *studio = app->studio;
    if (studio->scenes.count == 0) return;
    int next = (list_find(&studio->scenes, studio->scene_path.text) + 1) % studio->scenes.count;
    studio_change_scene(studio, studio->scenes.at[next].text);
}

static void back_out(App *app) {
    if (app->menu == MENU_NONE) studio_select(app->studio, NOBODY);
    app->menu = MENU_NONE;
}

static void toggle_fullscreen(App *app) {
    app->fullscreen = !app->fullscreen;
}

static bool is_paused(const App *app) {
    return app->studio->paused;
}

static bool is_laying_out(const App *app) {
    return app->studio->laying_out;
}

static bool is_steering(const App *app) {
    return app->studio->game->bodies[YOU].movement == MOVE_STEER;
}

static bool is_slow(const App *app) {
    return app->studio->slow;
}

static bool is_ghosting(const App *app) {
    return app->studio->ghosting;
}

static bool is_recording(const App *app) {
    return app->studio->recorder.file != NULL;
}

static bool has_gamepad(const App *app) {
    return input_has_gamepad() || app->seat == SEAT_SECOND;
}

static bool is_playing(const App *app) {
    return !app->studio->laying_out;
}

#define PAD(name) SDL_CONTROLLER_BUTTON_##name
#define NO_PAD PAD(INVALID), NULL

const Command COMMANDS[] = {
    {"Space", "pause", SDLK_SPACE, PAD(START), "Start", toggle_pause, is_paused, is_playing},
    {NULL, "step", SDLK_PERIOD, PAD(BACK), "Back", single_step, NULL, is_playing},
    {NULL, "slow", SDLK_t, PAD(B), "B", toggle_slow, is_slow, is_playing},
    {NULL, "ghost", SDLK_g, PAD(A), "A", toggle_ghost, is_ghosting, is_playing},
    {NULL, "record", SDLK_r, PAD(LEFTSHOULDER), "LB", toggle_recording, is_recording, is_playing},
    {NULL, "autopilot", SDLK_p, PAD(X), "X", next_pilot, NULL, is_playing},
    {NULL, "steer", SDLK_m, PAD(Y), "Y", next_movement, is_steering, is_playing},
    {NULL, "player 2", SDLK_j, NO_PAD, swap_seat, lone_gamepad_is_second, has_gamepad},
    {NULL, "lay out", SDLK_l, NO_PAD, toggle_layout, is_laying_out, NULL},
    {NULL, "new turret", SDLK_n, NO_PAD, add_turret, NULL, NULL},
    {"Del", "remove", SDLK_DELETE, NO_PAD, remove_selected, NULL, is_laying_out},
    {"Enter", NULL, SDLK_RETURN, NO_PAD, write_values, NULL, NULL},
    {NULL, "restart", SDLK_c, NO_PAD, restart, NULL, is_playing},
    {"Tab", "scene", SDLK_TAB, PAD(RIGHTSHOULDER), "RB", next_scene, NULL, NULL},
    {NULL, NULL, SDLK_BACKSPACE, NO_PAD, remove_selected, NULL, NULL}, /* A Mac's Del. */
    {NULL, NULL, SDLK_ESCAPE, NO_PAD, back_out, NULL, NULL},
    {NULL, NULL, SDLK_F11, NO_PAD, toggle_fullscreen, NULL, NULL},
};

const int COMMAND_COUNT = COUNT(COMMANDS);
_Static_assert(COUNT(COMMANDS) <= MAX_COMMANDS, "each command needs a place");

void commands_place(SDL_Scancode places[MAX_COMMANDS]) {
    SDL_Keycode wanted[MAX_COMMANDS];
    for (int i = 0; i < COMMAND_COUNT; i++) wanted[i] = COMMANDS[i].keycode;
    keymap_place(SDL_GetKeyFromScancode, wanted, places, COMMAND_COUNT);
}
