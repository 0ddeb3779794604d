/* Drives one of the arena's screens with SDL's events, under the dummy video driver. */
#ifndef TESTS_ARENA_DRIVER_H
#define TESTS_ARENA_DRIVER_H

#include "scratch.h"
#include "ui/ui.h"

static ui_window window;
static const ui_screen *screen; /* The screen that gets the events. */

static inline int open_window(__attribute__((unused)) void **state) {
    message_text why;
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    return window_open(&window, &why) ? 0 : -1;
}

static inline int close_window(__attribute__((unused)) void **state) {
    window_close(&window);
    return 0;
}

/* Draws a frame, with every replay finished, and lets no time pass. */
static inline void redraw(void) {
    screen->advance(screen->self, 0, true);
    window_draw(&window, screen);
}

/* Keys and buttons that an earlier test left down are released. */
static inline void show_screen(const ui_screen *shown, int width, int height, double density) {
    screen = shown;
    window.ui = (ui_state){window.ui.canvas, window.ui.fonts, .mouse = xy(-1, -1)};
    assert_true(window_resize(&window, width, height, density));
    redraw();
}

static inline void send_event(SDL_Event event) {
    window_handle(&window, screen, &event);
    redraw();
}

static inline SDL_Event key_event(SDL_Keycode key, Uint16 modifiers) {
    SDL_Keysym keysym = {SDL_GetScancodeFromKey(key), key, .mod = modifiers};
    return (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = keysym}};
}

static inline void press(SDL_Keycode key) {
    SDL_Event event = key_event(key, 0);
    send_event(event);
    event.type = SDL_KEYUP;
    window_handle(&window, screen, &event);
}

static inline void drop_file(const char *path) {
    SDL_Event event = {.type = SDL_DROPFILE};
    event.drop.file = SDL_strdup(path);
    send_event(event); /* NOLINT(clang-analyzer-unix.Malloc): the window frees the path */
}

static inline void press_close_button(void) {
    send_event((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_CLOSE}});
    send_event((SDL_Event){.type = SDL_QUIT});
}

/* `at` is in the layout's points. */
static inline void queue_button(Uint32 type, aim_vec3 at) {
    at = ak_scale(at, window.ui.canvas.scale / window.density);
    SDL_Event event = {.button = {.type = type,
                                  .button = SDL_BUTTON_LEFT,
                                  .state = type == SDL_MOUSEBUTTONDOWN,
                                  .x = (int)lround(at.x),
                                  .y = (int)lround(at.y)}};
    assert_int_equal(SDL_PushEvent(&event), 1);
}

/* The press and the release are queued together, as they would be during one slow frame. */
static inline void drag(aim_vec3 from, aim_vec3 to) {
    queue_button(SDL_MOUSEBUTTONDOWN, from);
    queue_button(SDL_MOUSEBUTTONUP, to);
    for (int i = 0; i < 3; i++) {
        window_poll(&window, screen);
        redraw();
    }
}

static inline void click(aim_vec3 at) {
    drag(at, at);
}

static inline ui_rect widget(const char *name) {
    const ui_rect *place = ui_find(&window.ui, name);
    if (!place) fail_msg("there is no widget named %s", name);
    return place ? *place : (ui_rect){0};
}

static inline void click_on(const char *name) {
    click(centre_of(widget(name)));
}

/* Drags the slider of this param to a `share` of the way along it. */
static inline void slide(const char *param, double share) {
    ui_rect slider = widget(formatted("slider %s", param).text);
    drag(centre_of(slider), xy(slider.x + share * slider.w, slider.y));
}

#endif
