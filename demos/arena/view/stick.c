/* Reads the movement keys and the gamepads. */
#include "stick.h"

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

static Vec gamepad_stick(SDL_GameController *pad) {
    Vec stick = xy(SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTX),
                   -SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTY));
    double push = length(stick) / SDL_JOYSTICK_AXIS_MAX;
    stick = polar(angle_of(stick), clamp((push - DEAD_ZONE) / (1 - DEAD_ZONE), 0, 1));
    for (int i = 0; i < COUNT(DIRECTIONS); i++)
        if (SDL_GameControllerGetButton(pad, DIRECTIONS[i].button))
            stick = plus(stick, DIRECTIONS[i].way);
    return stick;
}

Vec input_stick(const App *app) {
    Vec stick = xy(0, 0);
    for (int i = 0; i < COUNT(DIRECTIONS); i++)
        if (app->keys[DIRECTIONS[i].key] || app->keys[DIRECTIONS[i].arrow])
            stick = plus(stick, DIRECTIONS[i].way);
    for (int i = 0; i < SDL_NumJoysticks(); i++)
        if (gamepad_at(i)) stick = plus(stick, gamepad_stick(gamepad_at(i)));
    return stick;
}
