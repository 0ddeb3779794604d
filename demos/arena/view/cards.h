/* The panel's cards. Each cuts its own off the room. */
#ifndef ARENA_CARDS_H
#define ARENA_CARDS_H

#include "app.h"

void comparison_card(App *app, Rect *room);
void shot_card(App *app, Rect *room);

#endif
