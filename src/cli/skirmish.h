/* The made-up fight in which check lends a behaviour the trigger. */
#ifndef CLI_SKIRMISH_H
#define CLI_SKIRMISH_H

#include "playtest/duel/test_world.h"

/* Gives the def the weapon, the first player and the wall. */
void skirmish_equip(test_world_def *def);

/* Plays it in a world newly opened from such a def. Returns NULL, or at the first error, what was
 * going on, as in "when ...". */
const char *skirmish_play(const test_world *test, const test_world_def *def);

#endif
