/* The timeline, with the buttons that play it. It cuts its own strip off the room. */
#ifndef VIEWER_SCRUBBER_H
#define VIEWER_SCRUBBER_H

#include "viewer.h"

void scrubber(Viewer *viewer, Rect *room);
void scrubber_tip(Viewer *viewer); /* What is under the mouse there, over all else. */

#endif
