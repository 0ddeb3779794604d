/* What the keys and the buttons do. */
#ifndef ARENA_COMMANDS_H
#define ARENA_COMMANDS_H

#include "app.h"

typedef struct Command {
    const char *key, *label; /* As listed on screen; a NULL key is not listed. */
    SDL_Keycode keycode;
    SDL_GameControllerButton button;
    const char *button_name;
    void (*run)(App *app);
    bool (*lit)(const App *app);
} Command;

extern const Command COMMANDS[];
extern const int COMMAND_COUNT;

#endif
