/* What warns of a coming volley. */
#ifndef ARENA_TELEGRAPHS_H
#define ARENA_TELEGRAPHS_H

#include "app.h"

void draw_telegraphs(App *app);

#endif
