/* One table of commands serves the keyboard, the gamepad and the list on screen. */
#include "commands.h"

#include "keymap.h"
#include "stick.h"
#include "studio/editing.h"
#include "studio/ghost.h"
#include "studio/loading.h"
#include "studio/session.h"
#include "studio/sliders.h"

static void toggle_pause(App *app) {
    app->studio->paused = !app->studio->paused;
    app->studio->pinned = 0;
}

static void single_step(App *app) {
    app->studio->paused = true;
    studio_step(app->studio, input_stick(app));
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

static void remove_turret(App *app) {
    studio_remove_turret(app->studio);
}

static void write_values(App *app) {
    studio_write_back(app->studio);
}

static void restart_turrets(App *app) {
    Game *game = app->studio->game;
    for (int i = 0; i < game->scene.turret_count; i++) game_restart_turret(game, i);
}

static void next_scene(App *app) {
    Studio *studio = app->studio;
    if (studio->scenes.count == 0) return;
    int next = (list_find(&studio->scenes, studio->scene_path.text) + 1) % studio->scenes.count;
    studio_open_scene(studio, studio->scenes.at[next].text);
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

static bool is_slow(const App *app) {
    return app->studio->slow;
}

static bool is_ghosting(const App *app) {
    return app->studio->ghosting;
}

static bool is_recording(const App *app) {
    return app->studio->recorder.file != NULL;
}

#define PAD(name) SDL_CONTROLLER_BUTTON_##name

const Command COMMANDS[] = {
    {"Space", "pause", SDLK_SPACE, PAD(START), "Start", toggle_pause, is_paused},
    {NULL, "step", SDLK_PERIOD, PAD(BACK), "Back", single_step, NULL},
    {NULL, "slow", SDLK_t, PAD(B), "B", toggle_slow, is_slow},
    {NULL, "ghost", SDLK_g, PAD(A), "A", toggle_ghost, is_ghosting},
    {NULL, "record", SDLK_r, PAD(LEFTSHOULDER), "LB", toggle_recording, is_recording},
    {NULL, "autopilot", SDLK_p, PAD(X), "X", next_pilot, NULL},
    {NULL, "strafe/steer", SDLK_m, PAD(Y), "Y", next_movement, NULL},
    {NULL, "new turret", SDLK_n, PAD(INVALID), NULL, add_turret, NULL},
    {"Del", "remove", SDLK_DELETE, PAD(INVALID), NULL, remove_turret, NULL},
    {"Enter", "write", SDLK_RETURN, PAD(INVALID), NULL, write_values, NULL},
    {NULL, "restart", SDLK_c, PAD(INVALID), NULL, restart_turrets, NULL},
    {"Tab", "scene", SDLK_TAB, PAD(RIGHTSHOULDER), "RB", next_scene, NULL},
    {NULL, NULL, SDLK_BACKSPACE, PAD(INVALID), NULL, remove_turret, NULL}, /* A Mac's Del. */
    {NULL, NULL, SDLK_ESCAPE, PAD(INVALID), NULL, back_out, NULL},
    {NULL, NULL, SDLK_F11, PAD(INVALID), NULL, toggle_fullscreen, NULL},
};

const int COMMAND_COUNT = COUNT(COMMANDS);
_Static_assert(COUNT(COMMANDS) <= MAX_COMMANDS, "each command needs a place");

void commands_place(SDL_Scancode places[MAX_COMMANDS]) {
    SDL_Keycode wanted[MAX_COMMANDS];
    for (int i = 0; i < COMMAND_COUNT; i++) wanted[i] = COMMANDS[i].keycode;
    keymap_place(SDL_GetKeyFromScancode, wanted, places, COMMAND_COUNT);
}
