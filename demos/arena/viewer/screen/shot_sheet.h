/* The panel's card on the picked shot. It cuts its own off the room. */
#ifndef VIEWER_SHOT_SHEET_H
#define VIEWER_SHOT_SHEET_H

#include "viewer.h"

void shot_sheet(Viewer *viewer, Rect *room);

#endif
