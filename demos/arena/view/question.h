/* The question that comes before a layout or a slider would be lost. */
#ifndef ARENA_QUESTION_H
#define ARENA_QUESTION_H

#include "app.h"

void question_card(App *app); /* Over all else, if there is one. */
void question_press(App *app, SDL_Keycode key);

#endif
