/* Follows one shot of the duel along the true path, to its outcome. */
#ifndef CLI_REFEREE_H
#define CLI_REFEREE_H

#include "cli/rules.h"

typedef struct verdict {
    aim_outcome outcome; /* AIM_VOID if it is not scored. */
    double pass;         /* The closest between centres, in radii. */
    double gap;          /* The clear air in that, in radii. */
    size_t pass_row;     /* The row that ends the step of that pass. */
    size_t known_row;    /* The first at which a game could have told the shooter. */
} verdict;

verdict referee_judge(const rules *duel, const trace *recording, size_t row, const aim_shot *shot);

#endif
