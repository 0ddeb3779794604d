/* The panel that shows the spread of closest passes. */
#ifndef CLI_REPORT_PLOT_PASSES_H
#define CLI_REPORT_PLOT_PASSES_H

#include "cli/report/report.h"

/* A histogram of how near the shots came. */
void plot_passes(FILE *out, const behaviour_results *b);

#endif
