/* What the plot's panels share. Each draws in a square of PLOT_PANEL pixels, from its origin. */
#ifndef CLI_REPORT_PANEL_H
#define CLI_REPORT_PANEL_H

#include <stdbool.h>
#include <stdio.h>

#include "playtest/duel/score.h"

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

/* More are thinned evenly, so that the file stays small enough to open. */
enum { PLOT_MAX_POINTS = 20000, PLOT_MAX_MARKS = 3000 };

/* These use x and y alone. */
typedef struct plot_box {
    aim_vec3 low, high;
} plot_box;

static const plot_box PLOT_EMPTY_BOX = {{AIM_HUGE, AIM_HUGE, 0}, {-AIM_HUGE, -AIM_HUGE, 0}};

typedef struct plot_view {
    double centre_x, centre_y;
    double scale; /* Pixels to a unit of length, the same on both axes. */
} plot_view;

void plot_include(plot_box *box, aim_vec3 p);
plot_view plot_fit(plot_box box, double margin);
aim_vec3 plot_to_pixels(plot_view v, aim_vec3 p);

typedef struct plot_pen {
    FILE *out;
    size_t stride, offered, drawn;
    bool up;
} plot_pen;

/* Opens a path's `d`, for so many points. The caller closes it. */
plot_pen plot_begin_path(FILE *out, size_t points);
void plot_draw_to(plot_pen *pen, aim_vec3 pixel, bool jumped);

/* A scale bar, and the score. */
void plot_footer(FILE *out, plot_view v, score s);

#endif
