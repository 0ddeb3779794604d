/* The way that the player is being pushed. */
#ifndef ARENA_STICK_H
#define ARENA_STICK_H

#include "app.h"

Vec input_stick(const App *app);
bool input_has_gamepad(void);

#endif
