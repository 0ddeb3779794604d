/* The chosen behaviour's sliders, and the box that writes them. Each cuts its own off the room. */
#ifndef VIEWER_KNOBS_H
#define VIEWER_KNOBS_H

#include "viewer.h"

void knob_rows(Viewer *viewer, Rect *room);
void write_box(Viewer *viewer, Rect *room); /* Off the bottom. Sets Viewer.shown_file. */

/* Writes only to a path that the user has been shown. */
bool write_shown_file(Viewer *viewer);

#endif
