/* One frame of the viewer. */
#ifndef VIEWER_LAYOUT_H
#define VIEWER_LAYOUT_H

#include "viewer.h"

void viewer_draw(Viewer *viewer);

#endif
