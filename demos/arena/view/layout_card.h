/* The panel while laying out. */
#ifndef ARENA_LAYOUT_CARD_H
#define ARENA_LAYOUT_CARD_H

#include "app.h"

void layout_card(App *app, Rect *room);

#endif
