/* The panels of eval's SVG. Each draws in a square of PLOT_PANEL pixels, from its own origin. */
#ifndef CLI_PLOT_H
#define CLI_PLOT_H

#include "cli/report.h"

enum {
    PLOT_PANEL = 420,
    PLOT_LEFT = 44, /* The area for data, clear of the panel's title and labels. */
    PLOT_RIGHT = PLOT_PANEL - 24,
    PLOT_TOP = 48,
    PLOT_BOTTOM = PLOT_PANEL - 52
};

/* The target's path from above, marked with where it was as each shot hit or passed. */
void plot_path(FILE *out, const rules *duel, const bout *b);

/* A histogram of how near the shots came. */
void plot_passes(FILE *out, const bout *bouts, size_t count);

/* The largest of 1, 2 or 5 times a power of ten that is no more than `limit`. */
double plot_round_step(double limit);

/* A hit's or a miss's mark. They differ in shape as well as in colour. */
void plot_mark(FILE *out, bool hit, double x, double y);

#endif
