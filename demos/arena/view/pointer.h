/* The mouse on the field. */
#ifndef ARENA_POINTER_H
#define ARENA_POINTER_H

#include "app.h"

void point_at_field(App *app);

#endif
