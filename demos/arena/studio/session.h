/* Opens a studio, plays it and closes it. */
#ifndef ARENA_SESSION_H
#define ARENA_SESSION_H

#include "studio.h"

/* `scene` is a path, or empty for an open field with a turret for each of the `given` scripts.
 * Either stream may be NULL. Returns NULL if memory runs out. */
Studio *studio_create(const Stock *stock, const char *scene, const PathList *given, FILE *out,
                      FILE *err);
void studio_destroy(Studio *studio);

/* Lets real time pass. Any push on the stick takes over from an autopilot or the ghost. */
void studio_advance(Studio *studio, double seconds, Vec stick);
void studio_step(Studio *studio, Vec stick);

void studio_set_pilot(Studio *studio, Pilot pilot);
void studio_set_movement(Studio *studio, Movement movement);
void studio_toggle_recording(Studio *studio);

#endif
