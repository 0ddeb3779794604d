/* Quits or opens another recording, after a question if that would lose a slider. */
#ifndef VIEWER_UNWRITTEN_H
#define VIEWER_UNWRITTEN_H

#include "viewer.h"

void viewer_quit(Viewer *viewer);
void viewer_quit_at_once(Viewer *viewer); /* When nobody can be asked. Prints what is lost. */
void viewer_change_recording(Viewer *viewer, const char *path);

void unwritten_card(Viewer *viewer); /* Over all else, while the viewer is asking. */
void unwritten_press(Viewer *viewer, SDL_Keycode key);

#endif
