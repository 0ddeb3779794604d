/* The side panel: the chosen behaviour, or else the whole fight. */
#ifndef VIEWER_SIDEBAR_H
#define VIEWER_SIDEBAR_H

#include "viewer.h"

void sidebar(Viewer *viewer, Rect room);

#endif
