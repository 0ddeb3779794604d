/* The labels on turrets. */
#ifndef ARENA_TAGS_H
#define ARENA_TAGS_H

#include "app.h"

void place_tags(App *app); /* Before any other label, so that these keep their places. */
void draw_tags(App *app);

#endif
