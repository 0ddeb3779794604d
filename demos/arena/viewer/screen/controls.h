/* The viewer's keys, and SDL's other events. */
#ifndef VIEWER_CONTROLS_H
#define VIEWER_CONTROLS_H

#include "viewer.h"

void viewer_handle(Viewer *viewer, const SDL_Event *event);
void controls_bar(Viewer *viewer, Rect *room); /* Lists the keys, in a strip off the room. */
void controls_help(FILE *out);

#endif
