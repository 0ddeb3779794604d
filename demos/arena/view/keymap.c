/* Movement is by place, so that its four keys are the same square on every layout. Commands are by
 * letter, and give way to it. */
#include "keymap.h"

static bool is_letter(SDL_Keycode key) {
    return key >= SDLK_a && key <= SDLK_z;
}

static SDL_Scancode us_place(SDL_Keycode key) {
    if (is_letter(key)) return (SDL_Scancode)(SDL_SCANCODE_A + (key - SDLK_a));
    return key == SDLK_PERIOD ? SDL_SCANCODE_PERIOD : SDL_SCANCODE_UNKNOWN;
}

static SDL_Scancode own_place(Layout *layout, SDL_Keycode key) {
    for (int place = SDL_SCANCODE_A; place < SDL_NUM_SCANCODES; place++)
        if (layout((SDL_Scancode)place) == key) return (SDL_Scancode)place;
    return SDL_SCANCODE_UNKNOWN;
}

static void take(bool *taken, SDL_Scancode *place, SDL_Scancode choice) {
    if (*place != SDL_SCANCODE_UNKNOWN || taken[choice]) return;
    taken[choice] = true;
    *place = choice;
}

void keymap_place(Layout *layout, const SDL_Keycode *wanted, SDL_Scancode *places, int count) {
    bool taken[SDL_NUM_SCANCODES] = {[SDL_SCANCODE_UNKNOWN] = true,
                                     [SDL_SCANCODE_W] = true,
                                     [SDL_SCANCODE_A] = true,
                                     [SDL_SCANCODE_S] = true,
                                     [SDL_SCANCODE_D] = true};
    for (int i = SDL_SCANCODE_1; i <= SDL_SCANCODE_0; i++) taken[i] = true; /* The overlays'. */
    for (int i = 0; i < count; i++) {
        places[i] = SDL_SCANCODE_UNKNOWN;
        take(taken, &places[i], own_place(layout, wanted[i]));
    }
    for (int i = 0; i < count; i++) take(taken, &places[i], us_place(wanted[i]));
    for (int i = 0; i < count; i++)
        for (SDL_Keycode spare = SDLK_a; spare <= SDLK_z; spare++)
            take(taken, &places[i], us_place(spare));
}

SDL_Keycode keymap_shortcut(SDL_Keysym key) {
    bool lettered = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    return key.sym > SDLK_DELETE && lettered ? SDLK_a + (int)(key.scancode - SDL_SCANCODE_A)
                                             : key.sym;
}
