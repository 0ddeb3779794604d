/* The panel that shows one level of a recorded fight from above. */
#ifndef CLI_REPORT_PLOT_FIGHT_H
#define CLI_REPORT_PLOT_FIGHT_H

#include "cli/report/report.h"

/* A level, by the targets that it had: the cast's indexes from `first` up to `end`. */
typedef struct fight_level {
    uint32_t number; /* As in wall_spot. */
    uint32_t first, end;
} fight_level;

/* Steps to the next level in which a target was placed. Start it zeroed. */
bool plot_next_level(const Fight *fight, fight_level *level);

/* The known walls, and each target's path, marked with where it was as each shot hit or passed. */
void plot_fight(FILE *out, const fight_results *results, const duel_result *shots,
                fight_level level);

#endif
