/* What lies under the fight: a grid, the known walls, a scale and the game's axes. */
#ifndef VIEWER_TERRAIN_H
#define VIEWER_TERRAIN_H

#include "viewer.h"

void draw_terrain(Viewer *viewer);
void draw_bearings(Viewer *viewer); /* Over all else. */

#endif
