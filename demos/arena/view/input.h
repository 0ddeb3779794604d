/* SDL's events. */
#ifndef ARENA_INPUT_H
#define ARENA_INPUT_H

#include "app.h"

void input_handle(App *app, const SDL_Event *event);
void input_poll(App *app);

#endif
