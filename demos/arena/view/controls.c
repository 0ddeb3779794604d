/* Reads the movement keys, the mouse's aim and the gamepads. */
#include "controls.h"

#define DEAD_ZONE 0.25 /* A worn stick rests as far out as this. */

/* By position, so that the four keys are the same square on every layout. */
static const struct {
    SDL_Scancode key, arrow;
    SDL_GameControllerButton button;
    Vec way;
} DIRECTIONS[] = {
    {SDL_SCANCODE_W, SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP, {0, 1, 0}},
    {SDL_SCANCODE_A, SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT, {-1, 0, 0}},
    {SDL_SCANCODE_S, SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN, {0, -1, 0}},
    {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, {1, 0, 0}},
};

static SDL_GameController *gamepad_at(int device) {
    return SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
}

bool input_has_gamepad(void) {
    for (int i = 0; i < SDL_NumJoysticks(); i++)
        if (gamepad_at(i)) return true;
    return false;
}

bool you_have_the_stick(const App *app) {
    const Studio *studio = app->studio;
    return studio->game->bodies[YOU].pilot == PILOT_YOU && !studio->ghosting &&
           !studio_waits(studio);
}

static Vec read_stick(SDL_GameController *pad, SDL_GameControllerAxis x, SDL_GameControllerAxis y) {
    Vec stick = xy(SDL_GameControllerGetAxis(pad, x), -SDL_GameControllerGetAxis(pad, y));
    double push = length(stick) / SDL_JOYSTICK_AXIS_MAX;
    return polar(angle_of(stick), clamp((push - DEAD_ZONE) / (1 - DEAD_ZONE), 0, 1));
}

/* Over half way, since some triggers rest there until they are first touched. */
static bool is_pulled(SDL_GameController *pad, SDL_GameControllerAxis trigger) {
    return SDL_GameControllerGetAxis(pad, trigger) > 0.6 * SDL_JOYSTICK_AXIS_MAX;
}

static void add_gamepad(Input *input, SDL_GameController *pad) {
    input->move =
        ak_add(input->move, read_stick(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY));
    for (int i = 0; i < COUNT(DIRECTIONS); i++)
        if (SDL_GameControllerGetButton(pad, DIRECTIONS[i].button))
            input->move = ak_add(input->move, DIRECTIONS[i].way);
    input->aim =
        ak_add(input->aim, read_stick(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY));
    input->trigger |= is_pulled(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
    input->dash |= is_pulled(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
}

/* The scene has a second player with nobody to move it. */
static bool partner_is_idle(const Game *game) {
    int index = game_partner(game);
    if (index < 0) return false;
    const BodyDef *def = &game->scene.bodies[index];
    return def->pilot == PILOT_YOU && def->patrol.count == 0;
}

bool lone_gamepad_is_second(const App *app) {
    return app->seat == SEAT_EITHER ? partner_is_idle(app->studio->game) : app->seat == SEAT_SECOND;
}

/* The first of several is yours, and the rest the second player's. */
static void add_gamepads(const App *app, Input inputs[MAX_PLAYERS]) {
    int count = 0, seen = 0;
    for (int i = 0; i < SDL_NumJoysticks(); i++) count += gamepad_at(i) != NULL;
    bool given = count == 1 && lone_gamepad_is_second(app);
    for (int i = 0; i < SDL_NumJoysticks(); i++)
        if (gamepad_at(i)) add_gamepad(&inputs[seen++ > 0 || given], gamepad_at(i));
}

void controls_read(App *app, Input inputs[MAX_PLAYERS]) {
    Input *yours = &inputs[0];
    bool shift = app->keys[SDL_SCANCODE_LSHIFT] || app->keys[SDL_SCANCODE_RSHIFT];
    inputs[0] = (Input){.trigger = app->fired || app->ui.active == DRAG_TRIGGER,
                        .dash = app->dashed || shift};
    inputs[1] = (Input){0};
    for (int i = 0; i < COUNT(DIRECTIONS); i++)
        if (app->keys[DIRECTIONS[i].key] || app->keys[DIRECTIONS[i].arrow])
            yours->move = ak_add(yours->move, DIRECTIONS[i].way);
    add_gamepads(app, inputs);
    if (length(yours->aim) > 0) app->mouse_aims = false;
    if (app->mouse_aims && (yours->trigger || contains(app->camera.field, app->ui.mouse)))
        yours->aim =
            ak_sub(to_field(&app->camera, app->ui.mouse), app->studio->game->bodies[YOU].position);
}
