/* What the players are asking for. */
#ifndef ARENA_CONTROLS_H
#define ARENA_CONTROLS_H

#include "app.h"

void controls_read(App *app, Input inputs[MAX_PLAYERS]);
bool input_has_gamepad(void);
bool lone_gamepad_is_second(const App *app);

/* You are playing: no autopilot, ghost or pause has the stick. */
bool you_have_the_stick(const App *app);

#endif
