/* Opens a studio, plays it and closes it. */
#ifndef ARENA_SESSION_H
#define ARENA_SESSION_H

#include "studio.h"

/* `scene` is a path, or empty for an open field with a turret for each of the `given` scripts.
 * Either stream may be NULL. Returns NULL if memory runs out. */
Studio *studio_create(const Stock *stock, const char *scene, const PathList *given, FILE *out,
                      FILE *err);
void studio_destroy(Studio *studio);

extern const Input NO_INPUT[MAX_PLAYERS];

/* Lets real time pass. Whoever acts takes over from an autopilot or the ghost, and a second player
 * joins by acting. */
void studio_advance(Studio *studio, double seconds, const Input inputs[MAX_PLAYERS]);
void studio_step(Studio *studio, const Input inputs[MAX_PLAYERS]);

void studio_set_pilot(Studio *studio, Pilot pilot);
void studio_set_movement(Studio *studio, Movement movement);
void studio_toggle_recording(Studio *studio);

#endif
