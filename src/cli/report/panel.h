/* What the plot's panels share. Each draws in a square of PLOT_PANEL pixels, from its origin. */
#ifndef CLI_REPORT_PANEL_H
#define CLI_REPORT_PANEL_H

#include <stdbool.h>
#include <stdio.h>

enum {
    PLOT_PANEL = 420,
    PLOT_LEFT = 44, /* The area for data, clear of the panel's title and labels. */
    PLOT_RIGHT = PLOT_PANEL - 24,
    PLOT_TOP = 48,
    PLOT_BOTTOM = PLOT_PANEL - 52
};

/* The largest of 1, 2 or 5 times a power of ten that is no more than `limit`. */
double plot_round_step(double limit);

/* A hit's or a miss's mark. They differ in shape as well as in colour. */
void plot_mark(FILE *out, bool hit, double x, double y);

#endif
