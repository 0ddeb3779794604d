/* The question that comes before a layout or a slider would be lost. */
#ifndef ARENA_QUESTION_H
#define ARENA_QUESTION_H

#include "app.h"
#include "studio/leaving.h"

typedef struct Question {
    const char *title, *text;
    const char *save_label; /* NULL if there is no way to save. */
} Question;

/* Each is true if it has set *answer. The card goes over all else, and wakes the widgets. */
bool question_draw(Ui *ui, Question question, Answer *answer);
bool question_key(SDL_Keycode key, Answer *answer);

/* The studio's own question. */
void question_card(App *app); /* If it has one. */
void question_press(App *app, SDL_Keycode key);

#endif
