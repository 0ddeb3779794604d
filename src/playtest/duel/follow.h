/* Takes one shot of the duel along the true path, for the library's referee to judge. */
#ifndef PLAYTEST_DUEL_FOLLOW_H
#define PLAYTEST_DUEL_FOLLOW_H

#include "playtest/duel/setup.h"

typedef struct shot_fate {
    aim_outcome outcome; /* AIM_VOID if it is not scored. */
    double pass;         /* The closest between centres, in the target's radii. */
    double gap;          /* As in aim_verdict. */
    size_t pass_row;     /* The row that ends the step of that pass. */
    size_t known_row;    /* The first at which a game could have told the shooter. */
} shot_fate;

/* `row` is the one at which it was aimed. */
shot_fate follow_shot(const duel_setup *duel, const trace *movement, size_t row,
                      const aim_shot *shot);

#endif
