/* The made-up fight in which check lends a behaviour the trigger. */
#ifndef CLI_SKIRMISH_H
#define CLI_SKIRMISH_H

#include "playtest/duel/test_world.h"

/* How near a shooter has come to firing. */
typedef enum skirmish_progress {
    CHOSE_NO_ONE,
    LISTED_NO_VOLLEY,
    AIMED_NO_VOLLEY,
    HELD_EVERY_SHOT,
    FIRED_A_SHOT
} skirmish_progress;

/* Gives the def the weapon, the first player and the wall. */
void skirmish_equip(test_world_def *def);

/* Plays it in a world newly opened from such a def. Returns NULL, or at the first error, what was
 * going on, as in "when ...". Raises *furthest to how far the shooter got. */
const char *skirmish_play(const test_world *test, const test_world_def *def,
                          skirmish_progress *furthest);

#endif
