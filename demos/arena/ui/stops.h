/* The ways in which the system ends the arena without the designer being asked. */
#ifndef ARENA_STOPS_H
#define ARENA_STOPS_H

#include <stdbool.h>

/* Call this once SDL has started. From then on, a signal or the closing of the terminal only makes
 * stop_is_wanted true, and a write to a closed pipe only fails.
 *
 * `save` is for the stops that never return to the main loop: Xlib calls exit() when the display or
 * the window goes away, and Windows ends a program as soon as it has told it of a logoff. It is
 * called at every exit, on the main thread, and must not use SDL. */
void stops_catch(void (*save)(void));

bool stop_is_wanted(void);

#endif
