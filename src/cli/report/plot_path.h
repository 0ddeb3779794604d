/* The panel that shows a trace from above. */
#ifndef CLI_REPORT_PLOT_PATH_H
#define CLI_REPORT_PLOT_PATH_H

#include "cli/report/report.h"

/* The target's path, marked with where it was as each shot hit or passed. */
void plot_path(FILE *out, const duel_setup *duel, const trace *movement, const duel_result *result);

#endif
