/* What the keys and the buttons do. */
#ifndef ARENA_COMMANDS_H
#define ARENA_COMMANDS_H

#include "app.h"

typedef struct Command {
    const char *key, *label; /* As listed on screen. A NULL key is named by the keyboard's layout,
                                and a NULL label is not listed. */
    SDL_Keycode keycode;
    SDL_GameControllerButton button;
    const char *button_name;
    void (*run)(App *app);
    bool (*lit)(const App *app);
    bool (*offered)(const App *app); /* If not NULL, it is listed only while this holds. */
} Command;

extern const Command COMMANDS[];
extern const int COMMAND_COUNT;

enum { MAX_COMMANDS = 24 };
void commands_place(SDL_Scancode places[MAX_COMMANDS]); /* Each one's key, in the present layout. */

#endif
