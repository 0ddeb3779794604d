/* Turns the keyboard, the mouse, gamepads and dropped files into actions. */
#include "app.h"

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

static void press_key(App *app, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    if (key.mod & (KMOD_CTRL | KMOD_GUI | KMOD_ALT)) {
        if (key.sym == SDLK_q) app->quit = true;
        if (key.sym == SDLK_s && !event->repeat) studio_write_back(app->studio);
        return;
    }
    app->keys[key.scancode] = true;
    if (event->repeat && key.sym != SDLK_PERIOD) return;

    int digit = (int)key.scancode - SDL_SCANCODE_1;
    if (digit >= 0 && digit < OVERLAY_COUNT) app->overlays[digit] = !app->overlays[digit];
    for (int i = 0; i < COMMAND_COUNT; i++)
        if (COMMANDS[i].keycode == key.sym) COMMANDS[i].run(app);
}

static void press_button(App *app, int button) {
    for (int i = 0; i < COMMAND_COUNT; i++)
        if (COMMANDS[i].button == button) COMMANDS[i].run(app);
}

static void move_mouse(App *app, int x, int y) {
    app->ui.mouse = times(xy(x, y), app->density / app->ui.canvas.scale);
}

static void click(App *app, const SDL_MouseButtonEvent *event) {
    if (event->button != SDL_BUTTON_LEFT) return;
    move_mouse(app, event->x, event->y);
    app->ui.down = app->ui.pressed = event->state == SDL_PRESSED;
}

void input_handle(App *app, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        app->quit = true;
        break;
    case SDL_KEYDOWN:
        press_key(app, &event->key);
        break;
    case SDL_KEYUP:
        app->keys[event->key.keysym.scancode] = false;
        break;
    case SDL_MOUSEMOTION:
        move_mouse(app, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        click(app, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        app->ui.wheel += event->wheel.y;
        break;
    case SDL_CONTROLLERDEVICEADDED:
        if (SDL_GameControllerOpen(event->cdevice.which))
            studio_say(app->studio, "Gamepad connected: the left stick moves");
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        press_button(app, event->cbutton.button);
        break;
    case SDL_DROPFILE:
        studio_open_file(app->studio, event->drop.file);
        SDL_free(event->drop.file);
        break;
    default:
        break;
    }
}

void input_poll(App *app) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        input_handle(app, &event);
        /* The widgets must see this before any later event, however slow the frame. */
        if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) return;
    }
}
