/* The panel's hit rates. Each cuts its own off the room. */
#ifndef VIEWER_RATE_TABLES_H
#define VIEWER_RATE_TABLES_H

#include "viewer.h"

void behaviour_table(Viewer *viewer, Rect *room);
void target_table(Viewer *viewer, Rect *room);
void take_table(Viewer *viewer, Rect *room); /* Before and after, for the chosen behaviour. */

#endif
