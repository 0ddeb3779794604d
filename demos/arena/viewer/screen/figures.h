/* The targets and the shooters on the map. */
#ifndef VIEWER_FIGURES_H
#define VIEWER_FIGURES_H

#include "viewer.h"

/* These also note the one that is under the mouse. */
void draw_targets(Viewer *viewer);
void draw_shooters(Viewer *viewer);

void label_figures(Viewer *viewer);

/* A few words beside a place on the map, if there is room. */
void map_label(Viewer *viewer, Vec at, double clear, Colour colour, const char *text);

#endif
