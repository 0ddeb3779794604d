/* Seeded defs and poses, for a fight some tens of units across with +z up. */
#ifndef TESTS_RANDOM_DEFS_H
#define TESTS_RANDOM_DEFS_H

#include "support/rig.h"

/* From 0 to sides - 1. */
int roll(uint64_t *dice, int sides);
bool chance(uint64_t *dice, double share);

aim_weapon random_weapon(uint64_t *dice);
aim_target_def random_target_def(uint64_t *dice);
aim_shooter_def random_shooter_def(uint64_t *dice);
aim_pose random_pose(uint64_t *dice);

#endif
