/* The selected turret's attack and state, for the panel. */
#ifndef ARENA_ATTACK_CARD_H
#define ARENA_ATTACK_CARD_H

#include "app.h"

void attack_card(App *app, Rect *room);

#endif
