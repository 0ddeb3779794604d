/* The map of the fight, and the mouse on it. */
#ifndef VIEWER_MAP_H
#define VIEWER_MAP_H

#include "viewer.h"

void fight_map(Viewer *viewer, Rect room);

#endif
