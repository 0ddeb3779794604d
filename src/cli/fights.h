/* The made-up fights that check puts a behaviour through. */
#ifndef CLI_FIGHTS_H
#define CLI_FIGHTS_H

#include "playtest/duel/test_world.h"

typedef struct fight {
    const char *name; /* As in "firing at ...". */
    aim_motion target;
} fight;

enum { FIGHT_COUNT = 5 };
extern const fight fights[FIGHT_COUNT];

/* Gives the def the fight's weapon and target. */
void fight_equip(const fight *f, test_world_def *def);

/* Plays it in a world newly opened from such a def, and stops at the first error. */
bool fight_play(const fight *f, const test_world *test, const char *path);

/* Loads the same text again, so that :reloaded() runs and `self` is carried over. */
void fight_reload(const test_world *test, const char *path);

#endif
