/* The shots on the map. */
#ifndef VIEWER_TRACERS_H
#define VIEWER_TRACERS_H

#include "viewer.h"

void draw_tracers(Viewer *viewer); /* Also notes the one that is under the mouse. */
void draw_picked_shot(Viewer *viewer);

#endif
