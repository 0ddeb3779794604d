/* Turns the keyboard, the mouse, gamepads and dropped files into actions. */
#include "input.h"

#include "commands.h"
#include "keymap.h"
#include "playtest/replay/fight.h"
#include "question.h"
#include "studio/dropping.h"
#include "studio/leaving.h"
#include "studio/saving.h"
#include "studio/sliders.h"

static void save(Studio *studio) {
    if (studio->leaving != STAYING)
        studio_answer(studio, ANSWER_SAVE);
    else if (studio->edits.unsaved || studio->laying_out)
        studio_save_scene(studio);
    else
        studio_write_back(studio);
}

static void press_key(App *app, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    if (key.mod & (KMOD_CTRL | KMOD_GUI | KMOD_ALT)) {
        if (keymap_shortcut(key) == SDLK_q) studio_quit(app->studio);
        if (keymap_shortcut(key) == SDLK_s && !event->repeat) save(app->studio);
        return;
    }
    if (app->studio->leaving != STAYING) {
        if (!event->repeat) question_press(app, key.sym);
        return;
    }
    app->keys[key.scancode] = true;
    app->dashed |= key.scancode == SDL_SCANCODE_LSHIFT || key.scancode == SDL_SCANCODE_RSHIFT;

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
    if (app->studio->leaving != STAYING) {
        if (button == SDL_CONTROLLER_BUTTON_A) studio_answer(app->studio, ANSWER_SAVE);
        if (button == SDL_CONTROLLER_BUTTON_B) studio_answer(app->studio, ANSWER_STAY);
        return;
    }
    for (int i = 0; i < COMMAND_COUNT; i++)
        if (COMMANDS[i].button == button) COMMANDS[i].run(app);
}

static void move_mouse(App *app, int x, int y) {
    app->mouse_aims = true;
    app->ui.mouse = ak_scale(xy(x, y), app->density / app->ui.canvas.scale);
}

static void click(App *app, const SDL_MouseButtonEvent *event) {
    bool right = event->button == SDL_BUTTON_RIGHT;
    if (!right && event->button != SDL_BUTTON_LEFT) return;
    if (app->ui.down && right != app->right_button) return; /* The other button has the mouse. */
    app->right_button = right;
    move_mouse(app, event->x, event->y);
    app->ui.down = app->ui.pressed = event->state == SDL_PRESSED;
}

static void drop(App *app, char *file) {
    if (is_recording(file))
        app->dropped_recording = path_of("%s", file);
    else
        studio_open_file(app->studio, file);
    SDL_free(file);
}

void input_handle(App *app, const SDL_Event *event) {
    switch (event->type) {
    case SDL_WINDOWEVENT:
        if (event->window.event != SDL_WINDOWEVENT_CLOSE) break;
        app->closing = true;
        studio_quit(app->studio);
        break;
    case SDL_QUIT:
        if (!app->closing) studio_quit_at_once(app->studio);
        app->closing = false;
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
            studio_say(app->studio,
                       "Gamepad connected: the sticks move and aim, RT shoots and LT dashes");
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        press_button(app, event->cbutton.button);
        break;
    case SDL_DROPFILE:
        drop(app, event->drop.file);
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
