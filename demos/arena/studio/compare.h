/* Before and after: what a change did to the hit rate. */
#ifndef ARENA_COMPARE_H
#define ARENA_COMPARE_H

#include "studio.h"

/* Keeps the ghost's track if it is running, or else takes the latest play. False if there is too
 * little to score. */
bool compare_take_track(Studio *studio);

/* Bracket a change with these. A drag calls compare_after as it goes. */
void compare_before(Studio *studio);
void compare_after(Studio *studio, const char *format, ...) LIKE_PRINTF(2);
void compare_report(Studio *studio);

#endif
