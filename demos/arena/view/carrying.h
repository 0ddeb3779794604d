/* Moves things about the field with the mouse. */
#ifndef ARENA_CARRYING_H
#define ARENA_CARRYING_H

#include "app.h"

/* Selects the turret with this index. With -1, it takes whatever else can be laid out there. */
void take_hold(App *app, int turret);
void carry(App *app, Drag drag);

#endif
