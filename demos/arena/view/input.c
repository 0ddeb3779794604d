/* Turns the keyboard, the mouse, gamepads and dropped files into actions. */
#include "input.h"

#include "commands.h"
#include "keymap.h"
#include "studio/loading.h"
#include "studio/sliders.h"

static void press_key(App *app, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    if (key.mod & (KMOD_CTRL | KMOD_GUI | KMOD_ALT)) {
        if (keymap_shortcut(key) == SDLK_q) app->quit = true;
        if (keymap_shortcut(key) == SDLK_s && !event->repeat) studio_write_back(app->studio);
        return;
    }
    app->keys[key.scancode] = true;

    int digit = (int)key.scancode - SDL_SCANCODE_1;
    if (digit >= 0 && digit < OVERLAY_COUNT && !event->repeat)
        app->overlays[digit] = !app->overlays[digit];
    SDL_Scancode places[MAX_COMMANDS];
    commands_place(places);
    for (int i = 0; i < COMMAND_COUNT; i++) {
        bool repeats = COMMANDS[i].keycode == SDLK_PERIOD;
        if (places[i] == key.scancode && (repeats || !event->repeat)) COMMANDS[i].run(app);
    }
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
